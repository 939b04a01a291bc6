import type { Page } from "../parts/layout.js";
import { PROVIDER_PATH, SIGN_IN_PATH } from "../visit.js";

interface Ways {
  root: string;
  /** The path below the mount to lead on to. */
  next: string;
  problem: string | undefined;
  takesKey: boolean;
  /** The host of the OpenID Connect provider, if there is one. */
  provider: string | undefined;
  /** Whether this page answers a form, whose text the browser still holds. */
  isUnsaved: boolean;
}

export function signInPage({ root, next, problem, takesKey, provider, isUnsaved }: Ways): Page {
  const target = isUnsaved ? "_blank" : undefined;
  const body = (
    <form class="sign-in" method="post" action={root + SIGN_IN_PATH} target={target}>
      <h1>Sign in</h1>
      <p>This catalogue is private.{!provider && " Whoever runs it can give you a key."}</p>
      {problem && <p role="alert">{problem}</p>}
      {isUnsaved && (
        <p>
          What you sent is not saved yet. Signing in opens a new tab: then come back to this one, and reload
          it.
        </p>
      )}
      {/* A link, since the content policy lets no form lead to another host. */}
      {provider && (
        <a class="provider" href={`${root}${PROVIDER_PATH}?${new URLSearchParams({ next })}`} target={target}>
          Sign in with {provider}
        </a>
      )}
      {takesKey && (
        <>
          <label for="key">{provider ? "Or with an API key" : "API key"}</label>
          <input
            id="key"
            name="key"
            type="password"
            autocomplete="current-password"
            required
            autofocus={!provider}
          />
          <input type="hidden" name="next" value={next} />
          <button type="submit" class={provider ? undefined : "primary"}>
            Sign in
          </button>
        </>
      )}
    </form>
  );
  return { title: "Sign in", status: 401, hasOwnBox: true, body };
}

export function signOutPage(root: string, kind: "key" | "person", name: string): Page {
  const body = (
    <form class="sign-in" method="post" action={root + SIGN_IN_PATH}>
      <h1>Signed in</h1>
      <p>{kind === "key" ? `This browser uses the key “${name}”.` : `You are signed in as ${name}.`}</p>
      <button type="submit" name="sign-out">
        Sign out
      </button>
    </form>
  );
  return { title: "Signed in", body };
}
