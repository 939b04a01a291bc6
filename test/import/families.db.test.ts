import { beforeEach, describe, expect, it } from "vitest";
import { openGraph } from "../support/graph.js";

const graph = await openGraph();
beforeEach(graph.empty);

const ID = "00000000000000aa";
const TITLE = "Printers that run dry";
const page = [
  "acme/print · error",
  "out of ink",
  "Error message",
  "out of ink",
  "What it means",
  "The cartridge is empty.",
  "Understand the failure class",
  `Background: ${TITLE} — this error's family across 7 libraries.`,
  `AI-assisted analysis of acme/print@0123456789 (2026-05-01). Data as JSON: /api/errors/${ID}. Report an issue: GitHub.`,
].join("\n\n");
const article = {
  slug: "about-ink",
  clusterKey: "tag:supplies-spent",
  title: TITLE,
  summary: "Refill.",
  repoCount: 9,
  generatedAt: "2026-05-01",
};

const families = async () =>
  (
    await graph.ask(
      "{ families(orderBy: NAME) { nodes { slug title summary errorCount reportedRepoCount } } }",
    )
  ).families.nodes;

describe("a saved page", () => {
  it("makes a family from its title", async () => {
    await graph.load(page);
    expect(await families()).toEqual([
      { slug: "printers-that-run-dry", title: TITLE, summary: null, errorCount: 1, reportedRepoCount: 7 },
    ]);
  });

  it.each([
    ["before", [page, article]],
    ["after", [article, page]],
  ])("ends in the family of the article with that title, when it comes %s it", async (_, inputs) => {
    for (const input of inputs) await graph.load(input);
    expect(await families()).toEqual([
      { slug: "supplies-spent", title: TITLE, summary: "Refill.", errorCount: 1, reportedRepoCount: 9 },
    ]);
    expect(await graph.load(page)).toMatchObject({ unchanged: 1 });
    expect(
      await graph.ask(
        '{ real: search(query: "supplies") { totalCount } made: search(query: "dry") { totalCount } }',
      ),
    ).toEqual({ real: { totalCount: 1 }, made: { totalCount: 0 } });
  });

  const namesake = { ...article, slug: "about-toner", clusterKey: "tag:toner-spent" };
  it.each([
    ["first", [page, article, namesake]],
    ["between them", [namesake, page, article]],
    ["last", [article, namesake, page]],
  ])("ends in the same of two families with its title, when it comes %s", async (_, inputs) => {
    for (const input of inputs) await graph.load(input);
    expect(await graph.ask(`{ error(id: "${ID}") { family { slug } } }`)).toEqual({
      error: { family: { slug: "supplies-spent" } },
    });
  });

  it.each([
    ["before", (record) => [page, record]],
    ["after", (record) => [record, page]],
  ])("yields to a record, when it comes %s it", async (_, inputs) => {
    const record = {
      id: ID,
      repo: "acme/print",
      errorMessage: "out of ink",
      backgroundTag: "ink",
      analyzedAt: "2001-01-01",
    };
    for (const input of inputs(record)) await graph.load(input);
    expect((await graph.ask(`{ error(id: "${ID}") { origin } }`)).error.origin).toBe("RECORD");
    expect(await families()).toEqual([
      { slug: "ink", title: "Ink", summary: null, errorCount: 1, reportedRepoCount: 7 },
    ]);
  });

  it("replaces a starter entry, and keeps its family", async () => {
    await graph.seed();
    const query = '{ errors(filter: { families: ["request-timeout"] }, first: 1) { nodes { id } } }';
    const [{ id }] = (await graph.ask(query)).errors.nodes;
    expect(await graph.load(page.replace(ID, id))).toMatchObject({ updated: 1 });
    expect((await graph.ask(`{ error(id: "${id}") { origin family { slug } } }`)).error).toEqual({
      origin: "PAGE",
      family: { slug: "request-timeout" },
    });
  });
});

