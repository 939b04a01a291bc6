import { type DocumentNode, type ExecutionResult, execute, GraphQLError, parseType, visit } from "graphql";
import { compileQuery, isCompiledQuery } from "graphql-jit";
import { type Args, oncePerPlan, type Plugin } from "./plugin.js";

type Execute = (args: Args) => ExecutionResult | Promise<ExecutionResult>;

const ANY_VALUE = parseType("JSON");

/**
 * graphql-jit unrolls the type of each variable into code, and never comes to the end of ErrorFilter,
 * which contains itself. So it is told that all are JSON, and is given values that are already coerced.
 */
function withUntypedVariables(document: DocumentNode): DocumentNode {
  return visit(document, {
    VariableDefinition: ({ kind, variable }) => ({ kind, variable, type: ANY_VALUE }),
  });
}

/** For `@skip` and `@include`, graphql-jit insists on variables that are typed Boolean. */
function hasDirectives(document: DocumentNode): boolean {
  let found = false;
  visit(document, {
    Directive: () => {
      found = true;
    },
  });
  return found;
}

/** graphql-jit gives an error its line and column, but Yoga works those out anew from positions in the text. */
function positionRestorer({ loc }: DocumentNode): (error: GraphQLError) => GraphQLError {
  const starts = new Map<string, number>();
  for (let token = loc?.startToken ?? null; token; token = token.next) {
    starts.set(`${token.line}:${token.column}`, token.start);
  }
  return ({ message, path, locations, originalError, extensions }) => {
    const positions = locations?.map(({ line, column }) => starts.get(`${line}:${column}`) ?? 0);
    return new GraphQLError(message, { source: loc?.source, positions, path, originalError, extensions });
  };
}

function compile({ schema, document, contextValue: { plan } }: Args): Execute {
  if (plan.operation.operation !== "query" || hasDirectives(document)) return execute;
  const compiled = compileQuery(schema, withUntypedVariables(document), plan.operation.name?.value);
  if (!isCompiledQuery(compiled)) return execute;
  return async ({ contextValue }) => {
    const result = await compiled.query(undefined, contextValue, contextValue.variables);
    return result.errors ? { ...result, errors: result.errors.map(positionRestorer(document)) } : result;
  };
}

/**
 * Compiling takes longer than one run, so a query is interpreted until it is seen again. Envelop's own
 * plugin for graphql-jit runs the wrong operation of a document that has two.
 */
export function useCompiledExecution(): Plugin {
  const runsOf = oncePerPlan(() => ({ count: 0 }));
  const compiledOf = oncePerPlan(compile);
  const run: Execute = (args) => (runsOf(args).count++ === 0 ? execute : compiledOf(args))(args);
  return { onExecute: ({ setExecuteFn }) => setExecuteFn((args) => run(args as Args)) };
}
