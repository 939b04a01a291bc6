import { expect, test, vi } from "vitest";
import { clientOf } from "../server/serving.js";
import { newDatabase } from "../support/database.js";
import { serveExample } from "./example.js";

const TRACE = "0af7651916cd43dd8448eb211c80319c";

const app = await serveExample("opentelemetry", (await newDatabase()).env);
const { ask, get } = clientOf(app.url.replace(/\/$/, ""));

const spanWith = (text) =>
  vi.waitUntil(
    () =>
      app
        .output()
        .split(/^{$/m)
        .find((span) => span.includes(text)),
    { timeout: 60_000 },
  );

test("an operation is a span in its caller's trace, also when the cache answers it", async () => {
  await ask("query Count { dataset { errorCount } }");
  await ask("query Count { dataset { errorCount } }", { traceparent: `00-${TRACE}-b7ad6b7169203331-01` });
  expect(await spanWith(`traceId: '${TRACE}'`)).toContain("name: 'query.Count'");
});

test("a page's operation is a span", async () => {
  await get("/-/repos/");
  expect(await spanWith("repos(")).toContain("'graphql.execute.operationType': 'query'");
});

test("a failed operation marks its span", async () => {
  await ask("query TooMany { errors(first: 101) { nodes { id } } }");
  expect(await spanWith("name: 'query.TooMany'")).toContain("status: { code: 2 }");
});
