// Signing people in through an OpenID Connect provider, and the sessions that they get.
import { hash } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import * as oidc from "openid-client";
import type { Caller } from "../../schema/context.js";
import type { OidcSettings } from "../../settings/access.js";
import { meets, rightsOf } from "./claims.js";
import { SESSION_SECONDS } from "./keys.js";

const PROVIDER_TIMEOUT_SECONDS = 10;
/** A browser drops a cookie of over 4,096 bytes without a word. */
const MAX_SESSION_BYTES = 4_000;

/** What the browser keeps while it is at the provider. */
export type Attempt = Record<"state" | "nonce" | "verifier", string>;

export interface Provider {
  /** Gives the provider's page for the browser to go to. */
  begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }>;
  /** Takes the address that the browser came back to. `problem` is for the person to read. */
  finish(url: URL, attempt: Attempt): Promise<{ name: string; session: string } | { problem: string }>;
}

/** It follows from the settings, so every server has it, and a change of who may do what ends all sessions. */
function sessionKey(settings: OidcSettings): Buffer {
  return hash("sha256", JSON.stringify(settings), "buffer");
}

export async function findPerson(
  settings: OidcSettings,
  session: string,
): Promise<{ caller: Caller; validUntil: number } | undefined> {
  const verified = await jwtVerify<{ caller: Caller }>(session, sessionKey(settings)).catch(() => undefined);
  return verified && { caller: verified.payload.caller, validUntil: Number(verified.payload.exp) * 1000 };
}

/** An address that the provider has not checked could be anyone's. */
function nameOf({ email, email_verified, preferred_username, sub }: Record<string, unknown>): string {
  const names = [String(email_verified) === "false" ? undefined : email, preferred_username, sub];
  return String(names.find((name) => typeof name === "string" && name !== ""));
}

function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<oidc.Configuration> {
  const authenticate: oidc.ClientAuth = (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    (takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...request);
  };
  // The settings allow plain HTTP on loopback only.
  const execute = issuer.startsWith("http:") ? [oidc.allowInsecureRequests] : [];
  return oidc.discovery(new URL(issuer), clientId, undefined, authenticate, {
    execute,
    timeout: PROVIDER_TIMEOUT_SECONDS,
  });
}

/** The provider is first asked when somebody signs in, so the server starts, and keys work, while it is down. */
export function createProvider(settings: OidcSettings): Provider {
  let discovered: oidc.Configuration | undefined;
  const configuration = async (): Promise<oidc.Configuration> => (discovered ??= await discover(settings));

  async function claimsOf(url: URL, { state, nonce, verifier }: Attempt): Promise<Record<string, unknown>> {
    const config = await configuration();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(config, url, checks);
    const signed = tokens.claims();
    if (!signed) throw new Error("The provider sent no ID token.");
    // Some providers put groups and the address into the ID token, and others give them only when asked.
    const asked =
      config.serverMetadata().userinfo_endpoint &&
      (await oidc.fetchUserInfo(config, tokens.access_token, signed.sub));
    return { ...asked, ...signed };
  }

  return {
    async begin(redirectUri): ReturnType<Provider["begin"]> {
      const attempt = {
        state: oidc.randomState(),
        nonce: oidc.randomNonce(),
        verifier: oidc.randomPKCECodeVerifier(),
      };
      const url = oidc.buildAuthorizationUrl(await configuration(), {
        redirect_uri: redirectUri,
        scope: settings.scope,
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
        code_challenge_method: "S256",
      });
      return { url: url.href, attempt };
    },
    async finish(url, attempt): ReturnType<Provider["finish"]> {
      const refusal = url.searchParams.get("error");
      if (refusal) return { problem: `The provider did not sign you in (${refusal}).` };
      const claims = await claimsOf(url, attempt);
      const caller = { name: nameOf(claims), ...rightsOf(claims, settings) };
      if (settings.readClaim && !meets(claims, settings.readClaim))
        return { problem: `${caller.name} has no access to this catalogue. Ask whoever runs it.` };
      const session = await new SignJWT({ caller })
        .setProtectedHeader({ alg: "HS256" })
        .setExpirationTime(`${SESSION_SECONDS}s`)
        .sign(sessionKey(settings));
      if (session.length <= MAX_SESSION_BYTES) return { name: caller.name, session };
      return { problem: "Your account lists too many repos for a sign-in. Have them given as owner/*." };
    },
  };
}
