// What keeps other sites' pages out: the Host check, the same-origin check and CORS.
import { isLoopback } from "../../settings/access.js";
import type { HttpSettings } from "../../settings/http.js";
import { absoluteBaseUrl, type Exchange } from "../exchange.js";
import { Refusal } from "../refusal.js";
import type { Headers } from "../reply.js";

/** An application that mounts the handler may listen on any address. A Unix socket has none. */
function isFromThisMachine({ socket: { remoteAddress, destroyed } }: Exchange["request"]): boolean {
  return remoteAddress === undefined ? !destroyed : isLoopback(remoteAddress.replace(/^::ffff:/, ""));
}

/** A page elsewhere can point a name of its own at 127.0.0.1. Its requests then carry that name. */
export function checkHost({ request }: Exchange, { publicUrl }: HttpSettings): void {
  const host = (request.headers.host ?? "").replace(/:\d+$/, "");
  const isOwnName = isLoopback(host) || (publicUrl && new URL(publicUrl).hostname === host.toLowerCase());
  if (isOwnName && isFromThisMachine(request)) return;
  throw new Refusal(
    403,
    "HOST_NOT_ALLOWED",
    "This server has no keys, so it answers only this machine, as localhost. To reach it from elsewhere or by another name, set ERRGRAPH_API_KEYS, or ERRGRAPH_PUBLIC_READ=true.",
  );
}

/** SameSite is not enough: it lets in the other subdomains and ports of a site. */
export function isFromAnotherOrigin(exchange: Exchange): boolean {
  const { origin, host, "sec-fetch-site": site } = exchange.request.headers;
  if (site !== undefined) return site !== "same-origin" && site !== "none";
  if (origin === undefined) return false;
  const ownHosts = [host, new URL(absoluteBaseUrl(exchange)).host];
  return !(URL.canParse(origin) && ownHosts.includes(new URL(origin).host));
}

/** Credentials are never allowed, so a listed origin must send a key or token, and cannot use the cookie. */
export function corsHeaders({ request, method }: Exchange, allowed: string[]): Headers | undefined {
  const { origin, "access-control-request-headers": asked } = request.headers;
  if (origin === undefined || !(allowed.includes(origin) || allowed.includes("*"))) return undefined;
  if (method !== "OPTIONS") {
    return {
      "access-control-allow-origin": origin,
      "access-control-expose-headers": "etag, retry-after, x-request-id",
    };
  }
  return {
    "access-control-allow-origin": origin,
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": asked ?? "authorization, content-type",
    "access-control-max-age": "3600",
  };
}
