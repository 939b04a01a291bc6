import {
  type DocumentNode,
  type ExecutionResult,
  execute,
  type GraphQLSchema,
  type OperationDefinitionNode,
  parseType,
  visit,
} from "graphql";
import { compileQuery, isCompiledQuery } from "graphql-jit";
import type { Context } from "../../schema/context.js";
import { selectionOf } from "../../schema/selection.js";

export interface Variables {
  given: Record<string, unknown>;
  /** As resolvers see them: checked, with defaults filled in. */
  coerced: Record<string, unknown>;
}

export type Executor = (context: Context, variables: Variables) => ExecutionResult | Promise<ExecutionResult>;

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

/** Compiling takes longer than one run, so a query is interpreted until it is seen again. */
export function createExecutor(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
): Executor {
  const operationName = operation.name?.value;
  const selection = selectionOf(document);
  const interpret: Executor = (contextValue, { given }) =>
    execute({ schema, document, operationName, contextValue, variableValues: given });

  function compile(): Executor {
    if (operation.operation !== "query" || hasDirectives(document)) return interpret;
    const compiled = compileQuery(schema, withUntypedVariables(document), operationName);
    if (!isCompiledQuery(compiled)) return interpret;
    return (context, { coerced }) => compiled.query(undefined, context, coerced);
  }

  let isFirstRun = true;
  let compiled: Executor | undefined;
  return (context, variables) => {
    context.selection = selection;
    if (!isFirstRun) compiled ??= compile();
    isFirstRun = false;
    return (compiled ?? interpret)(context, variables);
  };
}
