// The routes for coding agents. Their code is loaded by the first request for one.
import type { Handler } from "hono";
import type { Graph } from "../mcp/options.js";
import type { HttpSettings } from "../settings/http.js";
import { isFromAnotherOrigin } from "./access/admit.js";
import { type AppContext, type AppEnv, absoluteBaseUrl } from "./exchange.js";
import type { Charge } from "./rate-limit.js";
import { methodNotAllowed, Refusal } from "./refusal.js";
import type { Pipeline } from "./yoga.js";

/** For the protocol's own messages. A tool's operations are paid for on top. */
const REQUEST_POINTS = 50;

interface McpRouteOptions {
  settings: HttpSettings;
  pipeline: Pipeline;
  charge: Charge;
}

/** The protocol has a server refuse a foreign page itself, and not leave that to the browser. */
function checkOrigin(c: AppContext, allowed: string[]): void {
  if (!isFromAnotherOrigin(c) || allowed.includes("*") || allowed.includes(c.req.header("origin") ?? ""))
    return;
  throw new Refusal(
    403,
    "FORBIDDEN",
    "Pages of that origin may not call this server. See ERRGRAPH_CORS_ORIGINS.",
  );
}

export function createMcpRoute({ settings, pipeline, charge }: McpRouteOptions): Handler<AppEnv> {
  return async (c) => {
    if (c.req.method !== "POST") throw methodNotAllowed(["POST"]);
    checkOrigin(c, settings.access.corsOrigins);
    charge(c.env, REQUEST_POINTS);
    const graph: Graph = {
      origin: absoluteBaseUrl(c),
      // As a tool's error, a refusal reaches the model, which can act on it.
      execute: (operation) =>
        pipeline.executeFor<Record<string, unknown>>(c, operation).catch((error: unknown) => {
          if (error instanceof Refusal) return { errors: [error] };
          throw error;
        }),
    };
    const { answerOverHttp } = await import("../mcp/server.js");
    return answerOverHttp(c.req.raw, { graph, canWrite: c.env.caller.canWrite, report: c.env.report });
  };
}

/** It holds no data, and tells an agent how to get in, so it needs no key. */
export async function answerLlmsTxt(c: AppContext): Promise<Response> {
  const { llmsTxt } = await import("../mcp/llms-txt.js");
  return c.text(llmsTxt(absoluteBaseUrl(c)));
}
