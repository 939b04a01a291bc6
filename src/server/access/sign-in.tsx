// A person signs in by typing a key, and gets a cookie that stands for it.
import type { VNode } from "preact";
import { pageResponse } from "../../pages/respond.js";
import { rootOf } from "../../pages/visit.js";
import type { ApiKey } from "../../settings/access.js";
import { readBody } from "../body.js";
import { absoluteBaseUrl, type Exchange } from "../exchange.js";
import { toReply } from "../pages.js";
import { Refusal } from "../refusal.js";
import type { Reply } from "../reply.js";
import { CHALLENGE, SESSION_COOKIE, signedInKey } from "./admit.js";
import { createKeyFinder, SESSION_SECONDS, startSession } from "./keys.js";
import { isFromAnotherOrigin } from "./origins.js";

export const SIGN_IN_PATH = "/-/sign-in";

/** Room for the longest address that a browser may be sent back to. */
const MAX_FORM_BYTES = 64 * 1024;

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
export async function askToSignIn({ baseUrl }: Exchange, next: string, problem?: string): Promise<Reply> {
  const body = <SignInForm action={rootOf(baseUrl) + SIGN_IN_PATH} next={next} problem={problem} />;
  const reply = await toReply(
    pageResponse(baseUrl, { title: "Sign in", status: 401, hasOwnBox: true, body }),
  );
  return { ...reply, headers: { ...reply.headers, ...CHALLENGE } };
}

/** An empty session ends the one that the browser has. */
function redirectWithSession(exchange: Exchange, next: string, session: string): Reply {
  const root = rootOf(exchange.baseUrl);
  const isSecure = [absoluteBaseUrl(exchange), exchange.request.headers.origin].some((url) =>
    url?.startsWith("https:"),
  );
  const cookie = [
    `${SESSION_COOKIE}=${session}`,
    `Path=${root.replaceAll(";", "%3B") || "/"}`,
    `Max-Age=${session ? SESSION_SECONDS : 0}`,
    "HttpOnly",
    "SameSite=Lax",
    ...(isSecure ? ["Secure"] : []),
  ];
  // A browser reads a second slash or a backslash as the start of another host's name.
  const location = root + (/^\/(?![/\\])[!-~]*$/.test(next) ? next : "/");
  return { status: 303, headers: { location, "set-cookie": cookie.join("; ") }, body: "" };
}

export function createSignIn(keys: ApiKey[]): (exchange: Exchange) => Promise<Reply> {
  const findKey = createKeyFinder(keys);

  return async (exchange) => {
    const { baseUrl, method, request, remarks } = exchange;
    if (method === "GET") {
      const current = signedInKey(exchange, keys);
      if (!current) return askToSignIn(exchange, "/");
      const body = <SignOutForm action={rootOf(baseUrl) + SIGN_IN_PATH} name={current.name} />;
      return toReply(pageResponse(baseUrl, { title: "Signed in", body }));
    }

    if (isFromAnotherOrigin(exchange))
      throw new Refusal(403, "FORBIDDEN", "Sign in on this site's own page.");
    const form = new URLSearchParams(await readBody(request, MAX_FORM_BYTES));
    if (form.has("sign-out")) return redirectWithSession(exchange, SIGN_IN_PATH, "");

    const next = form.get("next") ?? "/";
    const key = findKey(form.get("key")?.trim() ?? "");
    remarks.caller = key?.name;
    if (key) return redirectWithSession(exchange, next, startSession(key));
    remarks.code = "UNAUTHENTICATED";
    return askToSignIn(
      exchange,
      next,
      "That key is not known. Paste only its secret, without name and scope.",
    );
  };
}
