import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { vi } from "vitest";
import { listen } from "../server/serving.js";

const CLIENT = { client_id: "errgraph", client_secret: "a-secret_of.the~client" };

/** A real OpenID Connect provider on loopback, whose only page asks for the name of one of `accounts`. */
export async function startProvider(siteUrl, accounts) {
  let provider: Provider;
  const issuer = await listen(async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    if (request.method === "GET") {
      response.setHeader("content-type", "text/html");
      return response.end('<form method="post"><input name="account" aria-label="Account"></form>');
    }
    const accountId = new URLSearchParams(await text(request)).get("account");
    if (!(accountId in accounts))
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid email profile");
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  // It warns that its store and keys are only fit for development.
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  provider = new Provider(issuer, {
    clients: [
      {
        ...CLIENT,
        redirect_uris: [`${siteUrl}/-/sign-in/callback`],
        token_endpoint_auth_method: "client_secret_post",
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["preferred_username", "groups", "repos"] },
    cookies: { keys: ["a key for the provider's cookies"] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  });
  warn.mockRestore();
  return {
    ERRGRAPH_OIDC_ISSUER: issuer,
    ERRGRAPH_OIDC_CLIENT_ID: CLIENT.client_id,
    ERRGRAPH_OIDC_CLIENT_SECRET: CLIENT.client_secret,
  };
}
