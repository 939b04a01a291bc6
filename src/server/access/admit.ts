import type { Caller } from "../../schema/context.js";
import type { ApiKey } from "../../settings/access.js";
import type { HttpSettings } from "../../settings/http.js";
import type { Call, Exchange } from "../exchange.js";
import { Refusal } from "../refusal.js";
import { createKeyFinder, findSessionKey } from "./keys.js";
import { checkHost, isFromAnotherOrigin } from "./origins.js";
import { createTokenChecker } from "./tokens.js";

export const SESSION_COOKIE = "errgraph_session";
export const CHALLENGE = { "www-authenticate": 'Bearer realm="errgraph"' };

const SESSIONS = new RegExp(`(?<=(?:^|; *)${SESSION_COOKIE}=)[^;]+`, "g");
const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

function unauthenticated(message: string): Refusal {
  return new Refusal(401, "UNAUTHENTICATED", message, { headers: CHALLENGE });
}

function callBy(exchange: Exchange, kind: "key" | "token", { name, canWrite }: Caller): Call {
  exchange.remarks.caller = name;
  return { ...exchange, caller: { name, canWrite }, client: `${kind} ${name}` };
}

export function signedInKey(exchange: Exchange, keys: ApiKey[]): ApiKey | undefined {
  // A link from elsewhere may open a page. Nothing else from elsewhere may use the cookie.
  if (exchange.method !== "GET" && isFromAnotherOrigin(exchange)) return undefined;
  // Cookies ignore ports and nest by path, so another errgraph's may come along.
  const sessions = exchange.request.headers.cookie?.match(SESSIONS) ?? [];
  return sessions.map((session) => findSessionKey(keys, session)).find(Boolean);
}

/** The door to every route that holds data. It refuses, or says who came in. */
export function createAdmission(settings: HttpSettings): (exchange: Exchange) => Promise<Call> {
  const { apiKeys, jwt, readers } = settings.access;
  const findKey = createKeyFinder(apiKeys);
  const checkToken = jwt && createTokenChecker(jwt);

  return async (exchange) => {
    if (readers === "loopback") checkHost(exchange, settings);
    if (readers !== "credentials") return { ...exchange, caller: undefined, client: exchange.address };

    const bearer = /^Bearer +(\S+)$/i.exec(exchange.request.headers.authorization ?? "")?.[1];
    const key = bearer ? findKey(bearer) : signedInKey(exchange, apiKeys);
    if (key) return callBy(exchange, "key", key);
    if (!bearer) throw unauthenticated("Send a key or token, in the header Authorization: Bearer <secret>.");
    if (!checkToken || !JWT.test(bearer)) throw unauthenticated("That key is not known.");

    const outcome = await checkToken(bearer, exchange);
    if ("fault" in outcome) throw unauthenticated(`That token was not accepted: ${outcome.fault}.`);
    return callBy(exchange, "token", outcome);
  };
}

export function checkMayWrite({ caller }: Call): void {
  if (!caller)
    throw unauthenticated("Writing needs a key, and this server has none. Add one to ERRGRAPH_API_KEYS.");
  if (!caller.canWrite) throw new Refusal(403, "FORBIDDEN", `${caller.name} may read, but not write.`);
}
