import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { backUp } from "../../src/backup/back-up.js";
import { mutationsOf, numbered } from "../support/curation.js";
import { scratchFolder } from "../support/database.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const { mergeFamilies, assignFamily } = mutationsOf(graph);
const merge = (from, into) => mergeFamilies({ from, into });
const records = ["a", "b", "c"].map((backgroundTag, index) => numbered(index, { backgroundTag }));
const article = (slug, aliases, fields) => ({ slug, title: `About ${slug}`, aliases, ...fields });

beforeEach(graph.empty);

/** Each family as `slug<merged~aliased`, with the numbers of its errors. */
async function families() {
  const { families } = await graph.ask(`{ families(orderBy: NAME) {
    nodes { slug aliases articleAliases errorCount errors(orderBy: ID) { nodes { id } } } } }`);
  return Object.fromEntries(
    families.nodes.map(({ slug, aliases, articleAliases, errorCount, errors }) => {
      expect(errorCount).toBe(errors.nodes.length);
      const name = [[slug, ...aliases].join("<"), ...articleAliases].join("~");
      return [name, errors.nodes.map(({ id }) => Number.parseInt(id, 16))];
    }),
  );
}

async function restoreFromBackup() {
  const backup = readFileSync((await backUp(graph.session, scratchFolder())).path, "utf8");
  await graph.empty();
  await graph.load(backup);
}

