// Who comes in: by key, token or session, or from this machine where there are no keys.
import { parse } from "hono/utils/cookie";
import type { Caller } from "../../schema/context.js";
import { type AccessSettings, isLoopback, offersSignIn } from "../../settings/access.js";
import type { HttpSettings } from "../../settings/http.js";
import { ANONYMOUS, type AppContext, absoluteBaseUrl, type Exchange, isGet } from "../exchange.js";
import { Refusal } from "../refusal.js";
import { createKeyFinder, findSession } from "./keys.js";
import { findPerson } from "./provider.js";
import { createTokenChecker } from "./tokens.js";

export const SESSION_COOKIE = "errgraph_session";
export const SESSION_ENDED = "Your sign-in has ended: it ran out, or its key was withdrawn.";
export const CHALLENGE = { "www-authenticate": 'Bearer realm="errgraph"' };

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

function unauthenticated(message: string): Refusal {
  return new Refusal(401, "UNAUTHENTICATED", message, { headers: CHALLENGE });
}

/** A page elsewhere can point a name of its own at 127.0.0.1. Its requests then carry that name. */
function checkHost({ incoming: { headers, socket } }: Exchange, { publicUrl }: HttpSettings): void {
  const host = (headers.host ?? "").replace(/:\d+$/, "");
  const isOwnName = isLoopback(host) || (publicUrl && new URL(publicUrl).hostname === host.toLowerCase());
  // An application that mounts the handler may listen on any address. A Unix socket has none.
  const address = socket.remoteAddress?.replace(/^::ffff:/, "");
  if (isOwnName && (address === undefined ? !socket.destroyed : isLoopback(address))) return;
  throw new Refusal(
    403,
    "HOST_NOT_ALLOWED",
    "This server has no keys, so it answers only this machine, as localhost. To reach it from elsewhere or by another name, set ERRGRAPH_API_KEYS, or ERRGRAPH_PUBLIC_READ=true.",
  );
}

/** SameSite is not enough: it lets in the other subdomains and ports of a site. */
export function isFromAnotherOrigin(c: AppContext): boolean {
  const { origin, host, "sec-fetch-site": site } = c.env.incoming.headers;
  if (site !== undefined) return site !== "same-origin" && site !== "none";
  if (origin === undefined) return false;
  const ownHosts = [host, new URL(absoluteBaseUrl(c)).host];
  return !(URL.canParse(origin) && ownHosts.includes(new URL(origin).host));
}

interface SignIn {
  kind: "key" | "person";
  caller: Caller;
  validUntil: number;
}

export async function sessionOf(
  c: AppContext,
  { apiKeys, oidc }: AccessSettings,
): Promise<SignIn | undefined> {
  // A link from elsewhere may open a page. Nothing else from elsewhere may use the cookie.
  if (!isGet(c) && isFromAnotherOrigin(c)) return undefined;
  // Cookies ignore ports and nest by path, so another errgraph's may come along under the same name.
  const cookies = c.req.header("cookie")?.split(";") ?? [];
  for (const session of cookies.flatMap((cookie) => parse(cookie)[SESSION_COOKIE] ?? [])) {
    const byKey = findSession(apiKeys, session);
    if (byKey) return { kind: "key", ...byKey };
    const person = oidc && (await findPerson(oidc, session));
    if (person) return { kind: "person", ...person };
  }
  return undefined;
}

/** A browser drops a cookie that has expired, but only a page that it could open makes a script's request. */
export function hadSession({ req }: AppContext): boolean {
  const isOwnPage =
    req.header("sec-fetch-site") === "same-origin" && req.header("sec-fetch-mode") !== "navigate";
  return isOwnPage || SESSION_COOKIE in parse(req.header("cookie") ?? "");
}

function letIn(
  exchange: Exchange,
  kind: SignIn["kind"] | "token",
  { name, canWrite, repos }: Caller,
  validUntil?: number,
): void {
  exchange.caller = { name, canWrite, repos };
  exchange.client = `${kind} ${name}`;
  exchange.validUntil = validUntil ?? exchange.validUntil;
  exchange.remarks.caller = name;
}

/** The door to every route that holds data. It refuses, or notes in the exchange who came in. */
export function createAdmission(settings: HttpSettings): (c: AppContext) => Promise<void> {
  const { apiKeys, jwt, readers } = settings.access;
  const findKey = createKeyFinder(apiKeys);
  const checkToken = jwt && createTokenChecker(jwt);

  return async (c) => {
    if (readers === "loopback") checkHost(c.env, settings);
    if (readers !== "credentials") return;

    const bearer = /^Bearer +(\S+)$/i.exec(c.env.incoming.headers.authorization ?? "")?.[1];
    if (!bearer) {
      const session = await sessionOf(c, settings.access);
      if (session) {
        c.env.isSignedIn = true;
        return letIn(c.env, session.kind, session.caller, session.validUntil);
      }
      if (offersSignIn(settings.access) && hadSession(c))
        throw unauthenticated(`${SESSION_ENDED} Reload the page to sign in again.`);
      throw unauthenticated("Send a key or token, in the header Authorization: Bearer <secret>.");
    }
    const key = findKey(bearer);
    if (key) return letIn(c.env, "key", key);
    if (!checkToken || !JWT.test(bearer)) throw unauthenticated("That key is not known.");

    const token = await checkToken(bearer, c.env);
    if ("fault" in token) throw unauthenticated(`That token was not accepted: ${token.fault}.`);
    letIn(c.env, "token", token, token.validUntil);
  };
}

export function checkMayWrite({ caller }: Exchange): void {
  if (caller.canWrite) return;
  if (caller !== ANONYMOUS) throw new Refusal(403, "FORBIDDEN", `${caller.name} may read, but not write.`);
  throw unauthenticated("Writing needs a key, and this server has none. Add one to ERRGRAPH_API_KEYS.");
}
