import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { anyFilter, selects } from "../support/filters.js";
import { openGraph } from "../support/graph.js";
import { idOf, sampleRecords } from "../support/records.js";

const graph = await openGraph();
const filler = (count) => Array.from({ length: count }, (_, index) => `filler${index}`).join(" ");

async function search(query, rest = {}) {
  const data = await graph.ask(
    `query($query: String!, $filter: ErrorFilter, $first: Int, $after: String) {
      search(query: $query, filter: $filter, first: $first, after: $after) {
        totalCount corrections { typed searched } pageInfo { hasNextPage endCursor }
        edges { score node { id slug } snippet { text matched } }
      }
    }`,
    { query, ...rest },
  );
  return data.search;
}

const found = async (query) => (await search(query)).edges.map(({ node }) => node.slug);

describe("search", () => {
  const records = Object.entries({
    short: { errorMessage: "Pool is closed" },
    apart: { errorMessage: "Closed the pool" },
    long: { errorMessage: "Cannot lend a socket to %s since its pool was closed by the owner" },
    tagged: { errorMessage: "No capacity", tags: ["pool"] },
    topic: { errorMessage: "No workers", documentation: "A pool grows. The pool shrinks. Pools end." },
    aside: {
      errorMessage: "No room",
      solutions: ["Widen the pool", `Is ${filler(99)} <b>quota</b> ${filler(99)}`],
    },
    named: { errorMessage: "Gave up", errorClass: "org.acme.MaxRetryError", errorCode: "E_BIG_QUOTA" },
    warehouse: {
      errorMessage: "BigQueryIO lost a café, exit -1 with --force",
      filePath: "io/sink_writer.go",
    },
    japanese: { errorMessage: "接続に失敗しました" },
    lapsed: { errorMessage: "Each key has an expiry", errorCode: "ENFILE", errorClass: "NotFound" },
    known: { errorMessage: "No experience" },
    form: { errorMessage: "Bad form field" },
    foam: { errorMessage: "Foam in the tank" },
  }).map(([slug, fields], index) => ({ id: idOf(index), repo: "acme/lake", slug, ...fields }));

  beforeAll(() => graph.load(records));

  it("ranks the message over labels, labels over a topic of the prose, and that over a mention", async () => {
    const slugs = await found("pool");
    expect(slugs.slice(0, 2).sort()).toEqual(["apart", "short"]);
    expect(slugs.slice(2)).toEqual(["long", "tagged", "topic", "aside"]);
  });

  it("scores an error above a half only if its message or code has every word", async () => {
    const above = async (query) =>
      (await search(query)).edges.filter(({ score }) => score > 0.5).map(({ node }) => node.slug);
    expect((await above("pool")).sort()).toEqual(["apart", "long", "short"]);
    expect([await found("capacity pool"), await above("capacity pool")]).toEqual([["tagged"], []]);
  });

  it.each([
    ["why is the POOL closing?", ["short", "apart", "long"]],
    ['"pool is closed"', ["short"]],
    ["“closed the pool”", ["apart"]],
    ['"pool is closed', ["short", "apart", "long"]],
    ['"widen the pool is"', []],
    ['closed -socket -"the pool"', ["short"]],
    ["-socket", []],
    ["exit -1 --force", ["warehouse"]],
    ["retry", ["named"]],
    ["max_retry", ["named"]],
    ["maxretryerror", ["named"]],
    ["acme.MaxRetryError", ["named"]],
    ["quota", ["named", "aside"]],
    ["bigquery", ["warehouse"]],
    ["BigQuery cafe", ["warehouse"]],
    ["lake sink writer", ["warehouse"]],
    ['"失敗"', ["japanese"]],
    ["with", ["warehouse"]],
    ["", []],
  ])("reads %j", async (query, slugs) => {
    expect(await found(query)).toEqual(slugs);
  });

  it.each([
    ["bigqeury", "bigquery", "warehouse"],
    ["capcity", "capacity", "tagged"],
    ["workkers", "workers", "topic"],
    ["sucket", "socket", "long"],
    ["expiery", "expiry", "lapsed"],
    ["expirix", "expiry", "lapsed"],
    ["capaciti_x", "capacity", "tagged"],
    ["LendSocket", "Lend Socket", "long"],
  ])("corrects %s", async (typed, searched, slug) => {
    expect(await search(typed)).toMatchObject({
      corrections: [{ typed, searched }],
      edges: [{ node: { slug } }],
    });
  });

  it("pages backwards, from the matches in prose to those in messages", async () => {
    const slugs = [];
    for (let pageInfo = { hasPreviousPage: true }; pageInfo.hasPreviousPage; ) {
      const { search: page } = await graph.ask(
        `query ($before: String) {
          search(query: "pool", last: 2, before: $before) { nodes { slug } pageInfo { hasPreviousPage startCursor } }
        }`,
        { before: pageInfo.startCursor },
      );
      slugs.unshift(...page.nodes.map(({ slug }) => slug));
      pageInfo = page.pageInfo;
    }
    expect(slugs).toEqual(await found("pool"));
  });

  it("picks the spelling that fits the other words", async () => {
    expect([await found("foxm field"), await found("foxm tank")]).toEqual([["form"], ["foam"]]);
  });

  it.each([
    "foam field",
    '"sucket"',
    "zzzzzz pool",
    "EACCES",
    "eacces",
    "ENOTFOUND",
    "EMFILE",
    "E_BIG_QUOTE",
  ])("does not correct %s", async (query) => {
    expect(await search(query)).toMatchObject({ corrections: [], totalCount: 0 });
  });

  it("marks the words in the passage that shows most of them", async () => {
    const marked = async (query) =>
      (await search(query)).edges[0].snippet
        .map(({ text, matched }) => (matched ? `[${text}]` : text))
        .join("");
    expect(await marked("the pools closing")).toBe("[Pool] is [closed]");
    expect(await marked("retry")).toBe("org.acme.[MaxRetryError]");
    expect(await marked("quota filler0")).toMatch(
      /^Is \[filler0\] filler1 .* filler28…$|^….* <b>\[quota\]<\/b> \[filler0\] .*…$/,
    );
  });

  it("takes any text, and refuses only one that is too long", async () => {
    const piece = fc.oneof(
      fc.constantFrom(..."\"'-\\&|!():*<> _\0\ud800", "pool", "aB"),
      fc.string({ unit: "binary" }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        const { totalCount, edges } = await search(pieces.join(""));
        expect(edges).toHaveLength(totalCount);
      }),
      { numRuns: 200 },
    );
    const { errors } = await graph.execute(`{ search(query: "${"a".repeat(1001)}") { totalCount } }`);
    expect(errors[0].message).toMatch(/1000 characters at most/);
  });

  it("keeps a long record's terms out of the rows that ranking reads", async () => {
    const [{ bytes }] = await graph.session.rows(sql`
      select pg_relation_size(reltoastrelid) as bytes from pg_class where relname = 'search_documents'`);
    expect(bytes).toBeGreaterThan(0);
  });

  it("follows a changed record", async () => {
    await graph.load([{ ...records.at(-1), errorMessage: "Sludge in the tank" }]);
    expect([await found("sludge"), await found('"foam"')]).toEqual([["foam"], []]);
  });

  it("indexes any text, up to the largest record", async () => {
    const texts = fc.sample(fc.string({ unit: "binary", minLength: 40, maxLength: 80 }), 100);
    const names = Array.from({ length: 20_000 }, (_, index) => `한${index}_글Ab`)
      .join("_")
      .slice(0, 200_000);
    const prose = [...texts, names, names.replace(/(.{90})_/g, "$1 ")];
    const report = await graph.load(
      prose.map((documentation, index) => ({
        id: idOf(100 + index),
        repo: "odd/text",
        errorMessage: "Oddity",
        documentation,
      })),
    );
    expect([report.added, (await search("oddity")).totalCount]).toEqual([prose.length, prose.length]);
  });
});

