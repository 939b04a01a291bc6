import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import type { ContextFactory } from "../schema/context.js";
import { toSubgraph } from "../schema/federation.js";
import { schema as plainSchema } from "../schema/index.js";
import type { HttpSettings } from "../settings/http.js";
import { corsHeaders } from "./access/origins.js";
import { type Exchange, openExchange } from "./exchange.js";
import { createResponseCache } from "./graphql/response-cache.js";
import { createMetrics } from "./metrics.js";
import { methodNotAllowed, toRefusal } from "./refusal.js";
import { type Reply, send, textReply } from "./reply.js";
import { createRouter, type Route } from "./routes.js";

export interface HandlerOptions {
  settings: HttpSettings;
  createContext: ContextFactory;
  logger: Logger;
}

async function answer(route: Route, exchange: Exchange): Promise<Reply> {
  const methods = route.takesPost ? ["GET", "POST"] : ["GET"];
  if (exchange.method === "OPTIONS") return { status: 204, headers: { allow: methods.join(", ") }, body: "" };
  try {
    if (!methods.includes(exchange.method)) throw methodNotAllowed(methods);
    return await route.answer(exchange);
  } catch (error) {
    const refusal = toRefusal(error, exchange);
    exchange.remarks.code = refusal.code;
    return route.refuse?.(refusal) ?? textReply(refusal.status, refusal.message, refusal.headers);
  }
}

/** Gives a handler for any mount path. All of them share their caches and allowances. */
export function createHandlers({
  settings,
  createContext,
  logger,
}: HandlerOptions): (basePath: string) => RequestListener {
  const cache = settings.cacheBytes > 0 ? createResponseCache(settings.cacheBytes) : undefined;
  const metrics = createMetrics(() => cache?.bytes() ?? 0);
  const schema = settings.federation ? toSubgraph(plainSchema) : plainSchema;
  const routeOf = createRouter({ settings, schema, createContext, cache, metrics });

  async function serve(exchange: Exchange): Promise<void> {
    const started = performance.now();
    const route = routeOf(exchange.path);
    await send(exchange, await answer(route, exchange), corsHeaders(exchange, settings.access.corsOrigins));

    const { id: requestId, request, response, path, address, remarks } = exchange;
    const status = response.statusCode;
    const ms = Math.round((performance.now() - started) * 10) / 10;
    metrics.record(route.name, exchange, ms / 1000);
    // The query string stays out of the log: it can hold a pasted stack trace, or a misplaced key.
    const line = { requestId, method: request.method, path, status, ms, address, ...remarks };
    logger[route.name === "health" && status === 200 ? "debug" : "info"](line, "request");
  }

  return (basePath) => {
    const mount = { basePath: `/${basePath}`.replace(/\/+/g, "/").replace(/\/$/, ""), settings, logger };
    return (request, response) => {
      const exchange = openExchange(request, response, mount);
      serve(exchange).catch((error) => {
        exchange.report(error);
        response.destroy();
      });
    };
  };
}
