import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { deleteErrors } from "../../src/store/error-rows.js";
import { newHistoryEntry, noteInserted, storeHistoryEntry } from "../../src/store/history.js";
import { writeGraph } from "../../src/store/write-graph.js";
import { openGraph } from "../support/graph.js";

const graph = await openGraph();
beforeEach(graph.empty);

const idOf = (n) => n.toString(16).padStart(16, "0");
const record = (n, fields = {}) => ({ id: idOf(n), repo: "acme/api", errorMessage: `fault ${n}`, ...fields });

async function history(since = null) {
  const { imports } = await graph.ask(
    `query ($since: Int) { imports(since: $since) { nodes {
      number source datasetVersion added updated unchanged removed rejected
      changes { totalCount nodes { kind errorId error { errorMessage } } } } } }`,
    { since },
  );
  return imports.nodes;
}

function storeEntry(size, limits?) {
  const entry = newHistoryEntry();
  for (let n = 0; n < size; n++) noteInserted(entry, idOf(n));
  return storeHistoryEntry(graph.session, entry, limits);
}

test("lists what each file changed, newest first", async () => {
  await graph.load([record(1), record(2)]);
  const changed = { record: record(2, { errorMessage: "reworded" }), datasetVersion: "2026-03-01" };
  await graph.load([record(1), changed, record(3), record(4, { httpStatus: 7 })]);

  const [second, first] = await history();
  expect(first).toMatchObject({ number: 1, added: 2, datasetVersion: null });
  expect(second).toEqual({
    number: 2,
    source: expect.stringMatching(/input\.json$/),
    datasetVersion: "2026-03-01",
    ...{ added: 1, updated: 1, unchanged: 1, removed: 0, rejected: 1 },
    changes: {
      totalCount: 2,
      nodes: [
        { kind: "ADDED", errorId: idOf(3), error: { errorMessage: "fault 3" } },
        { kind: "UPDATED", errorId: idOf(2), error: { errorMessage: "reworded" } },
      ],
    },
  });
  expect(await history(1)).toEqual([second]);
});

test("keeps nothing of a repeat, a dry run or a file that failed", async () => {
  await graph.load([record(1)]);
  await graph.load([record(1)]);
  await graph.load([record(2)], { dryRun: true });
  await graph.load(JSON.stringify([record(3), record(4)]).slice(0, -5));
  await graph.load([record(5)]);
  expect((await history()).map(({ number, added }) => [number, added])).toEqual([
    [2, 1],
    [1, 1],
  ]);
});

test("notes a removal, whoever makes it", async () => {
  await graph.load([record(1)]);
  await writeGraph(graph.session, async (write) => {
    const rows = await write.tx.rows<{ key: number }>(sql`select key from errors`);
    await deleteErrors(write, rows);
  });
  expect((await history())[0].changes.nodes).toEqual([{ kind: "REMOVED", errorId: idOf(1), error: null }]);
});

test("an error that one file adds and then replaces is added, once", async () => {
  const between = Array.from({ length: 2_000 }, () => record(2));
  await graph.load([record(1), ...between, record(1, { errorMessage: "reworded" })]);
  expect((await history())[0]).toMatchObject({ added: 2, updated: 0, changes: { totalCount: 2 } });
});

test.each([100, 73])("pages of %i run through the chunks without a gap", async (first) => {
  await storeEntry(2_000);
  const ids = [];
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage; ) {
    const { imports } = await graph.ask(
      `query ($first: Int, $after: String) { imports { nodes {
        changes(first: $first, after: $after) { nodes { errorId } pageInfo { hasNextPage endCursor } } } } }`,
      { first, after: page.endCursor },
    );
    const { nodes, pageInfo } = imports.nodes[0].changes;
    ids.push(...nodes.map((node) => node.errorId));
    page = pageInfo;
  }
  expect(ids).toEqual(Array.from({ length: 2_000 }, (_, n) => idOf(n)));
});

test("drops the oldest past either limit, and never the newest", async () => {
  const limits = { imports: 3, changes: 10 };
  const numbers = async () => (await history()).map(({ number }) => number);
  for (let count = 0; count < 5; count++) await storeEntry(1, limits);
  expect(await numbers()).toEqual([5, 4, 3]);
  await storeEntry(50, limits);
  expect(await numbers()).toEqual([6]);
  expect(await graph.session.rows(sql`select import_number from import_changes`)).toHaveLength(1);
});