describe("paging a search", () => {
  const records = sampleRecords(60);

  async function allPages(filter, first) {
    const edges = [];
    for (let page = null; !page || page.pageInfo.hasNextPage; ) {
      page = await search("missing", { filter, first, after: page?.pageInfo.endCursor });
      edges.push(...page.edges);
    }
    return edges.map(({ score, node }) => ({ score, id: node.id }));
  }

  async function loadAnew(ordered) {
    await graph.empty();
    await graph.load([{ repo: "zeta/core", language: "Zig" }, ...ordered]);
  }

  beforeAll(() => loadAnew(records));

  it("gives each match of the filter once, best first", () =>
    fc.assert(
      fc.asyncProperty(anyFilter, fc.integer({ min: 3, max: 30 }), async (filter, first) => {
        const hits = await allPages(filter, first);
        const expected = records.filter((record) =>
          selects(record, { anyOf: [filter], messageContains: "missing" }),
        );
        expect(hits.map(({ id }) => id).sort()).toEqual(expected.map(({ id }) => id).sort());
        expect(hits).toEqual(hits.toSorted((a, b) => b.score - a.score));
        expect((await search("missing", { filter })).totalCount).toBe(expected.length);
      }),
      { numRuns: 30 },
    ));

  it("does not depend on the order of the import", async () => {
    const before = await allPages(null, 7);
    await loadAnew(records.toReversed());
    expect(await allPages(null, 7)).toEqual(before);
  });
});
