// The routes. schema/page-paths.ts keeps the pages of repos out of the way of the others.

import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { etag, RETAINED_304_HEADERS } from "hono/etag";
import type { Logger } from "pino";
import { assetAt } from "../pages/assets.js";
import { pageResponse } from "../pages/respond.js";
import { createPages } from "../pages/routes.js";
import { failurePage } from "../pages/views/failure.js";
import { PROVIDER_PATH, rootOf, SIGN_IN_PATH } from "../pages/visit.js";
import type { OpenView } from "../schema/context.js";
import { offersSignIn } from "../settings/access.js";
import type { HttpSettings } from "../settings/http.js";
import { createAdmission, hadSession, isFromAnotherOrigin, SESSION_ENDED } from "./access/admit.js";
import {
  askToSignIn,
  CALLBACK_PATH,
  createProviderRoutes,
  createSignIn,
  MAX_FORM_BYTES,
} from "./access/sign-in.js";
import { limitBody, MAX_BODY_BYTES } from "./body.js";
import { type AppContext, type AppEnv, isGet, siteOf, wantsHtml } from "./exchange.js";
import { answerGraphiql, answerGraphiqlAsset } from "./graphiql.js";
import { answerLlmsTxt, createMcpRoute } from "./mcp.js";
import type { Memory } from "./memory.js";
import type { Metrics } from "./metrics.js";
import { whileWanted } from "./plugins/time-limit.js";
import type { Charge } from "./rate-limit.js";
import { databaseAway, methodNotAllowed, notFound, Refusal } from "./refusal.js";
import { createRestRoutes } from "./rest.js";
import type { Pipeline } from "./yoga.js";

const READY_PATIENCE = { timeoutMs: 2_000, hasBegun: () => false };
/** The first of the codes that JSON-RPC leaves to a server. */
const JSON_RPC_REFUSED = -32_000;
const NO_STORE = { "cache-control": "no-store" };

type Middleware = MiddlewareHandler<AppEnv>;

export interface AppOptions {
  settings: HttpSettings;
  pipeline: Pipeline;
  openView: OpenView;
  memory: Memory;
  charge: Charge;
  metrics: Metrics;
  logger: Logger;
}

/** Names a route for the metrics, and refuses the methods that it does not take. */
function route(name: string, methods = ["GET"]): Middleware {
  return async (c, next) => {
    c.env.route = name;
    if (c.req.method === "OPTIONS") return c.body(null, 204, { allow: methods.join(", ") });
    if (!isGet(c) && !methods.includes(c.req.method)) throw methodNotAllowed(methods);
    return next();
  };
}

function eitherEnding(path: string): string[] {
  return [path, `${path}/`];
}

/** Back would show a stored page after signing out. The answer to a form is stored, or Back would ask to send it again. */
const keepUnstored: Middleware = async (c, next) => {
  await next();
  if (c.env.isSignedIn && isGet(c)) c.res.headers.set("cache-control", "no-store");
};

/** The cookie counts for nothing from elsewhere, but a proxy may add a key to any request. Only the box changes nothing. */
const ownFormsOnly: Middleware = (c, next) => {
  if (isGet(c) || c.req.path === "/" || !isFromAnotherOrigin(c)) return next();
  throw new Refusal(403, "FORBIDDEN", "Send this form from this site's own page.");
};

function logRequests({ metrics, logger }: AppOptions): Middleware {
  return async (c, next) => {
    const started = performance.now();
    await next();
    const { requestId, route, address, remarks } = c.env;
    const { status } = c.res;
    const ms = Math.round((performance.now() - started) * 10) / 10;
    metrics.record(c.env, status, ms / 1000);
    // The query string stays out of the log: it can hold a pasted stack trace, or a misplaced key.
    const line = { requestId, method: c.req.method, path: c.req.path, status, ms, address, ...remarks };
    logger[route === "health" && status === 200 ? "debug" : "info"](line, "request");
  };
}

function tagAnswers(): Middleware {
  // A 304's headers replace those of the kept answer: without these, a page would lose its scripts, and a portal its access.
  const kept = ["content-security-policy", "access-control-allow-origin", "access-control-expose-headers"];
  const addEtag = etag({ weak: true, retainedHeaders: [...RETAINED_304_HEADERS, ...kept] });
  return async (c, next) => {
    await next();
    // An ETag waits for the body's end, which an event stream does not have.
    if (!isGet(c) || c.res.headers.get("content-type") === "text/event-stream") return;
    c.res.headers.set("vary", "accept, accept-encoding, origin");
    await addEtag(c, async () => {});
  };
}

