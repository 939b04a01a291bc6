// A person signs in by typing a key or through the provider, and gets a cookie that stands for that.
import { getCookie, setCookie } from "hono/cookie";
import { pageResponse } from "../../pages/respond.js";
import { signInPage, signOutPage } from "../../pages/views/sign-in.js";
import { rootOf, SIGN_IN_PATH } from "../../pages/visit.js";
import type { AccessSettings, OidcSettings } from "../../settings/access.js";
import { type AppContext, absoluteBaseUrl, isGet } from "../exchange.js";
import { Refusal } from "../refusal.js";
import { CHALLENGE, isFromAnotherOrigin, SESSION_COOKIE, sessionOf } from "./admit.js";
import { createKeyFinder, SESSION_SECONDS, startSession } from "./keys.js";
import { createProvider } from "./provider.js";

/** Room for the longest address that a browser may be sent back to. */
export const MAX_FORM_BYTES = 64 * 1024;
export const CALLBACK_PATH: string = `${SIGN_IN_PATH}/callback`;

const ATTEMPT_COOKIE = "errgraph_sign_in";
const ATTEMPT_SECONDS = 30 * 60;
/** What a cookie has room for, once the address has been escaped twice. */
const MAX_KEPT_ADDRESS = 700;

type Handler = (c: AppContext) => Promise<Response>;

/** Offers the ways in, which then lead on to `next`, a path below the mount. */
export function askToSignIn(
  c: AppContext,
  { apiKeys, oidc }: AccessSettings,
  next: string,
  problem?: string,
): Response {
  const { baseUrl, route } = c.env;
  const page = signInPage({
    root: rootOf(baseUrl),
    next,
    problem,
    takesKey: apiKeys.length > 0,
    provider: oidc && new URL(oidc.issuer).host,
    isUnsaved: route === "page" && !isGet(c) && c.req.path !== "/",
  });
  return pageResponse({ baseUrl }, page, CHALLENGE);
}

/** An empty value removes the cookie. */
function keep(c: AppContext, name: string, value: string, seconds: number): void {
  setCookie(c, name, value, {
    path: rootOf(c.env.baseUrl).replaceAll(";", "%3B") || "/",
    maxAge: value ? seconds : 0,
    httpOnly: true,
    sameSite: "Lax",
    secure: [absoluteBaseUrl(c), c.req.header("origin")].some((url) => url?.startsWith("https:")),
  });
}

/** An empty session ends the one that the browser has. */
function redirectWithSession(c: AppContext, next: string, session: string): Response {
  keep(c, SESSION_COOKIE, session, SESSION_SECONDS);
  // A browser reads a second slash or a backslash as the start of another host's name.
  return c.redirect(rootOf(c.env.baseUrl) + (/^\/(?![/\\])[!-~]*$/.test(next) ? next : "/"), 303);
}

export function createSignIn(access: AccessSettings): Handler {
  const findKey = createKeyFinder(access.apiKeys);

  return async (c) => {
    const { baseUrl, remarks } = c.env;
    if (isGet(c)) {
      const session = await sessionOf(c, access);
      if (!session) return askToSignIn(c, access, "/");
      return pageResponse({ baseUrl }, signOutPage(rootOf(baseUrl), session.kind, session.caller.name));
    }

    if (isFromAnotherOrigin(c)) throw new Refusal(403, "FORBIDDEN", "Sign in on this site's own page.");
    const form = new URLSearchParams(await c.req.text());
    if (form.has("sign-out")) {
      c.header("clear-site-data", '"cache"');
      return redirectWithSession(c, SIGN_IN_PATH, "");
    }

    const next = form.get("next") ?? "/";
    const key = findKey(form.get("key")?.trim() ?? "");
    remarks.caller = key?.name;
    if (key) return redirectWithSession(c, next, startSession(key));
    remarks.code = "UNAUTHENTICATED";
    return askToSignIn(
      c,
      access,
      next,
      "That key is not known. Paste only its secret, without name and scope.",
    );
  };
}

/** The way to the provider, and the way back. */
export function createProviderRoutes(
  access: AccessSettings,
  settings: OidcSettings,
): Record<"leave" | "comeBack", Handler> {
  const provider = createProvider(settings);

  function failed(c: AppContext, error: unknown): { problem: string } {
    c.env.report(error);
    return {
      problem: `Signing in with the provider failed. The server's log has the cause, under ${c.env.requestId}.`,
    };
  }

  return {
    async leave(c): Promise<Response> {
      const wanted = c.req.query("next") ?? "/";
      const next = wanted.length > MAX_KEPT_ADDRESS ? "/" : wanted;
      const begun = await provider
        .begin(absoluteBaseUrl(c) + CALLBACK_PATH)
        .catch((error) => failed(c, error));
      if ("problem" in begun) return askToSignIn(c, access, next, begun.problem);
      keep(c, ATTEMPT_COOKIE, String(new URLSearchParams({ ...begun.attempt, next })), ATTEMPT_SECONDS);
      return c.redirect(begun.url, 303);
    },
    async comeBack(c): Promise<Response> {
      const kept = new URLSearchParams(getCookie(c, ATTEMPT_COOKIE));
      const { state, nonce = "", verifier = "", next = "/" } = Object.fromEntries(kept);
      const url = new URL(absoluteBaseUrl(c) + CALLBACK_PATH + new URL(c.req.url).search);
      const outcome =
        state && state === c.req.query("state")
          ? await provider.finish(url, { state, nonce, verifier }).catch((error) => failed(c, error))
          : { problem: "That sign-in took too long, or was begun in another tab or browser. Try again." };
      if ("problem" in outcome) {
        c.env.remarks.code = "UNAUTHENTICATED";
        return askToSignIn(c, access, next, outcome.problem);
      }
      c.env.remarks.caller = outcome.name;
      keep(c, ATTEMPT_COOKIE, "", 0);
      return redirectWithSession(c, next, outcome.session);
    },
  };
}
