import { describe, expect, test } from "vitest";
import { clientOf } from "../server/serving.js";
import { newDatabase } from "../support/database.js";
import { serveExample } from "./example.js";

const LOG_LINE = "AxiosError: Request failed with status code 404";

describe.each(["express", "fastify"])("errgraph inside %s", async (example) => {
  const app = await serveExample(example, (await newDatabase({ migrated: false })).env);
  const { ask } = clientOf(app.url.replace(/\/$/, ""));

  test("serves the API under the mount path, with links that lead to its pages", async () => {
    const { data } = await ask('{ repo(name: "axios/axios") { url } }');
    const page = new URL(data.repo.url, app.url);
    expect(page.pathname).toBe("/errors/axios/axios/");
    expect(await (await fetch(page)).text()).toContain("Request failed with status code");
  });

  test.each(["/errors", "/errors/"])("serves %s with a style sheet that loads", async (path) => {
    const page = await fetch(new URL(path, app.url));
    expect(page.status).toBe(200);
    const html = await page.text();
    const styles = await fetch(new URL(/href="([^"]+\.css[^"]*)"/.exec(html)[1], app.url));
    expect([styles.status, styles.headers.get("content-type")]).toEqual([
      200,
      expect.stringContaining("text/css"),
    ]);
  });

  test("takes a body that is larger than the framework's own limit", async () => {
    const lines = 25_000;
    const { data } = await ask({
      query: "query ($text: String!) { triage(text: $text) { entryCount } }",
      variables: { text: `${LOG_LINE}\n`.repeat(lines) },
    });
    expect(data.triage.entryCount).toBe(lines);
  });

  test("leaves other paths to the app", async () => {
    expect((await fetch(new URL("/graphql?query={__typename}", app.url))).status).toBe(404);
  });

  test("answers the app's own route in process", async () => {
    const explain = (query) => fetch(new URL(`/explain?${new URLSearchParams(query)}`, app.url));
    expect(await (await explain({ text: LOG_LINE })).json()).toMatchObject({
      errorMessage: "Request failed with status code ${response.status}",
    });
    expect(await (await explain({ text: "all is well" })).json()).toBeNull();
    expect((await explain({})).status).toBe(400);
  });

  test("close() leaves nothing that keeps the process alive", async () => {
    expect(await app.stop()).toBe(0);
  });
});
