// The one pipeline. Every operation takes it: from HTTP, a page, a REST route, the command line or the library.
import type { IncomingMessage, ServerResponse } from "node:http";
import { useAPQ } from "@graphql-yoga/plugin-apq";
import { type ExecutionResult, GraphQLError, type GraphQLSchema, getOperationAST } from "graphql";
import { createYoga, type Plugin as YogaPlugin, type YogaServerInstance } from "graphql-yoga";
import { LRUCache } from "lru-cache";
import { markdownOf } from "../pages/error-page/to-markdown.js";
import type { OpenView } from "../schema/context.js";
import type { Operation } from "../schema/operation.js";
import type { HttpSettings } from "../settings/http.js";
import type { AppContext } from "./exchange.js";
import { encodeInTurns, PIECE_LENGTH } from "./long-answer.js";
import type { Memory } from "./memory.js";
import { useAnswerSize } from "./plugins/answer-size.js";
import { useCompiledExecution } from "./plugins/compiled.js";
import { useCost } from "./plugins/cost.js";
import { createParserCache, useDocumentLimits } from "./plugins/document-limits.js";
import { useHints } from "./plugins/hints.js";
import { toPublicError, useMasking } from "./plugins/masking.js";
import { useOperation } from "./plugins/operation.js";
import type { Asker, Plugin } from "./plugins/plugin.js";
import { useSubscriptions } from "./plugins/subscriptions.js";
import { useThrottle, useWaitingForRoom } from "./plugins/throttle.js";
import { useTimeLimit } from "./plugins/time-limit.js";
import { useRetry, useView } from "./plugins/view.js";
import type { Charge } from "./rate-limit.js";
import { Refusal } from "./refusal.js";

const PERSISTED_QUERIES_BYTES = 8 * 1024 * 1024;

/** For the statuses that Yoga sends with no body. */
const EXPLANATIONS: Record<number, string> = {
  406: "Answers come as application/json or application/graphql-response+json, and subscriptions as text/event-stream. Accept the one that you need.",
  415: "Send the request with Content-Type: application/json.",
};

interface PipelineOptions {
  schema: GraphQLSchema;
  settings: HttpSettings;
  openView: OpenView;
  connections: number;
  memory: Memory;
  charge: Charge;
  cache: Plugin | undefined;
  userPlugins: YogaPlugin[];
  report(unexpected: unknown): void;
}

interface HttpAsker extends Asker {
  request: Request;
  req: IncomingMessage;
  res: ServerResponse;
  waitUntil(work: Promise<void> | void): void;
}

export interface Pipeline {
  /** Answers a request to /graphql. */
  answer(c: AppContext): Promise<Response>;
  /** Runs an operation for a route, under its client's limits. Throws a Refusal if there is no result. */
  executeFor<Data>(c: AppContext, operation: Operation): Promise<ExecutionResult<Data>>;
  /** Runs an operation for whoever holds the settings, and so the database. */
  execute<Data>(operation: Operation): Promise<ExecutionResult<Data>>;
  dispose(): PromiseLike<void> | void;
}

function usePersistedQueries(): YogaPlugin {
  const store = new LRUCache<string, string>({
    maxSize: PERSISTED_QUERIES_BYTES,
    maxEntrySize: PERSISTED_QUERIES_BYTES / 32,
    sizeCalculation: (query) => query.length * 2 + 200,
  });
  // A miss is a normal step, and some clients give up on any status but 200. A wrong hash stays a 400.
  const [lenient, strict] = [
    useAPQ({ store, responseConfig: { forceStatusCodeOk: true } }),
    useAPQ({ store }),
  ];
  return {
    onParams(hook): void | Promise<void> {
      const { query, extensions } = hook.params ?? {};
      // Yoga checks the query's type only afterwards.
      if (!extensions?.persistedQuery || typeof (query ?? "") !== "string") return;
      // The plugin insists on the version, which clients may leave out.
      const persistedQuery = { ...extensions.persistedQuery, version: 1 };
      const params = { ...hook.params, extensions: { ...extensions, persistedQuery } };
      return (query ? strict : lenient).onParams?.({ ...hook, params });
    },
  };
}

function useLoggedCode(): Plugin {
  return {
    onResultProcess({ result, serverContext: { exchange } }): void {
      const [error] = ("errors" in result && result.errors) || [];
      if (exchange && error) exchange.remarks.code = String(error.extensions?.code ?? "GRAPHQL_ERROR");
    },
  };
}

/** Yoga states no length, and without one even the shortest answer would be compressed. A long one is streamed. */
function withLength(Base: typeof Response): typeof Response {
  return class extends Base {
    constructor(...[body, init]: ConstructorParameters<typeof Response>) {
      // Yoga's headers are a plain object, and are sent quickest if they stay one.
      if (typeof body !== "string" || init?.headers?.constructor !== Object) super(body, init);
      else if (body.length > PIECE_LENGTH) super(encodeInTurns(body), init);
      else
        super(body, {
          ...init,
          headers: { ...init.headers, "content-length": `${Buffer.byteLength(body)}` },
        });
    }
  };
}

