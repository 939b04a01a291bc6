// What the routes and the plugins know of an HTTP request, beyond the request itself.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Context as HonoContext } from "hono";
import type { Logger } from "pino";
import type { Site } from "../pages/visit.js";
import type { Caller } from "../schema/context.js";
import type { HttpSettings } from "../settings/http.js";

export const ANONYMOUS: Caller = { name: "anonymous", canWrite: false };

/** What the request's log line says beyond the request itself. */
interface Remarks {
  caller?: string | undefined;
  operation?: string | undefined;
  cost?: number;
  cache?: "hit" | "shared" | "miss";
  /** Of the refusal, or of the answer's first error. */
  code?: string | undefined;
}

/** Hono has it as `c.env`. */
export interface Exchange {
  incoming: IncomingMessage;
  outgoing: ServerResponse;
  requestId: string;
  /** Its label in the metrics. */
  route: string;
  /** What links start with: the public URL, else the mount path. */
  baseUrl: string;
  /** The client's network address. */
  address: string;
  caller: Caller;
  /** Whether the caller came in with a browser's session. */
  isSignedIn: boolean;
  /** Whose allowance pays for it: a key, a token's subject, or else the address. */
  client: string;
  /** When its token or session ends, in epoch milliseconds. */
  validUntil: number;
  remarks: Remarks;
  /** Logs an error that the client must not see. */
  report(unexpected: unknown): void;
}

export interface AppEnv {
  Bindings: Exchange;
}

export type AppContext = HonoContext<AppEnv>;

/** Express and its kin cut the mount path off `url`, and keep the whole in `originalUrl`. */
type MountedRequest = IncomingMessage & { originalUrl?: string };

/** Cuts the base path off as those frameworks do, so that the routes see one kind of request. Gives the mount path. */
function unmount(incoming: MountedRequest, basePath: string): string {
  const [, given = "", search = ""] = /^([^?]*)(.*)$/s.exec(incoming.url ?? "") ?? [];
  const path = `${given}/`.startsWith(`${basePath}/`) ? given.slice(basePath.length) : given;
  incoming.url = (path.startsWith("/") ? path.replace(/\/{2,}/g, "/") : path || "/") + search;

  const whole = incoming.originalUrl?.split("?")[0] ?? "";
  const cutByFramework = whole.endsWith(given) ? whole.slice(0, -given.length) : given === "/" ? whole : "";
  return cutByFramework || basePath;
}

/** Each trusted proxy adds the address that it saw. What stands before those, the client wrote. */
function addressOf({ headers, socket }: IncomingMessage, trustedProxies: number): string {
  const forwarded = trustedProxies > 0 ? headers["x-forwarded-for"] : undefined;
  if (typeof forwarded !== "string") return socket.remoteAddress ?? "";
  return forwarded.split(",").slice(-trustedProxies)[0]?.trim().slice(0, 64) ?? "";
}

export function openExchange(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  { basePath, settings, logger }: { basePath: string; settings: HttpSettings; logger: Logger },
): Exchange {
  const mountPath = unmount(incoming, basePath);
  const givenId = incoming.headers["x-request-id"];
  const requestId = typeof givenId === "string" && /^[\w.:=-]{1,128}$/.test(givenId) ? givenId : randomUUID();
  const address = addressOf(incoming, settings.trustedProxies);
  return {
    incoming,
    outgoing,
    requestId,
    route: "page",
    baseUrl: settings.publicUrl ?? mountPath,
    address,
    caller: ANONYMOUS,
    isSignedIn: false,
    client: address,
    validUntil: Number.POSITIVE_INFINITY,
    remarks: {},
    report: (error) => logger.error({ requestId, err: error }, "unexpected error"),
  };
}

/** `baseUrl` with a scheme and a host, for links that leave with the answer. */
export function absoluteBaseUrl({ env: { baseUrl }, req }: AppContext): string {
  return URL.canParse(baseUrl) ? baseUrl : new URL(req.url).origin + baseUrl;
}

/** Hono answers HEAD as GET, and leaves the body out. */
export function isGet({ req }: AppContext): boolean {
  return req.method === "GET" || req.method === "HEAD";
}

/** What a page's layout needs to know. */
export function siteOf({ env: { baseUrl, caller, isSignedIn } }: AppContext): Omit<Site, "execute"> {
  return { baseUrl, account: caller === ANONYMOUS ? undefined : { ...caller, isSignedIn } };
}

/** Whether a browser will show the answer: it opened an address, or sent a page's form. */
export function wantsHtml(c: AppContext): boolean {
  const isForm = c.env.route === "page" || c.env.route === "sign-in";
  return (isGet(c) || isForm) && c.req.header("accept")?.includes("text/html") === true;
}
