// A page's path ends in a slash, and none of these does below its first part, so no repo's name can collide.
import type { GraphQLSchema } from "graphql";
import type { ContextFactory } from "../schema/context.js";
import type { HttpSettings } from "../settings/http.js";
import { createAdmission } from "./access/admit.js";
import { askToSignIn, createSignIn, SIGN_IN_PATH } from "./access/sign-in.js";
import { type Call, type Exchange, wantsHtml } from "./exchange.js";
import { createGraphqlEndpoint } from "./graphql/endpoint.js";
import { answerGraphiql, answerGraphiqlAsset } from "./graphql/graphiql.js";
import type { ResponseCache } from "./graphql/response-cache.js";
import { createRunner } from "./graphql/runner.js";
import { answerAlive, answerReady } from "./health.js";
import { createRateLimiter } from "./limits/rate-limit.js";
import type { Metrics } from "./metrics.js";
import { answerAsset, answerPage } from "./pages.js";
import { createReader } from "./reading.js";
import { Refusal } from "./refusal.js";
import { jsonReply, type Reply } from "./reply.js";
import { answerRecord, answerRepos } from "./rest/catalog.js";
import { answerSearch } from "./rest/search.js";

export interface Route {
  /** Its label in the metrics. */
  name: string;
  path: RegExp;
  takesPost?: boolean;
  answer(exchange: Exchange): Reply | Promise<Reply>;
  /** Words a refusal for this route's clients. In plain text, if left out. */
  refuse?(refusal: Refusal): Reply;
}

interface RouterOptions {
  settings: HttpSettings;
  schema: GraphQLSchema;
  createContext: ContextFactory;
  cache: ResponseCache | undefined;
  metrics: Metrics;
}

const asGraphqlError = (refusal: Refusal): Reply =>
  jsonReply(refusal.status, { errors: [refusal] }, refusal.headers);
const asRestError = ({ status, message, headers }: Refusal): Reply =>
  jsonReply(status, { error: message }, headers);

export function createRouter(options: RouterOptions): (path: string) => Route {
  const { settings, schema, createContext, cache, metrics } = options;
  const { apiKeys } = settings.access;
  const admit = createAdmission(settings);
  const charge = createRateLimiter(settings.rateLimit);
  const read = createReader(createContext, settings.queryTimeoutMs);
  const run = createRunner({ schema, createContext, read, charge, cache, maxCost: settings.maxCost });
  const answerGraphql = createGraphqlEndpoint(run);

  /** For every route that holds data. A browser that is turned away is asked for a key. */
  function guarded(answer: (call: Call) => Promise<Reply>): Route["answer"] {
    return (exchange) =>
      admit(exchange).then(answer, (error) => {
        const maySignIn = error instanceof Refusal && error.status === 401 && apiKeys.length > 0;
        if (!maySignIn || !wantsHtml(exchange)) throw error;
        exchange.remarks.code = error.code;
        return askToSignIn(exchange, exchange.path + exchange.search);
      });
  }

  function rest(path: RegExp, answer: (call: Call) => Promise<Reply>): Route {
    return { name: "rest", path, answer: guarded(answer), refuse: asRestError };
  }

  const routes: Route[] = [
    {
      name: "graphql",
      path: /^\/graphql\/?$/,
      takesPost: true,
      answer: guarded((call) => (wantsHtml(call) ? answerGraphiql(call) : answerGraphql(call))),
      refuse: asGraphqlError,
    },
    rest(/^\/api\/errors\/[^/]+$/, (call) => answerRecord(call, read, charge)),
    rest(/^\/api\/repos$/, (call) => answerRepos(call, read, charge)),
    rest(/^\/api\/search$/, (call) => answerSearch(call, run)),
    { name: "metrics", path: /^\/metrics$/, answer: guarded(metrics.answer) },
    { name: "health", path: /^\/healthz$/, answer: answerAlive },
    { name: "health", path: /^\/readyz$/, answer: (exchange) => answerReady(exchange, createContext) },
    { name: "asset", path: /^\/-\/assets\//, answer: answerAsset },
    { name: "asset", path: /^\/-\/graphiql\//, answer: answerGraphiqlAsset },
  ];
  if (apiKeys.length > 0) {
    const path = new RegExp(`^${SIGN_IN_PATH}/?$`);
    routes.push({ name: "sign-in", path, takesPost: true, answer: createSignIn(apiKeys) });
  }
  const pages = {
    name: "page",
    path: /^/,
    takesPost: true,
    answer: guarded((call) => answerPage(call, run)),
  };

  return (path) => routes.find((route) => route.path.test(path)) ?? pages;
}
