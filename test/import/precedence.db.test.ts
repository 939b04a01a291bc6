import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { openGraph } from "../support/graph.js";
import { anyRecord, DATES, idOf } from "../support/records.js";

const graph = await openGraph();
beforeEach(graph.empty);

const ID = idOf(1);
const version = (documentation, fields) => ({
  id: ID,
  repo: "acme/web",
  errorMessage: "out of ink",
  documentation,
  ...fields,
});
const stored = async () => (await graph.ask(`{ error(id: "${ID}") { documentation } }`)).error.documentation;
const revision = async () => (await graph.ask("{ dataset { revision } }")).dataset.revision;
const published = (record, day) => ({ record, datasetVersion: `2026-06-0${day}T00:00:00.000Z` });

describe("when two versions of a record meet", () => {
  it("the newer wins, and an older one counts as unchanged", async () => {
    await graph.load(version("middle", { analyzedAt: DATES[1] }));
    expect(
      await graph.load(version("old", { analyzedAt: DATES[2], contentChangedAt: DATES[0] })),
    ).toMatchObject({ updated: 0, unchanged: 1 });
    expect(await stored()).toBe("middle");
    expect(await graph.load(version("new", { contentChangedAt: DATES[2] }))).toMatchObject({
      added: 0,
      updated: 1,
    });
    expect(await stored()).toBe("new");
  });

  it("the incoming one wins a tie, and when it has no dates", async () => {
    await graph.load(version("first", { analyzedAt: DATES[1] }));
    await graph.load(version("second", { analyzedAt: DATES[1] }));
    expect(await stored()).toBe("second");
    await graph.load(version("undated"));
    expect(await stored()).toBe("undated");
  });

  it("the same content under a newer dataset is unchanged, yet beats a dataset in between", async () => {
    await graph.load(published(version("kept"), 1));
    expect(await graph.load(published(version("kept"), 3))).toMatchObject({ updated: 0, unchanged: 1 });
    await graph.load(published(version("between"), 2));
    expect(await stored()).toBe("kept");
  });

  it("importing twice changes nothing, not even the revision", async () => {
    const input = [
      published(version("same"), 1),
      { repo: "acme/web", stars: 3 },
      { slug: "ink", title: "Ink", clusterKey: "tag:ink" },
    ];
    expect(await graph.load(input)).toMatchObject({ added: 1, repos: 1, articles: 1 });
    const before = await revision();
    expect(await graph.load(input)).toMatchObject({
      added: 0,
      updated: 0,
      unchanged: 1,
      repos: 0,
      articles: 0,
    });
    expect(await revision()).toBe(before);
  });

  it("one file that gives two records one id is told so", async () => {
    const report = await graph.load([version("first"), version("second")]);
    expect(report).toMatchObject({
      added: 1,
      unchanged: 1,
      notices: [{ cause: expect.stringContaining(ID) }],
    });
  });

  it("a record replaces a starter entry, however old it is, and is never replaced by one", async () => {
    await graph.seed();
    const [{ id }] = (await graph.ask("{ errors(first: 1) { nodes { id } } }")).errors.nodes;
    expect(await graph.load(version("ours", { id, analyzedAt: "2001-01-01" }))).toMatchObject({ updated: 1 });
    expect(await graph.seed()).toMatchObject({ added: 0, updated: 0 });
    expect((await graph.ask(`{ error(id: "${id}") { origin documentation } }`)).error).toEqual({
      origin: "RECORD",
      documentation: "ours",
    });
  });
});

describe("a slug that two errors want", () => {
  const claim = (id, fields) => ({ id, repo: "acme/web", errorMessage: "m", slug: "wanted", ...fields });
  const slugs = async () =>
    (await graph.ask("{ errors(orderBy: ID) { nodes { slug } } }")).errors.nodes.map(({ slug }) => slug);
  const [A, B, C] = ["aaaaaa0000000000", "bbbbbb0000000000", "bbbbbb0000000001"];

  it("goes to the newer, and comes back when that one lets go", async () => {
    await graph.load(claim(A, { analyzedAt: DATES[0] }));
    await graph.load(claim(B, { analyzedAt: DATES[1] }));
    expect(await slugs()).toEqual(["wanted-aaaaaa", "wanted"]);
    await graph.load(claim(B, { analyzedAt: DATES[2], slug: "other" }));
    expect(await slugs()).toEqual(["wanted", "other"]);
  });

  it("goes to the smaller id, and the others stay apart even if their ids begin alike", async () => {
    await graph.load([claim(C), claim(B), claim(A)]);
    expect(await slugs()).toEqual(["wanted", "wanted-bbbbbb", `wanted-bbbbbb-${C}`]);
  });
});

it("gives the same graph for the same inputs, in any order and however they are split", () => {
  const everything = () =>
    graph.ask(`{
      errors(first: 100) { nodes { id slug errorMessage contentChangedAt repo { id } tags { id } family { id } } }
      repos { nodes { id errorCount language analyzedAt families { edges { errorCount node { id } } } } }
      tags { nodes { id errorCount repoCount } }
      families { nodes { id title errorCount repoCount } } }`);
  const articles = [
    { slug: "e1", clusterKey: "code:E1", title: "About E1" },
    { slug: "io", clusterKey: "class:IOError", title: "About IOError" },
  ];
  // Five ids, each in several versions with dates that never tie.
  const inputs = fc.array(anyRecord, { minLength: 6, maxLength: 12 }).map((records) => [
    ...records.map((record, n) => ({
      ...record,
      id: idOf(n % 5),
      contentChangedAt: new Date(n * 1e9).toISOString(),
    })),
    ...articles,
  ]);
  const withShuffle = inputs.chain((items) =>
    fc.tuple(fc.constant(items), fc.shuffledSubarray(items, { minLength: items.length })),
  );

  return fc.assert(
    fc.asyncProperty(withShuffle, async ([items, shuffled]) => {
      await graph.empty();
      await graph.load(items);
      const atOnce = await everything();
      await graph.empty();
      for (let start = 0; start < shuffled.length; start += 2)
        await graph.load(shuffled.slice(start, start + 2));
      expect(await everything()).toEqual(atOnce);
    }),
    { numRuns: 8 },
  );
});
