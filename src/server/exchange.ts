import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { Caller } from "../schema/context.js";
import type { HttpSettings } from "../settings/http.js";

/** What the request's log line says beyond the request itself. */
interface Remarks {
  caller?: string | undefined;
  operation?: string | undefined;
  cost?: number;
  cache?: "hit" | "shared" | "miss";
  /** Of the refusal, or of the answer's first error. */
  code?: string | undefined;
}

/** One request, read once into what every route needs. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  id: string;
  /** HEAD reads as GET: Node leaves the body out by itself. */
  method: string;
  /** Below the mount path, and still percent-encoded. */
  path: string;
  /** With its question mark, or empty. */
  search: string;
  /** What links start with: the public URL, else the mount path. */
  baseUrl: string;
  /** The client's network address. */
  address: string;
  remarks: Remarks;
  /** Logs an error that the client must not see. */
  report(unexpected: unknown): void;
}

/** An exchange that was let in. */
export interface Call extends Exchange {
  /** Undefined on a server that asks for no credentials. */
  caller: Caller | undefined;
  /** Whose allowance pays for it. */
  client: string;
}

interface Mount {
  /** The part of the path that is ours to cut off. Empty when there is none, or a framework cuts it. */
  basePath: string;
  settings: HttpSettings;
  logger: Logger;
}

function splitTarget(target: string): [path: string, search: string] {
  const mark = target.indexOf("?");
  return mark < 0 ? [target, ""] : [target.slice(0, mark), target.slice(mark)];
}

/** Express and its kin cut the mount path off `url`, and keep the whole in `originalUrl`. */
function frameworkMount({ originalUrl }: IncomingMessage & { originalUrl?: string }, path: string): string {
  if (originalUrl === undefined) return "";
  const [whole] = splitTarget(originalUrl);
  if (whole.endsWith(path)) return whole.slice(0, -path.length);
  return path === "/" ? whole : "";
}

/** Each trusted proxy adds the address that it saw. What stands before those, the client wrote. */
function addressOf({ headers, socket }: IncomingMessage, trustedProxies: number): string {
  const forwarded = trustedProxies > 0 ? headers["x-forwarded-for"] : undefined;
  if (typeof forwarded !== "string") return socket.remoteAddress ?? "";
  return forwarded.split(",").slice(-trustedProxies)[0]?.trim().slice(0, 64) ?? "";
}

function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers["x-request-id"];
  return typeof given === "string" && /^[\w.:=-]{1,128}$/.test(given) ? given : randomUUID();
}

export function openExchange(
  request: IncomingMessage,
  response: ServerResponse,
  { basePath, settings, logger }: Mount,
): Exchange {
  const [target, search] = splitTarget(request.url ?? "/");
  const cut = `${target}/`.startsWith(`${basePath}/`) ? basePath : "";
  const id = requestIdOf(request);
  return {
    request,
    response,
    id,
    method: request.method === "HEAD" ? "GET" : (request.method ?? "GET"),
    path: target.slice(cut.length) || "/",
    search,
    baseUrl: settings.publicUrl ?? (frameworkMount(request, target) || basePath),
    address: addressOf(request, settings.trustedProxies),
    remarks: {},
    report: (error) => logger.error({ requestId: id, err: error }, "unexpected error"),
  };
}

/** `baseUrl` with a scheme and a host, for links that leave with the answer. */
export function absoluteBaseUrl({ baseUrl, request }: Exchange): string {
  if (URL.canParse(baseUrl)) return baseUrl;
  const origin = `${"encrypted" in request.socket ? "https" : "http"}://${request.headers.host}`;
  return (URL.canParse(origin) ? new URL(origin).origin : "http://localhost") + baseUrl;
}

export function wantsHtml({ method, request }: Exchange): boolean {
  return method === "GET" && request.headers.accept?.includes("text/html") === true;
}
