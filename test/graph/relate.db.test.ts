import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { reasonsIn } from "../../src/graph/reasons.js";
import { countRelations } from "../../src/graph/related.js";
import { refileErrors } from "../../src/store/family-membership.js";
import { rebuildEdges, settleIndexes } from "../../src/store/indexes.js";
import { storePageFacts } from "../../src/store/store-page.js";
import { writeGraph } from "../../src/store/write-graph.js";
import { openGraph } from "../support/graph.js";
import { bystanders, idOf, numbered, relatedTo, smallGraphs, storedEdges } from "./sample.js";

const graph = await openGraph();
beforeEach(() => graph.empty());

const targetsOf = async (number, args) =>
  (await relatedTo(graph, idOf(number), args)).map((edge) => Number.parseInt(edge.id, 16));

/** Stores the records, and stops where a killed import would: with their relating still to do. */
async function loadWithoutRelating(records) {
  const onProgress = ({ phase }) => {
    if (phase === "finishing") throw new Error("killed");
  };
  await expect(graph.load(records, { onProgress })).rejects.toThrow("killed");
}

async function expectTrueEdges(records) {
  const byId = new Map(records.map((record) => [record.id, record]));
  const same = (field) => (a, b) => Boolean(a[field]) && a[field] === b[field];
  const holds = {
    SAME_MESSAGE: same("errorMessage"),
    SIMILAR_MESSAGE: (a, b) => a.errorMessage.split(" ").some((word) => b.errorMessage.includes(word)),
    SAME_CODE: same("errorCode"),
    SAME_FILE: (a, b) => same("filePath")(a, b) && a.repo === b.repo,
    SAME_FAMILY: same("backgroundTag"),
    SHARED_TAGS: (a, b) => a.tags.some((tag) => b.tags.includes(tag)),
  };
  const edges = await storedEdges(graph.session);
  for (const { source, target, sameRepo, why } of edges) {
    const [a, b] = [byId.get(source), byId.get(target)];
    expect([a !== b, why > 0, a.repo === b.repo]).toEqual([true, true, sameRepo]);
    expect(reasonsIn(why).filter((reason) => !holds[reason](a, b))).toEqual([]);
  }
  expect(new Set(edges.map((edge) => edge.source + edge.target)).size).toBe(edges.length);
  expect(await countRelations(graph.session)).toBe(edges.length);
}

function forGraphs(arbitraries, check) {
  const property = fc.asyncProperty(...arbitraries, check).beforeEach(() => graph.empty());
  return fc.assert(property, { numRuns: 6 });
}

test("a rebuild gives the same edges, whatever order the errors came in", () =>
  forGraphs([smallGraphs], async (records) => {
    await graph.load(records);
    const edges = await storedEdges(graph.session);
    await graph.empty();
    await graph.load(records.slice(3).reverse());
    await graph.load(records.slice(0, 3));
    expect(await rebuildEdges(graph.session)).toBe(edges.length);
    expect(await storedEdges(graph.session)).toEqual(edges);
  }));

test("reasons and the count are true in the middle of an update, and it resumes to the same edges", () =>
  forGraphs([smallGraphs, smallGraphs], async (records, others) => {
    const [base, changes] = [[...records, ...bystanders(200)], others.slice(0, 3)];
    await graph.load(base);
    await graph.load(changes);
    await expectTrueEdges([...base, ...changes]);
    const edges = await storedEdges(graph.session);

    await graph.empty();
    await graph.load(base.toReversed());
    await loadWithoutRelating(changes.slice(0, 2));
    await expectTrueEdges([...base, ...changes.slice(0, 2)]);
    await graph.load(changes);
    expect(await storedEdges(graph.session)).toEqual(edges);
  }));

describe("in a larger graph", () => {
  const errorMessage = "replica lost its lease on %s";
  beforeEach(() =>
    graph.load([
      ...numbered([{ errorMessage }, { errorMessage: "apples", backgroundTag: "fruit" }]),
      ...numbered([{ repo: "b/b", errorMessage: "oranges", backgroundTag: "fruit" }], 3),
      ...bystanders(100),
    ]),
  );

  test("newcomers get edges, their neighbours learn of them, and no other list is written", async () => {
    const versions = () =>
      graph.session.rows(sql`
        select xmin::text from relations where error_key = (select key from errors where id = ${idOf(3)})`);
    const before = await versions();
    await graph.load(numbered([{ errorMessage }, { repo: "new/lib", errorMessage }], 4));
    expect([await targetsOf(1), await targetsOf(4), await targetsOf(5)]).toEqual([
      [4, 5],
      [1, 5],
      [1, 4],
    ]);
    expect([before.length, await versions()]).toEqual([1, before]);
  });

  test("an error that loses an edge takes the next best", async () => {
    await graph.load(
      numbered(
        ["c/c", "d/d", "e/e"].map((repo) => ({ repo, errorMessage })),
        4,
      ),
    );
    expect(await targetsOf(1)).toEqual([4, 5]);
    await graph.load(numbered([{ repo: "c/c", errorMessage: "something else" }], 4));
    expect(await targetsOf(1)).toEqual([5, 6]);
  });

  test("a change of family removes the old family's edges at once, and then brings the new one's", async () => {
    await writeGraph(graph.session, async (write) => {
      await write.tx.rows(
        sql`insert into family_overrides values (${idOf(2)}, 'lease'), (${idOf(1)}, 'lease')`,
      );
      await refileErrors(write, sql`true`);
    });
    expect(await storedEdges(graph.session)).toEqual([]);
    await settleIndexes(graph.session);
    expect([await targetsOf(2), await targetsOf(3)]).toEqual([[1], []]);
  });

  const long = "The logging stream ended before the client had closed it, so entries may be lost";
  const titled = numbered(
    [
      ...["a", "b", "c"].map((name) => ({ errorMessage: "chunk  send failed", filePath: name })),
      { errorMessage: long },
      { errorMessage: "known by its code", errorCode: "E_CHUNK" },
      { errorMessage: long, repo: "b/b" },
    ],
    4,
  );
  async function savePage() {
    const relatedTitles = [
      "chunk send failed",
      long.slice(0, 60).trim(),
      "chunk send failed",
      "E_CHUNK",
      "absent",
    ];
    const page = { errorId: idOf(1), repoName: "acme/api", analyzedAt: null, relatedTitles };
    await writeGraph(graph.session, (write) => storePageFacts(write, page));
    await settleIndexes(graph.session);
  }

  test.each([
    ["page", [savePage, () => graph.load(titled)]],
    ["errors", [() => graph.load(titled), savePage]],
  ])("a page's titles each name one error of its repo, with the %s first", async (_, steps) => {
    for (const step of steps) await step();
    expect((await targetsOf(1, "reasons: [LISTED]")).sort()).toEqual([4, 5, 7, 8]);
  });
});