function createServer(options: PipelineOptions): YogaServerInstance<Asker, object> {
  const { schema, settings, openView, connections, memory, charge, cache, userPlugins, report } = options;
  return createYoga<Asker>({
    schema,
    context: { markdownOf },
    plugins: [
      // The checks, in their order. None of them runs SQL.
      usePersistedQueries(),
      useDocumentLimits(),
      useOperation(),
      useCost(settings.maxCost, charge),
      useWaitingForRoom(memory),
      // The execution, from the inside out: each wraps those above it.
      useCompiledExecution(),
      useAnswerSize(memory),
      useThrottle(memory, connections),
      cache ?? {},
      useHints(),
      useView(openView),
      useRetry(),
      useTimeLimit(settings.queryTimeoutMs),
      useSubscriptions(openView, memory),
      // So a user's plugins see cached answers too, and errors before they are masked.
      ...userPlugins,
      useMasking(report),
      useLoggedCode(),
    ],
    parserAndValidationCache: createParserCache(),
    maskedErrors: {
      // Yoga takes a URL parameter that is not JSON for a failure of its own.
      maskError: (error) =>
        error instanceof SyntaxError
          ? new Refusal(400, "BAD_REQUEST", "`variables` and `extensions` must be JSON.")
          : toPublicError(error, report),
    },
    // The application around it sees to these, for every route alike.
    fetchAPI: { Request, Response: withLength(Response), ReadableStream },
    cors: false,
    graphiql: false,
    landingPage: false,
    logging: false,
    multipart: false,
    maxRequestBodySize: false,
    // Yoga answers any URL that ends in this, and no request's URL has a space.
    healthCheckEndpoint: "/ ",
  });
}

export function createPipeline(options: PipelineOptions): Pipeline {
  const { getEnveloped, handleRequest, waitUntil, dispose } = createServer(options);
  const handle: (request: Request, ...contexts: [HttpAsker, object]) => Response | Promise<Response> =
    handleRequest;
  const local = { caller: { name: "local", canWrite: true }, baseUrl: options.settings.publicUrl ?? "" };

  /** With `req`, `res` and `waitUntil`, which Yoga's own server would give to plugins. */
  const askerOf = ({ env }: AppContext, request: Request): HttpAsker => ({
    request,
    exchange: env,
    caller: env.caller,
    baseUrl: env.baseUrl,
    req: env.incoming,
    res: env.outgoing,
    waitUntil,
  });

  async function run(params: Operation, initial: Asker): Promise<ExecutionResult> {
    const { parse, validate, contextFactory, execute, subscribe, schema } = getEnveloped({
      ...initial,
      params,
    });
    const { query, variables: variableValues, operationName } = params;
    try {
      const document = parse(query);
      const errors = validate(schema, document);
      if (errors.length > 0) return { errors };
      const args = { schema, document, operationName, variableValues, contextValue: await contextFactory() };
      const isSubscription = getOperationAST(document, operationName)?.operation === "subscription";
      return await (isSubscription ? subscribe : execute)(args);
    } catch (error) {
      if (error instanceof GraphQLError) return { errors: [error] };
      if (error instanceof AggregateError && error.errors[0] instanceof GraphQLError)
        return { errors: error.errors };
      throw error;
    }
  }

  return {
    async answer(c): Promise<Response> {
      const { raw } = c.req;
      const request = raw.method === "HEAD" ? new Request(raw.url, { headers: raw.headers }) : raw;
      // Yoga copies two contexts, but makes a lone one a prototype, for which V8 makes new classes each time.
      const response = await handle(request, askerOf(c, request), {});
      const explanation = EXPLANATIONS[response.status];
      if (explanation) throw new Refusal(response.status, "BAD_REQUEST", explanation);
      return response;
    },
    async executeFor<Data>(c: AppContext, operation: Operation): Promise<ExecutionResult<Data>> {
      const { data, errors } = await run(operation, askerOf(c, c.req.raw));
      if (errors?.[0] instanceof Refusal) throw errors[0];
      c.env.remarks.code = errors?.[0] && String(errors[0].extensions.code);
      return { data: data as Data, errors };
    },
    async execute<Data>(operation: Operation): Promise<ExecutionResult<Data>> {
      const result = await run(operation, { ...local, isLimited: operation.isLimited });
      // `http` is meant for Yoga, and the errors that have it are shared with HTTP requests.
      const errors = result.errors?.map((error) => {
        const { http, ...extensions } = error.extensions ?? {};
        return http
          ? new GraphQLError(error.message, { source: error.source, positions: error.positions, extensions })
          : error;
      });
      return (errors ? { ...result, errors } : result) as ExecutionResult<Data>;
    },
    dispose,
  };
}
