// A person signs in by typing a key, and gets a cookie that stands for it.
import { setCookie } from "hono/cookie";
import type { VNode } from "preact";
import { pageResponse } from "../../pages/respond.js";
import { rootOf, SIGN_IN_PATH } from "../../pages/visit.js";
import type { ApiKey } from "../../settings/access.js";
import { type AppContext, absoluteBaseUrl, isGet } from "../exchange.js";
import { Refusal } from "../refusal.js";
import { CHALLENGE, isFromAnotherOrigin, SESSION_COOKIE, sessionOf } from "./admit.js";
import { createKeyFinder, SESSION_SECONDS, startSession } from "./keys.js";

/** Room for the longest address that a browser may be sent back to. */
export const MAX_FORM_BYTES = 64 * 1024;

function SignInForm({ action, next, problem }: { action: string; next: string; problem?: string }): VNode {
  return (
    <form class="sign-in" method="post" action={action}>
      <h1>Sign in</h1>
      <p>This catalogue is private. Whoever runs it can give you a key.</p>
      <label for="key">API key</label>
      <input id="key" name="key" type="password" autocomplete="current-password" required autofocus />
      {problem && <p role="alert">{problem}</p>}
      <input type="hidden" name="next" value={next} />
      <button type="submit" class="primary">
        Sign in
      </button>
    </form>
  );
}

function SignOutForm({ action, name }: { action: string; name: string }): VNode {
  return (
    <form class="sign-in" method="post" action={action}>
      <h1>Signed in</h1>
      <p>This browser uses the key “{name}”.</p>
      <button type="submit" name="sign-out">
        Sign out
      </button>
    </form>
  );
}

/** Asks for a key, and then leads on to `next`, a path below the mount. */
export function askToSignIn({ env: { baseUrl } }: AppContext, next: string, problem?: string): Response {
  const body = <SignInForm action={rootOf(baseUrl) + SIGN_IN_PATH} next={next} problem={problem} />;
  return pageResponse({ baseUrl }, { title: "Sign in", status: 401, hasOwnBox: true, body }, CHALLENGE);
}

/** An empty session ends the one that the browser has. */
function redirectWithSession(c: AppContext, next: string, session: string): Response {
  const root = rootOf(c.env.baseUrl);
  setCookie(c, SESSION_COOKIE, session, {
    path: root.replaceAll(";", "%3B") || "/",
    maxAge: session ? SESSION_SECONDS : 0,
    httpOnly: true,
    sameSite: "Lax",
    secure: [absoluteBaseUrl(c), c.req.header("origin")].some((url) => url?.startsWith("https:")),
  });
  // A browser reads a second slash or a backslash as the start of another host's name.
  return c.redirect(root + (/^\/(?![/\\])[!-~]*$/.test(next) ? next : "/"), 303);
}

export function createSignIn(keys: ApiKey[]): (c: AppContext) => Promise<Response> {
  const findKey = createKeyFinder(keys);

  return async (c) => {
    const { baseUrl, remarks } = c.env;
    if (isGet(c)) {
      const session = sessionOf(c, keys);
      if (!session) return askToSignIn(c, "/");
      const body = <SignOutForm action={rootOf(baseUrl) + SIGN_IN_PATH} name={session.key.name} />;
      return pageResponse({ baseUrl }, { title: "Signed in", body });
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
    return askToSignIn(c, next, "That key is not known. Paste only its secret, without name and scope.");
  };
}
