import { sql } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { backUp } from "../../src/backup/back-up.js";
import { matchWord } from "../../src/search/query.js";
import { toWord } from "../../src/search/words.js";
import { reindex } from "../../src/store/indexes.js";
import { importInputs } from "../../src/sync/inputs.js";
import { expectExactStatistics } from "../support/counts.js";
import { mutationsOf } from "../support/curation.js";
import { scratchFolder } from "../support/database.js";
import { fileOf, openGraph } from "../support/graph.js";
import { importScan, scanOf } from "../support/projects.js";
import { anyRecord, idOf } from "../support/records.js";
import { datasetOf, writeDataset } from "../sync/site.js";

const graph = await openGraph();

const WORDS = "pool closed socket retry max quota MaxRetry max_retry_count poolSocket café 接".split(" ");
const anyWords = (minLength, maxLength) =>
  fc.array(fc.constantFrom(...WORDS), { minLength, maxLength, size: "max" });

/** The same ids for every seed, with other texts and fields. */
function recordsOf(seed, count = 240) {
  const texts = fc.sample(fc.tuple(anyRecord, anyWords(1, 4), anyWords(0, 12)), { seed, numRuns: count });
  return texts.map(([record, message, prose], index) => ({
    ...record,
    // So that the last one imported wins.
    analyzedAt: `2026-0${seed}-01`,
    contentChangedAt: null,
    id: idOf(index),
    repo: index % 8 === 0 ? "acme/small" : "acme/large",
    errorMessage: message.join(" "),
    documentation: prose.join(" "),
  }));
}

/** Words, phrases and exclusions, which Postgres alone then checks in every error's terms. */
const anyQuery = fc
  .tuple(anyWords(1, 3), fc.array(fc.tuple(anyWords(1, 3), fc.boolean()), { maxLength: 2 }))
  .map(([first, rest]) => [[first, false], ...rest])
  .map((clauses) => ({
    query: clauses.map(([words, isExcluded]) => `${isExcluded ? "-" : ""}"${words.join(" ")}"`).join(" "),
    tsquery: clauses
      .map(([texts, isExcluded]) => {
        const words = texts.map(toWord);
        const match = words.length > 1 ? words.map(({ whole }) => whole).join(" <-> ") : matchWord(words[0]);
        return `${isExcluded ? "!" : ""}(${match})`;
      })
      .join(" & "),
  }));

const storedCounts = () =>
  graph.session.rows(sql`
    select term, error_count as stored, (select count(*) from search_documents where terms @@ term::tsquery) as actual
    from common_terms`);

async function expectExactCounts() {
  const counts = await storedCounts();
  expect(counts.map(({ term }) => term)).toContain("pool");
  expect(counts.map(({ stored }) => stored)).toEqual(counts.map(({ actual }) => actual));
}

it("finds and counts what a plain query does", async () => {
  await graph.load(recordsOf(1));
  await fc.assert(
    fc.asyncProperty(anyQuery, async ({ query, tsquery }) => {
      const plain = await graph.session.rows(
        sql`select error_id as id from search_documents where ts_match_vq(terms, ${tsquery}::tsquery)`,
      );
      const { search } = await graph.ask(
        `query($query: String!) {
          search(query: $query, first: 100) { totalCount nodes { id } facet(by: REPO) { count } }
        }`,
        { query },
      );
      expect(search.totalCount).toBe(plain.length);
      expect(search.facet.reduce((sum, { count }) => sum + count, 0)).toBe(plain.length);
      expect(search.nodes).toHaveLength(Math.min(plain.length, 100));
      expect(plain).toEqual(expect.arrayContaining(search.nodes));
    }),
    { numRuns: 150 },
  );
});

it("rules out most errors that lack a phrase without reading their terms", async () => {
  await graph.session.rows(sql`update search_documents set terms = 'zinc:1 zone:2'`);
  const { search } = await graph.ask(`{ search(query: "\\"zinc zone\\"") { totalCount } }`);
  await reindex(graph.session);
  expect(search.totalCount).toBeLessThan(24);
});

describe("totalCount and statistics stay exact", () => {
  const { assignFamily, editError, mergeFamilies, removeError, removeRepo, resetError } = mutationsOf(graph);
  const scan = (messages) => importScan(graph.session, scanOf(messages), {});
  function mirror(count) {
    const records = recordsOf(5, count).map(({ id, ...record }, at) => ({
      ...record,
      id: idOf(1000 + at),
      repo: "acme/mirrored",
    }));
    const folder = writeDataset(datasetOf(`v${100 - count}`, { "acme/mirrored": records }));
    return importInputs(graph.session, [folder], { prune: true });
  }
  async function restoreRemoved() {
    const { path } = await backUp(graph.session, scratchFolder());
    await removeRepo({ name: "acme/mirrored" });
    return importInputs(graph.session, [path], {});
  }
  const patch = { documentation: "Nothing more.", tags: ["edited"], solutions: ["Empty the pool."] };
  const done = { problems: [] };

  it.each([
    ["an import", () => graph.load(recordsOf(2, 300)), { added: 60 }],
    ["an import of newer records", () => graph.load(recordsOf(3, 50)), { added: 0, rejected: 0 }],
    [
      "a replacement",
      () => importInputs(graph.session, [fileOf(recordsOf(4, 280))], { replace: true }),
      { removed: 20 },
    ],
    ["a sync", () => mirror(30), { added: 30 }],
    ["a prune", () => mirror(20), { removed: 10 }],
    ["a scan", () => scan(["The pool is dry", "The socket is closed"]), { added: 2 }],
    ["a second scan", () => scan(["No quota is left for today"]), { added: 1, removed: 2 }],
    ["an edit", () => editError({ error: idOf(1), patch }), done],
    ["a reset", () => resetError({ error: idOf(1) }), done],
    ["a move to a family", () => assignFamily({ error: idOf(2), family: "moved" }), done],
    ["a merge of families", () => mergeFamilies({ from: ["moved"], into: "timeout" }), done],
    ["removeError", () => removeError({ error: idOf(3) }), { removed: 1 }],
    ["removeRepo", () => removeRepo({ name: "acme/small" }), { removed: 35 }],
    ["a restore", restoreRemoved, { added: 20 }],
    ["a reindex", async () => ({ count: await reindex(graph.session) }), { count: 265 }],
  ])("after %s", async (_, write, outcome) => {
    expect(await write()).toMatchObject(outcome);
    await expectExactCounts();
    await expectExactStatistics(graph.ask);
  });
});

it("takes a stored count only for its term alone, with no filter", async () => {
  await graph.session.rows(sql`update common_terms set error_count = 9999`);
  const counts = await graph.ask(`{
    alone: search(query: "the pools") { totalCount }
    filtered: search(query: "pool", filter: { repos: ["acme/large"] }) { totalCount }
    twice: search(query: "\\"pool pool\\"") { totalCount }
    excluding: search(query: "pool -max-quota") { totalCount }
  }`);
  expect(Object.keys(counts).filter((name) => counts[name].totalCount === 9999)).toEqual(["alone"]);
});

it("forgets a term that is no longer common", async () => {
  await graph.load(
    recordsOf(6, 300).map((record) => ({ ...record, errorMessage: "Zinc", documentation: null })),
  );
  const terms = (await storedCounts()).map(({ term }) => term);
  expect([terms.includes("zinc"), terms.includes("pool")]).toEqual([true, false]);
});