describe("an article", () => {
  it("yields to a newer one, and outranks the starter's", async () => {
    const titled = (title, generatedAt) => ({
      slug: "request-timeout",
      clusterKey: "tag:request-timeout",
      title,
      generatedAt,
    });
    await graph.load(titled("newer", "2026-02-01"));
    await graph.load(titled("older", "2026-01-01"));
    await graph.seed();
    expect((await graph.ask('{ family(slug: "request-timeout") { title } }')).family.title).toBe("newer");
  });

  it.each(["tag:ink-low", "code:EINK"])(
    "moves from %s when its key changes, and its own slug leads to it",
    async (clusterKey) => {
      const old = { ...article, clusterKey, aliases: ["toner"], generatedAt: "2026-04-01" };
      await graph.load([old, { repo: "acme/print", errorMessage: "dry", errorCode: "EINK" }]);
      expect(await graph.load(article)).toMatchObject({ articles: 1 });
      expect(await graph.load(old)).toMatchObject({ articles: 0 });
      expect(await families()).toMatchObject([{ slug: "supplies-spent", title: TITLE, errorCount: 0 }]);
      expect(
        await graph.ask('{ own: family(slug: "about-ink") { slug } alias: family(slug: "toner") { slug } }'),
      ).toEqual({
        own: { slug: "supplies-spent" },
        alias: { slug: "supplies-spent" },
      });
    },
  );

  it("gives a family back to the starter's article when it moves on", async () => {
    await graph.seed();
    const starter = await graph.ask('{ family(slug: "api-error-response") { title aliases } }');
    await graph.load({ ...article, clusterKey: "tag:api-error-response" });
    await graph.load(article);
    expect(await graph.ask('{ family(slug: "api-error-response") { title aliases } }')).toEqual(starter);
  });

  it("on a code or a class holds the errors that name no family", async () => {
    const error = (errorMessage, fields) => ({
      repo: "acme/web",
      errorMessage,
      filePath: errorMessage,
      ...fields,
    });
    await graph.load([
      error("code", { errorCode: "EPIPE" }),
      error("class", { errorClass: "TypeError" }),
      error("class and another code", { errorClass: "TypeError", errorCode: "EOTHER" }),
      error("own family", { errorCode: "EPIPE", backgroundTag: "own" }),
    ]);
    await graph.load([
      { slug: "a", clusterKey: "code:EPIPE", title: "A" },
      { slug: "b", clusterKey: "class:TypeError", title: "B" },
    ]);
    const { errors } = await graph.ask("{ errors { nodes { errorMessage family { slug } } } }");
    expect(Object.fromEntries(errors.nodes.map((node) => [node.errorMessage, node.family?.slug]))).toEqual({
      code: "code-epipe",
      class: "class-typeerror",
      "class and another code": undefined,
      "own family": "own",
    });
  });
});

it("drops a tag, family or repo when its last error leaves it", async () => {
  await graph.load({ id: ID, repo: "old/name", errorMessage: "m", tags: ["old"], backgroundTag: "old" });
  await graph.load({ id: ID, repo: "new/name", errorMessage: "m", tags: ["new"], backgroundTag: "new" });
  expect(
    await graph.ask("{ repos { nodes { id } } tags { nodes { id } } families { nodes { id } } }"),
  ).toEqual({
    repos: { nodes: [{ id: "repo:new/name" }] },
    tags: { nodes: [{ id: "tag:new" }] },
    families: { nodes: [{ id: "family:new" }] },
  });
});

it("keeps no tag or family of a record that the same file replaces, however much later", async () => {
  const record = { id: ID, repo: "acme/print", errorMessage: "m" };
  const filler = Array(2_000).fill({ repo: "acme/print", errorMessage: "filler" });
  const report = await graph.load([{ ...record, tags: ["old"], backgroundTag: "old" }, ...filler, record]);
  expect(report.updated).toBe(1);
  expect(await graph.ask("{ dataset { tagCount familyCount } }")).toEqual({
    dataset: { tagCount: 0, familyCount: 0 },
  });
});