/** Credentials are never allowed, so a listed origin must send a key or token, and cannot use the cookie. */
function allowOrigins(origins: string[]): Middleware {
  return cors({
    origin: (origin) => (origins.includes(origin) || origins.includes("*") ? origin : null),
    allowMethods: ["GET", "POST"],
    exposeHeaders: ["etag", "retry-after", "x-request-id"],
    maxAge: 3600,
  });
}

/** Words a refusal for the route's clients. An unexpected error can hold SQL, so they get only the id to find it by. */
function refuse(error: unknown, c: AppContext): Response {
  const { env } = c;
  if (!(error instanceof Refusal)) env.report(error);
  const { status, code, message, options } =
    error instanceof Refusal
      ? error
      : new Refusal(500, "INTERNAL_SERVER_ERROR", "Unexpected error.", {
          details: { requestId: env.requestId },
        });
  env.remarks.code = code;
  const init = { status, headers: options.headers ?? {} };
  if (env.route === "graphql")
    return Response.json({ errors: [{ message, extensions: { code, ...options.details } }] }, init);
  if (env.route === "mcp")
    return Response.json(
      { jsonrpc: "2.0", id: null, error: { code: JSON_RPC_REFUSED, message, data: { code } } },
      init,
    );
  if (env.route === "rest") return Response.json({ error: message }, init);
  if (wantsHtml(c))
    return pageResponse(siteOf(c), failurePage(rootOf(env.baseUrl), { status, message }), init.headers);
  return new Response(`${message}\n`, {
    status,
    headers: { ...init.headers, "content-type": "text/plain; charset=utf-8" },
  });
}

export function createApp(options: AppOptions): Hono<AppEnv> {
  const { settings, pipeline, openView, memory, metrics } = options;
  const { access } = settings;
  const { corsOrigins } = access;
  const admit = createAdmission(settings);
  const body = limitBody(MAX_BODY_BYTES, memory);
  const rest = createRestRoutes(options);

  /** For every route that holds data. A browser that is turned away is asked to sign in. */
  const guard: Middleware = (c, next) =>
    admit(c).then(next, (error: unknown) => {
      const maySignIn = error instanceof Refusal && error.status === 401 && offersSignIn(access);
      if (!maySignIn || !wantsHtml(c)) throw error;
      c.env.remarks.code = error.code;
      return askToSignIn(c, access, c.env.incoming.url ?? "/", hadSession(c) ? SESSION_ENDED : undefined);
    });

  const app = new Hono<AppEnv>();
  app.onError(refuse);
  app.use(logRequests(options), tagAnswers());
  if (corsOrigins.length > 0) app.use(allowOrigins(corsOrigins));

  app.on("ALL", eitherEnding("/graphql"), route("graphql", ["GET", "POST"]), guard, body, (c) =>
    wantsHtml(c) ? answerGraphiql(c) : pipeline.answer(c),
  );
  app.on("ALL", eitherEnding("/mcp"), route("mcp", ["POST"]), guard, body, createMcpRoute(options));
  app.on("ALL", eitherEnding("/api/errors/:id"), route("rest"), guard, rest.record);
  app.on("ALL", eitherEnding("/api/repos"), route("rest"), guard, rest.repos);
  app.on("ALL", eitherEnding("/api/search"), route("rest"), guard, rest.search);
  app.all("/metrics", route("metrics"), guard, metrics.answer);

  app.all("/llms.txt", route("asset"), answerLlmsTxt);
  app.all("/healthz", route("health"), (c) => c.text("ok\n", 200, NO_STORE));
  app.all("/readyz", route("health"), async (c) => {
    await whileWanted(c.env, READY_PATIENCE, openView).catch(() => Promise.reject(databaseAway()));
    return c.text("ok\n", 200, NO_STORE);
  });
  app.all(
    "/-/assets/:version/:name",
    route("asset"),
    (c) => assetAt(c.req.param()) ?? Promise.reject(notFound()),
  );
  app.all("/-/graphiql/:version/:name", route("asset"), answerGraphiqlAsset);
  if (offersSignIn(access)) {
    app.on(
      "ALL",
      eitherEnding(SIGN_IN_PATH),
      route("sign-in", ["GET", "POST"]),
      limitBody(MAX_FORM_BYTES, memory),
      createSignIn(access),
    );
  }
  if (access.oidc) {
    const { leave, comeBack } = createProviderRoutes(access, access.oidc);
    app.all(PROVIDER_PATH, route("sign-in"), leave);
    app.all(CALLBACK_PATH, route("sign-in"), comeBack);
  }

  app.use(route("page", ["GET", "POST"]), ownFormsOnly, guard, body, keepUnstored);
  return app.route(
    "/",
    createPages<AppEnv>((c) => ({
      ...siteOf(c),
      execute: (operation) => pipeline.executeFor(c, operation),
    })),
  );
}
