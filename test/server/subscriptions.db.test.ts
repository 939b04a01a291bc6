import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { MAX_SUBSCRIPTIONS_OF_A_CLIENT } from "../../src/server/plugins/subscriptions.js";
import { openGraph } from "../support/graph.js";
import { bearer, KEYS, READER, serve, subscribe, WRITER } from "./serving.js";

const graph = await openGraph();
const server = await serve(graph, KEYS);

let lastRecord = 0;
const importRecords = (count) =>
  graph.load(
    Array.from({ length: count }, () => ({ repo: "acme/shop", errorMessage: `no ${++lastRecord}` })),
  );
const follow = (field, secret = READER) => subscribe(server, `subscription { ${field} }`, bearer(secret));

test("a subscriber hears of each later import, in order, and can resume where it left", async () => {
  await importRecords(9);
  const stream = await follow("imported { number added changes { totalCount } }");
  await importRecords(1);
  await importRecords(2);
  const [first, second] = [await stream.next(), await stream.next()].map(({ data }) => data.imported);
  expect([first, second]).toMatchObject([
    { added: 1, changes: { totalCount: 1 } },
    { added: 2, changes: { totalCount: 2 } },
  ]);
  stream.close();

  await importRecords(3);
  const resumed = await follow(`imported(since: ${second.number}) { added }`);
  expect((await resumed.next()).data.imported.added).toBe(3);
  resumed.close();
});

test("it takes a key, and the limits of a query", async () => {
  expect((await follow("imported { number }", "not-a-key-of-this-server")).response.status).toBe(401);
  const dear = "changes(first: 100) { nodes { error { related(first: 100) { nodes { markdown } } } } }";
  const refused = await follow(`imported { ${dear} }`);
  expect((await refused.next()).errors[0].extensions.code).toBe("COST_TOO_HIGH");
});

test("one client's subscriptions are limited, until it closes one", async () => {
  const open = () => follow("imported { number }", WRITER);
  const streams = await Promise.all(Array.from({ length: MAX_SUBSCRIPTIONS_OF_A_CLIENT }, open));
  const refused = await open();
  expect([refused.response.status, refused.response.headers.get("retry-after")]).toEqual([429, "60"]);
  expect((await refused.next()).errors[0].extensions).toMatchObject({
    code: "TOO_MANY_SUBSCRIBERS",
    limit: MAX_SUBSCRIPTIONS_OF_A_CLIENT,
  });
  const ofAnother = await follow("imported { number }");
  expect(ofAnother.response.status).toBe(200);

  streams.pop().close();
  const again = await vi.waitUntil(async () => open().then((stream) => stream.response.ok && stream), 60_000);
  for (const stream of [...streams, ofAnother, again]) stream.close();
});

test("a server that stops listening ends its subscriptions, so that it can exit", async () => {
  const sockets = [];
  const own = await serve(graph, {}, (handlerAt) => (request, response) => {
    sockets.push(request.socket);
    handlerAt("")(request, response);
  });
  const stream = await subscribe(own, "subscription { imported { number } }", { connection: "close" });
  const closed = once(sockets[0].server.close(), "close");
  expect(await stream.next()).toBeUndefined();
  await closed;
});

test("without a stream to answer on, the caller is told what to do", async () => {
  const query = "subscription { imported { number } }";
  expect((await graph.execute(query)).errors[0].message).toMatch(/needs HTTP/);
  const { status, errors } = await server.ask(query, { ...bearer(READER), accept: "application/json" });
  expect([status, errors[0].message]).toEqual([406, expect.stringContaining("text/event-stream")]);
});
