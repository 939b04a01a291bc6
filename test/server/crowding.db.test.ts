// What keeps one client's large requests from hurting the server. How well it does so is measured in bench/.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { MAX_ANSWER_BYTES } from "../../src/server/plugins/answer-size.js";
import { openGraph } from "../support/graph.js";
import { bearer, gate, KEYS, READER, serve, WRITER } from "./serving.js";

const LARGE = {
  id: "00000000000000aa",
  repo: "acme/large",
  errorMessage: "boom",
  sourceCode: "x".repeat(100_000),
};
const small = Array.from({ length: 600 }, (_, n) => ({
  repo: `acme/lib-${n % 12}`,
  errorMessage: `failure ${n}`,
  documentation: `about ${n}`,
}));

const graph = await openGraph();
await graph.load([LARGE, ...small]);

test("an answer may be large, but not past its limit", async () => {
  const server = await serve(graph);
  const ask = (copies) =>
    server.ask(
      {
        query: "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on ErrorRecord { sourceCode } } }",
        variables: { ids: Array(copies).fill(LARGE.id) },
      },
      { "accept-encoding": "identity" },
    );
  expect(await ask(700)).toMatchObject({
    status: 400,
    errors: [{ extensions: { code: "ANSWER_TOO_LARGE", limit: MAX_ANSWER_BYTES } }],
  });
  expect((await ask(100)).data.nodes).toHaveLength(100);
});

test("a long list is resolved in slices, and is the same as if it were not", async () => {
  const query = "{ repos { nodes { errors(first: 100) { nodes { id documentation } } } } }";
  const readsOfProse = async (ask) => {
    graph.statements.length = 0;
    const data = await ask();
    return [data, graph.statements.filter((text) => text.includes("error_details")).length];
  };
  const server = await serve(graph);
  const [whole, atOnce] = await readsOfProse(() => graph.ask(query));
  const [sliced, inSlices] = await readsOfProse(async () => (await server.ask(query)).data);
  expect(sliced).toEqual(whole);
  expect([atOnce, inSlices > 2]).toEqual([1, true]);
});

test("an operation holds a quarter of the connections and a client half, and others are answered meanwhile", async () => {
  const { opened, open } = gate();
  let held = 0;
  let isHolding = true;
  const hold = async (run) => {
    if (isHolding) {
      held++;
      await opened;
    }
    return run();
  };
  const openView = async (signal) => {
    const view = await graph.openView(signal);
    return { ...view, session: view.session.through(hold) };
  };
  const server = await serve({ openView, connections: 8 }, KEYS);
  const search = (n) => `a${n}: errors(filter: { messageContains: "failure ${n}" }) { totalCount }`;
  const scan = (name, secret) =>
    server.ask(`query ${name} { ${[1, 2, 3, 4, 5].map(search)} }`, bearer(secret));
  async function expectHeld(count) {
    await vi.waitUntil(() => held >= count, 60_000);
    await sleep(200);
    expect(held).toBe(count);
  }

  const scans = [scan("A", WRITER)];
  await expectHeld(2);
  scans.push(scan("B", WRITER), scan("C", WRITER));
  await expectHeld(4);
  isHolding = false;
  expect((await scan("D", READER)).data.a1.totalCount).toBe(111);
  open();
  expect((await Promise.all(scans)).map(({ data }) => data.a5.totalCount)).toEqual([111, 111, 111]);
});
