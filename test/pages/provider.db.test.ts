import type { RequestListener } from "node:http";
import { pino } from "pino";
import { expect, test } from "vitest";
import { createServer } from "../../src/server/server.js";
import { readHttp } from "../../src/settings/http.js";
import { COUNT, listen, serve } from "../server/serving.js";
import { describeInBrowser, openPage } from "../support/browser.js";
import { openGraph } from "../support/graph.js";
import { startProvider } from "../support/provider.js";
import { FULL, KIN } from "./site.js";

const graph = await openGraph();
await graph.load([FULL, ...KIN]);

let handler: RequestListener;
const url = `${await listen((request, response) => handler(request, response))}/errors`;
const env = {
  ...(await startProvider(url, {
    ana: { email: "ana@example.com", email_verified: true, groups: ["staff", "curators"] },
    bo: { email: "ana@example.com", email_verified: false, preferred_username: "bo", groups: ["staff"] },
    cy: { groups: ["staff"], repos: ["zeta/*"] },
    guest: { groups: [] },
  })),
  ERRGRAPH_OIDC_READ_CLAIM: "groups=staff",
  ERRGRAPH_OIDC_WRITE_CLAIM: "groups=curators",
  ERRGRAPH_OIDC_REPOS_CLAIM: "repos",
};

function restartWith(changes) {
  const settings = readHttp({ ...env, ...changes });
  handler = createServer({ ...graph, settings, logger: pino({ level: "silent" }) }).handlerAt("/errors");
}
restartWith({});

const ledger = `${url}/Acme/Billing/ledger-locked/`;

async function signInAs(account, options) {
  const { page, problems } = await openPage(options);
  await page.goto(ledger);
  await page.getByRole("link", { name: "Sign in with 127.0.0.1" }).click();
  await page.getByLabel("Account").fill(account);
  await page.getByLabel("Account").press("Enter");
  await page.waitForURL(`${url}/**`);
  return { page, problems };
}

describeInBrowser("a person with an account at the provider", () => {
  test("signs in, edits and signs out, with scripts off", async () => {
    const { page, problems } = await signInAs("ana", { javaScriptEnabled: false });
    expect(page.url()).toBe(ledger);
    await page.getByText("Edit the explanation and solutions").click();
    await page.getByLabel("What it means").fill("The month is being closed.\nWait for that.");
    await page.getByLabel("Solution 2").fill("");
    await page.getByLabel("Solution 3").fill("Ask accounting.");
    await page.getByRole("button", { name: "Save" }).click();

    await page.locator("#history").getByText("ana@example.com edited the").waitFor();
    expect(await page.locator("#solutions li").allInnerTexts()).toEqual([
      FULL.solutions[0],
      "Ask accounting.",
    ]);
    const { error } = await graph.ask(`{ error(id: "${FULL.id}") { documentation } }`);
    expect(error.documentation).toBe("The month is being closed.\nWait for that.");

    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByRole("link", { name: "Sign in with" }).waitFor();
    expect((await page.goto(ledger)).status()).toBe(401);
    expect(problems).toEqual([]);
  });

  test("gets the rights of their claims, and no name that the provider has not checked", async () => {
    const { page: bo } = await signInAs("bo");
    expect([await bo.locator(".account span").innerText(), await bo.locator("#improve").count()]).toEqual([
      "bo",
      0,
    ]);
    const { page: cy } = await signInAs("cy");
    expect(await cy.locator("#improve").innerText()).toContain("only the errors of zeta/*");
  });

  test.each([
    ["guest", "guest has no access"],
    ["nobody", "did not sign you in (access_denied)"],
  ])("is told why %s is turned away", async (account, reason) => {
    const { page } = await signInAs(account);
    expect(await page.getByRole("alert").innerText()).toContain(reason);
    expect((await page.goto(ledger)).status()).toBe(401);
  });

  test("keeps their note when the session ends while they write", async () => {
    const { page } = await signInAs("ana");
    await page.getByText("Add a note").click();
    await page.getByLabel("Note", { exact: true }).fill("Written at length.");
    restartWith({ ERRGRAPH_OIDC_SCOPES: "email profile" });
    await page.getByRole("button", { name: "Add the note" }).click();

    const [tab] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByRole("link", { name: "Sign in with" }).click(),
    ]);
    await tab.locator("#improve").waitFor();
    await page.reload();
    await page.locator("#team-notes").getByText("Written at length.").waitFor();
  });
});

test("an answer that this browser did not ask for signs nobody in", async () => {
  const left = await fetch(`${url}/-/sign-in/provider`, { redirect: "manual" });
  const state = new URL(left.headers.get("location")).searchParams.get("state");
  const cookie = left.headers.get("set-cookie").split(";")[0];
  for (const [query, headers] of [
    [`state=${state}`, {}],
    ["state=other", { cookie }],
    [`state=${state}`, { cookie }],
  ]) {
    const iss = encodeURIComponent(env.ERRGRAPH_OIDC_ISSUER);
    const back = await fetch(`${url}/-/sign-in/callback?code=made-up&iss=${iss}&${query}`, {
      headers,
      redirect: "manual",
    });
    expect([back.status, back.headers.get("set-cookie")]).toEqual([401, null]);
  }
});

test("a provider that is down is named in the log, and the server stays closed", async () => {
  const down = await listen((_, response) => response.writeHead(503).end());
  const server = await serve(graph, { ...env, ERRGRAPH_OIDC_ISSUER: down });
  expect(await (await server.get("/-/sign-in/provider")).text()).toContain(
    "Signing in with the provider failed",
  );
  expect(server.log.some(({ msg }) => msg === "unexpected error")).toBe(true);
  expect((await server.ask(COUNT)).status).toBe(401);
});
