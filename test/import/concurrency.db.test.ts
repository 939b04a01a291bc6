import { expect, test } from "vitest";
import { toEntry } from "../../src/formats/to-entry.js";
import { importSources } from "../../src/import/run.js";
import { UserFault } from "../../src/record/faults.js";
import { writeGraph } from "../../src/store/write-graph.js";
import { onPostgres } from "../support/database.js";
import { openGraph } from "../support/graph.js";
import { sampleRecords } from "../support/records.js";

const graph = await openGraph();

const COUNTS = `{
  dataset { errorCount }
  repos { nodes { name errorCount } }
  tags { nodes { name errorCount repoCount } }
  families { nodes { slug errorCount repoCount } }
}`;

const sourceOf = (records) => ({
  name: "a file",
  size: null,
  read: () => records.map((record, index) => toEntry(record, { index })),
});

test.runIf(onPostgres)(
  "readers get answers during an import, and see its file whole or not at all",
  async () => {
    await graph.empty();
    await graph.load([{ repo: "acme/web", errorMessage: "there before" }]);
    const view = () => graph.ask("{ dataset { errorCount } errors { totalCount } imports { totalCount } }");
    const before = await view();

    // The file pauses after its first batch has been stored, and is then cut or read to its end.
    for (const isCut of [true, false]) {
      const entries = sourceOf(sampleRecords(2_001)).read();
      let onProgress: () => void;
      const stored = new Promise<void>((resolve) => {
        onProgress = resolve;
      });
      async function* read() {
        yield* entries.slice(0, 2_000);
        await stored;
        expect(await view()).toEqual(before);
        if (isCut) throw new UserFault("it is cut");
        yield* entries.slice(2_000);
      }
      await importSources(graph.session, [{ name: "a file", size: null, read }], { onProgress });
      expect((await view()).errors.totalCount).toBe(isCut ? 1 : 2_002);
    }
  },
);

test.runIf(onPostgres)(
  "readers get answers while more writers wait than the pool has connections",
  async () => {
    const writers = await writeGraph(graph.session, async () => {
      const waiting = Array.from({ length: 30 }, () => writeGraph(graph.session, async () => "written"));
      expect(await graph.ask("{ errors(first: 0) { nodes { id } } }")).toEqual({ errors: { nodes: [] } });
      return waiting;
    });
    expect(await Promise.all(writers)).toEqual(Array(30).fill("written"));
  },
);

test("imports that overlap in opposite orders count each error once, in the graph and in the history", async () => {
  const records = sampleRecords(120);
  const files = [0, 20, 40, 60, 80].map((start) => sourceOf(records.slice(start, start + 40)));
  await graph.empty();
  await graph.load(records);
  const clean = await graph.ask(COUNTS);

  await graph.empty();
  const reports = await Promise.all(
    [files, files.toReversed(), files].map((sources) => importSources(graph.session, sources)),
  );
  expect(reports.reduce((sum, { added }) => sum + added, 0)).toBe(120);
  expect(await graph.ask(COUNTS)).toEqual(clean);

  const { imports } = await graph.ask(
    "{ imports { nodes { number changes(first: 100) { nodes { errorId } } } } }",
  );
  const oldestFirst = imports.nodes.toReversed();
  expect(oldestFirst.map(({ number }) => number)).toEqual(oldestFirst.map((_, index) => index + 1));
  const ids = oldestFirst.flatMap(({ changes }) => changes.nodes.map(({ errorId }) => errorId));
  expect(ids.sort()).toEqual(records.map(({ id }) => id));
});