describe("an article's aliases", () => {
  it("bring errors into its family, and find it", async () => {
    await graph.load([...records, article("a", ["B"])]);
    expect(await families()).toEqual({ "a~b": [0, 1], c: [2] });
    expect(
      await graph.ask('{ family(slug: "b") { slug } errors(filter: { families: ["b"] }) { totalCount } }'),
    ).toEqual({ family: { slug: "a" }, errors: { totalCount: 2 } });
    expect(await graph.load(article("a", ["b"]))).toMatchObject({ articles: 0 });
  });

  it("outlast the version that named them", async () => {
    await graph.load([...records, article("a", ["b"], { generatedAt: "2026-01-01" })]);
    await graph.load(article("a", [], { title: "Newer", generatedAt: "2026-02-01" }));
    await restoreFromBackup();
    expect((await graph.ask('{ family(slug: "b") { slug title } }')).family).toEqual({
      slug: "a",
      title: "Newer",
    });
  });

  it.each([
    ["follow its family into a merge", [["a"], "z"], { c: [2], "z<a~b": [0, 1] }],
    ["yield to a merge of the alias", [["b"], "c"], { a: [0], "c<b": [1, 2] }],
    ["yield to a merge the other way", [["a"], "b"], { "b<a": [0, 1], c: [2] }],
  ])("%s, made before or after", async (_, [from, into], expected) => {
    const steps = [() => merge(from, into), () => graph.load(article("a", ["b"]))];
    for (const order of [steps, steps.toReversed()]) {
      await graph.empty();
      await graph.load(records);
      for (const step of order) await step();
      expect(await families()).toEqual(expected);
    }
  });

  it("are undone like a merge, for later imports and backups too", async () => {
    await graph.load([...records, article("a", ["b"])]);
    expect((await merge(["b"], "b")).family).toEqual({ slug: "b", aliases: [], errorCount: 1 });
    await graph.load(article("a", ["b", "c"]));
    await restoreFromBackup();
    expect(await families()).toEqual({ "a~c": [0, 2], b: [1] });
  });

  it("give the same families in any order, and from a backup after any merges", async () => {
    const slug = fc.constantFrom("a", "b", "c", "z");
    const slugs = fc.array(slug, { minLength: 1, maxLength: 2 });
    const articles = fc.array(fc.tuple(slug, slugs), { minLength: 2, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(
        articles,
        fc.array(fc.tuple(slugs, slug), { maxLength: 3 }),
        async (claims, merges) => {
          const inputs = [records, ...claims.map(([slug, aliases]) => article(slug, aliases))];
          const results = [];
          for (const order of [inputs, inputs.toReversed()]) {
            await graph.empty();
            for (const input of order) await graph.load(input);
            results.push(await families());
          }
          expect(results[1]).toEqual(results[0]);

          for (const [from, into] of merges) await merge(from, into);
          const curated = await families();
          const names = Object.keys(curated).flatMap((name) => name.split(/[<~]/));
          expect(names).toEqual([...new Set(names)]);
          await restoreFromBackup();
          expect(await families()).toEqual(curated);
        },
      ),
      { numRuns: 8 },
    );
  });
});

describe("the starter's slugs", () => {
  const published = numbered(1, { backgroundTag: "http-error-response" });
  const slugOf = async (number) =>
    (await graph.ask(`{ error(id: "${idOf(number)}") { family { slug } } }`)).error.family.slug;

  it("take in the publisher's once the graph is seeded, and its article outranks theirs", async () => {
    await graph.load([published, { slug: "http-error-response", title: "Published" }]);
    expect(await slugOf(1)).toBe("http-error-response");
    await graph.seed();
    const { family, families } = await graph.ask(`{ families(first: 100) { nodes { errorCount } }
      family(slug: "http-error-response") { slug title aliases hasBundledArticle } }`);
    expect(family).toEqual({
      slug: "api-error-response",
      title: "Published",
      aliases: [],
      hasBundledArticle: false,
    });
    expect(await slugOf(1)).toBe("api-error-response");
    expect(families.nodes.filter(({ errorCount }) => errorCount === 0)).toEqual([]);
  });

  it.each([
    ["api-error-response", "http-error-response"],
    ["http-error-response", "api-error-response"],
  ])("meet their counterparts in a graph that was never seeded: %s by %s", async (stored, asked) => {
    await graph.load(numbered(1, { backgroundTag: stored }));
    expect(
      await graph.ask(`{ family(slug: "${asked}") { slug }
        errors(filter: { families: ["${asked}"] }) { totalCount } }`),
    ).toEqual({ family: { slug: stored }, errors: { totalCount: 1 } });
  });

  it("do so too where a release without aliases seeded the graph", async () => {
    await graph.seed();
    await graph.session.rows(sql`update articles set aliases = '{}'`);
    await graph.session.rows(sql`delete from family_aliases`);
    await merge(["api-error-response"], "remote-failure");

    await graph.load([published, numbered(2)]);
    await assignFamily({ error: idOf(2), family: "connection-reset" });
    expect([await slugOf(1), await slugOf(2)]).toEqual(["remote-failure", "connection-lost"]);
  });
});

describe("a bundled article", () => {
  const query =
    '{ family(slug: "disk-full") { title fixes hasBundledArticle errorCount } dataset { familyCount } }';

  it("is found before any error is in its family, which no list shows", async () => {
    const { family, dataset } = await graph.ask(query);
    expect([family.title, family.errorCount, dataset.familyCount]).toEqual([
      "No space left on the device",
      0,
      0,
    ]);
    expect(
      await graph.ask(`{ subgraph(roots: ["family:disk-full"]) { nodes { id } }
        node(id: "family:disk-full") { ... on Family { errors { totalCount } repos { nodes { name } } } } }`),
    ).toEqual({ subgraph: { nodes: [] }, node: { errors: { totalCount: 0 }, repos: { nodes: [] } } });
  });

  it("follows its family through a merge, and yields to an imported one", async () => {
    await graph.load(numbered(1, { backgroundTag: "disk-full" }));
    await merge(["disk-full"], "storage");
    const { family } = await graph.ask(query);
    expect([family.fixes[0], family.hasBundledArticle]).toEqual([expect.stringContaining("df -h"), true]);
    await graph.load({ slug: "disk-full", title: "Ours", fixes: ["Call us."] });
    expect((await graph.ask(query)).family).toEqual({
      title: "Ours",
      fixes: ["Call us."],
      hasBundledArticle: false,
      errorCount: 1,
    });
  });
});
