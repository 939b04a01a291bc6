// Puts the pipeline and the HTTP application together. All mounts share their caches and allowances.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { constants } from "node:zlib";
import { getRequestListener } from "@hono/node-server";
import compression from "compression";
import type { Plugin } from "graphql-yoga";
import type { Logger } from "pino";
import type { OpenView } from "../schema/context.js";
import { toSubgraph } from "../schema/federation.js";
import { buildSchema, schema as sharedSchema } from "../schema/index.js";
import type { HttpSettings } from "../settings/http.js";
import { createApp } from "./app.js";
import { type Exchange, openExchange } from "./exchange.js";
import { createMemory } from "./memory.js";
import { createMetrics } from "./metrics.js";
import { useResponseCache } from "./plugins/response-cache.js";
import { createRateLimiter } from "./rate-limit.js";
import { createPipeline, type Pipeline } from "./yoga.js";

/** A route may replace any of these. `no-cache` lets a browser keep an answer, but has it ask first. */
const DEFAULT_HEADERS = Object.entries({
  // Not no-store: Back would then ask to post a trace again.
  "cache-control": "private, no-cache",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
});

/** In a WeakMap, each request and its answer would stay in memory until V8's next full collection. */
const EXCHANGE = Symbol("exchange");
type WithExchange = IncomingMessage & { [EXCHANGE]?: Exchange };

const PACKET_BYTES = 1_400;

/** Hono's own has no fast level and goes through web streams, which costs a third of the throughput. */
const compress = compression({
  threshold: PACKET_BYTES,
  level: constants.Z_BEST_SPEED,
  brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } },
  // Events must go out one by one.
  filter: (incoming, outgoing) =>
    outgoing.getHeader("content-type") !== "text/event-stream" && compression.filter(incoming, outgoing),
}) as (incoming: IncomingMessage, outgoing: ServerResponse, next: () => void) => void;

export interface ServerOptions {
  settings: HttpSettings;
  openView: OpenView;
  /** How many statements the database can run side by side. */
  connections: number;
  logger: Logger;
  /** In epoch seconds. Only if there is a scheduled sync. */
  lastSync?: (() => number) | undefined;
  plugins?: Plugin[] | undefined;
  standalone?: boolean | undefined;
}

export interface Server extends Pick<Pipeline, "execute" | "dispose"> {
  handlerAt(basePath: string): RequestListener;
}

export function createServer(options: ServerOptions): Server {
  const { settings, openView, connections, logger, plugins = [], standalone = false } = options;
  // First, because Yoga keeps the Request and Response that are global when it is made.
  const listener = getRequestListener(
    (request, { incoming }) => app.fetch(request, (incoming as WithExchange)[EXCHANGE]),
    {
      overrideGlobalObjects: standalone,
      hostname: "localhost",
    },
  );

  // Plugins such as OpenTelemetry's change the resolvers of the schema that they are given.
  const schema = plugins.length > 0 ? buildSchema() : sharedSchema;
  const memory = createMemory();
  const charge = createRateLimiter(settings.rateLimit);
  const cache = settings.cacheBytes > 0 ? useResponseCache(settings.cacheBytes, memory) : undefined;
  const parts = { settings, openView, memory, charge };
  const pipeline = createPipeline({
    ...parts,
    schema: settings.federation ? toSubgraph(schema) : schema,
    connections,
    cache,
    userPlugins: plugins,
    report: (error) => logger.error({ err: error }, "unexpected error"),
  });
  const app = createApp({
    ...parts,
    pipeline,
    logger,
    metrics: createMetrics(() => cache?.bytes() ?? 0, options.lastSync),
  });

  return {
    execute: pipeline.execute,
    dispose: pipeline.dispose,
    handlerAt(basePath): RequestListener {
      const mount = { basePath: `/${basePath}`.replace(/\/+/g, "/").replace(/\/$/, ""), settings, logger };
      return (incoming: WithExchange, outgoing) => {
        const exchange = openExchange(incoming, outgoing, mount);
        incoming[EXCHANGE] = exchange;
        // Set here, they are also on the answer to a request that is too malformed to reach a route.
        for (const [name, value] of DEFAULT_HEADERS) outgoing.setHeader(name, value);
        outgoing.setHeader("x-request-id", exchange.requestId);
        compress(incoming, outgoing, () => void listener(incoming, outgoing));
      };
    },
  };
}
