// All the work that depends only on an operation's text, done once and kept.
import { hash } from "node:crypto";
import {
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  getVariableValues,
  parse,
  validate,
} from "graphql";
import { LRUCache } from "lru-cache";
import type { Operation } from "../../schema/operation.js";
import { createEstimator } from "../limits/cost.js";
import { checkInputSize, checkSelections, checkTokens, fragmentsOf, MAX_VALUES } from "../limits/shape.js";
import { createExecutor, type Executor, type Variables } from "./executor.js";

const CACHE_BYTES = 32 * 1024 * 1024;
/** Rough sizes of the syntax tree and of the compiled code. */
const BYTES_PER_TOKEN = 400;
const BYTES_PER_FIELD = 4_000;
const FEW_ERRORS = { maxErrors: 20 };

export interface Prepared {
  /** The same for the same text and operation name. */
  id: string;
  name: string | undefined;
  isMutation: boolean;
  checkVariables(given?: Variables["given"]): Variables;
  costOf(variables: Variables): number;
  execute: Executor;
  bytes: number;
}

/** An operation, or its variables, that the schema cannot run. */
export class InvalidOperation extends Error {
  override readonly name: string = "InvalidOperation";
  readonly code: string;
  readonly errors: readonly GraphQLError[];

  constructor(code: string, errors: readonly GraphQLError[]) {
    super(errors[0]?.message);
    this.code = code;
    this.errors = errors;
    for (const error of errors) error.extensions.code = code;
  }
}

/** graphql-js throws a plain GraphQLError for bad input. Refusals, and all else, pass through. */
function orInvalid<Result>(code: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof GraphQLError && error.source ? new InvalidOperation(code, [error]) : error;
  }
}

function prepare(schema: GraphQLSchema, query: string, name: string | undefined): Prepared {
  const tokens = orInvalid("GRAPHQL_PARSE_FAILED", () => checkTokens(query));
  const document = orInvalid("GRAPHQL_PARSE_FAILED", () => parse(query));
  const fields = checkSelections(document);
  const errors = validate(schema, document, undefined, FEW_ERRORS);
  if (errors.length > 0) throw new InvalidOperation("GRAPHQL_VALIDATION_FAILED", errors);

  const operation = getOperationAST(document, name);
  if (!operation || !schema.getRootType(operation.operation)) {
    const message = operation
      ? `This server has no ${operation.operation}s.`
      : "Give operationName the name of one of the document's operations.";
    throw new InvalidOperation("OPERATION_RESOLUTION_FAILURE", [new GraphQLError(message)]);
  }

  const isMutation = operation.operation === "mutation";
  const estimate = createEstimator(schema, operation, fragmentsOf(document));
  return {
    id: hash("sha256", `${name} ${query}`, "base64"),
    name: operation.name?.value,
    isMutation,
    checkVariables(given = {}): Variables {
      // A mutation needs a write key, and may carry thousands of records.
      checkInputSize(given, isMutation ? Number.POSITIVE_INFINITY : MAX_VALUES);
      const { coerced, errors } = getVariableValues(
        schema,
        operation.variableDefinitions ?? [],
        given,
        FEW_ERRORS,
      );
      if (errors) throw new InvalidOperation("BAD_USER_INPUT", errors);
      return { given, coerced };
    },
    costOf: ({ coerced }) => orInvalid("BAD_USER_INPUT", () => estimate(coerced)),
    execute: createExecutor(schema, document, operation),
    bytes: query.length * 4 + tokens * BYTES_PER_TOKEN + fields * BYTES_PER_FIELD,
  };
}

/** The function throws an InvalidOperation, or a Refusal for an operation that is over a limit. */
export function createPreparer(schema: GraphQLSchema): (operation: Operation) => Prepared {
  const cache = new LRUCache<string, Prepared>({
    maxSize: CACHE_BYTES,
    maxEntrySize: CACHE_BYTES / 8,
    sizeCalculation: (prepared) => prepared.bytes,
  });
  return ({ query, operationName }) => {
    // The length says where the name ends.
    const key = `${operationName?.length} ${operationName}${query}`;
    const known = cache.get(key);
    if (known) return known;
    const prepared = prepare(schema, query, operationName);
    cache.set(key, prepared);
    return prepared;
  };
}
