// Yoga speaks GraphQL over HTTP: methods, media types, parameters and statuses. The runner does the rest.
import { GraphQLError } from "graphql";
import { createYoga, type GraphQLParams, type Plugin } from "graphql-yoga";
import type { Operation } from "../../schema/operation.js";
import { MAX_BODY_BYTES, readBody } from "../body.js";
import type { Call } from "../exchange.js";
import { Refusal } from "../refusal.js";
import type { Reply } from "../reply.js";
import { usePersistedQueries } from "./persisted-queries.js";
import { InvalidOperation } from "./prepare.js";
import type { RunOperation } from "./runner.js";

/** For the statuses that Yoga sends with no body. */
const EXPLANATIONS: Record<number, string> = {
  406: "Answers come as application/json or application/graphql-response+json. Accept one of them.",
  415: "Send the request with Content-Type: application/json.",
};

interface ServerContext {
  call: Call;
  /** Takes a failure past Yoga, to be answered like one on any other route. */
  failures: unknown[];
}

function toOperation({ query = "", variables, operationName }: GraphQLParams): Operation {
  // Yoga has checked the types of the others.
  if (typeof (operationName ?? "") !== "string")
    throw new Refusal(400, "BAD_REQUEST", "operationName must be a string.");
  return { query, variables: variables ?? undefined, operationName: operationName || undefined };
}

function useRunner(run: RunOperation): Plugin<ServerContext, ServerContext> {
  async function answer(params: GraphQLParams, { call, failures }: ServerContext): Promise<object> {
    try {
      const json = await run(call, toOperation(params));
      return { stringify: () => json };
    } catch (error) {
      if (!(error instanceof InvalidOperation)) {
        failures.push(error);
        return {};
      }
      call.remarks.code = error.code;
      // With `spec`, only a client that accepts application/graphql-response+json gets 400, as the standard asks.
      for (const { extensions } of error.errors) extensions.http = { status: 400, spec: true };
      return { errors: error.errors };
    }
  }
  return {
    onParams: ({ setParamsHandler }) => setParamsHandler(({ params, context }) => answer(params, context)),
  };
}

/** Yoga takes a URL parameter that is not JSON for a failure of its own. */
function explainBadJson(error: unknown): Error {
  if (!(error instanceof SyntaxError)) return error as Error;
  const extensions = { code: "BAD_REQUEST", http: { status: 400 } };
  return new GraphQLError("`variables` and `extensions` must be JSON.", { extensions });
}

export function createGraphqlEndpoint(run: RunOperation): (call: Call) => Promise<Reply> {
  const yoga = createYoga<ServerContext>({
    plugins: [usePersistedQueries(), useRunner(run)],
    cors: false,
    graphiql: false,
    landingPage: false,
    logging: false,
    maskedErrors: { maskError: explainBadJson },
    multipart: false,
    maxRequestBodySize: false,
    parserAndValidationCache: false,
    // Yoga answers any URL that ends in this, and no request's URL has a space.
    healthCheckEndpoint: "/ ",
  });

  return async (call) => {
    const { method, request, search } = call;
    const { accept = "*/*", "content-type": type = "" } = request.headers;
    const failures: unknown[] = [];
    const response = await yoga.handleRequest(
      new yoga.fetchAPI.Request(`http://localhost/graphql${search}`, {
        method,
        headers: { accept, "content-type": type },
        body: method === "POST" ? await readBody(request, MAX_BODY_BYTES) : null,
      }),
      { call, failures },
    );
    if (failures.length > 0) throw failures[0];

    const { status, headers } = response;
    const explanation = EXPLANATIONS[status];
    if (explanation) throw new Refusal(status, "BAD_REQUEST", explanation);
    const body = await response.text();
    if (status === 500) throw new Error(body);
    return { status, headers: { "content-type": headers.get("content-type") ?? "application/json" }, body };
  };
}
