// One operation's way from a client to the graph. Every check comes before the first SQL statement.
import type { ExecutionResult, GraphQLSchema } from "graphql";
import type { Context, ContextFactory } from "../../schema/context.js";
import { GRAPH_CHANGED, toPublicError } from "../../schema/execute.js";
import type { Operation } from "../../schema/operation.js";
import { checkMayWrite } from "../access/admit.js";
import type { Call } from "../exchange.js";
import type { Charge } from "../limits/rate-limit.js";
import { contextFor, type Read } from "../reading.js";
import { methodNotAllowed, Refusal } from "../refusal.js";
import type { Variables } from "./executor.js";
import { createPreparer, InvalidOperation, type Prepared } from "./prepare.js";
import type { Answer, ResponseCache } from "./response-cache.js";

/** Gives the result as JSON. Throws an InvalidOperation or a Refusal when there is none. */
export type RunOperation = (call: Call, operation: Operation) => Promise<string>;

export interface RunnerOptions {
  schema: GraphQLSchema;
  createContext: ContextFactory;
  read: Read;
  charge: Charge;
  cache: ResponseCache | undefined;
  maxCost: number;
}

/** An operation that has passed every check. */
interface Job {
  call: Call;
  prepared: Prepared;
  variables: Variables;
  cost: number;
}

function toAnswer({ call, cost }: Job, result: ExecutionResult, { revision }: Context): Answer {
  const errors = result.errors?.map((error) => toPublicError(error, call.report));
  return {
    json: JSON.stringify({ errors, data: result.data, extensions: { cost, revision } }),
    codes: errors?.map((error) => String(error.extensions?.code ?? "GRAPHQL_ERROR")) ?? [],
  };
}

async function executeQuery(job: Job, context: Context): Promise<Answer> {
  const result = await job.prepared.execute(context, job.variables);
  // The errors of statements that were cancelled are no news.
  context.signal?.throwIfAborted();
  return toAnswer(job, result, context);
}

function checkCost(cost: number, limit: number): void {
  if (cost <= limit) return;
  const message = `The operation costs ${cost} points, and the limit is ${limit}. Ask for smaller pages, or nest fewer lists.`;
  throw new Refusal(400, "COST_TOO_HIGH", message, { details: { limit, cost } });
}

export function createRunner(options: RunnerOptions): RunOperation {
  const { schema, createContext, read, charge, cache, maxCost } = options;
  const prepare = createPreparer(schema);

  function answerQuery(job: Job): Promise<Answer> {
    const { call, prepared, variables } = job;
    return read(call, (context, audience) => {
      if (!cache) return executeQuery(job, context);
      const text = JSON.stringify([prepared.id, call.baseUrl, variables.given]);
      return cache.answer({ call, revision: context.revision, text, audience }, () =>
        executeQuery(job, context),
      );
    });
  }

  /** With no time limit, and to its end even if the client leaves: half of a mutation helps nobody. */
  async function answerMutation(job: Job): Promise<Answer> {
    const context = await contextFor(createContext, job.call);
    const result = await job.prepared.execute(context, job.variables);
    return toAnswer(job, result, context);
  }

  return async (call, operation) => {
    const prepared = prepare(operation);
    call.remarks.operation ??= prepared.name;
    if (prepared.isMutation) {
      if (call.method !== "POST") throw methodNotAllowed(["POST"], "Send a mutation with POST.");
      checkMayWrite(call);
    }
    const variables = prepared.checkVariables(operation.variables);
    const cost = prepared.costOf(variables);
    checkCost(cost, maxCost);
    charge(call, cost);

    const job = { call, prepared, variables, cost };
    let answer = await (prepared.isMutation ? answerMutation(job) : answerQuery(job));
    if (!prepared.isMutation && answer.codes.includes(GRAPH_CHANGED)) answer = await answerQuery(job);
    call.remarks.code = answer.codes[0];
    return answer.json;
  };
}

/** For the routes that read the graph as a client of the API would. */
export async function runForResult<Data>(
  run: RunOperation,
  call: Call,
  operation: Operation,
): Promise<ExecutionResult<Data>> {
  try {
    return JSON.parse(await run(call, operation));
  } catch (error) {
    if (error instanceof InvalidOperation) return { errors: error.errors };
    throw error;
  }
}
