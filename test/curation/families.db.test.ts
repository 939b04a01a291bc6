import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { mutationsOf, numbered, refusalOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const { assignFamily, mergeFamilies, removeRepo } = mutationsOf(graph);
const records = ["a", "b", "c"].map((backgroundTag, index) => numbered(index, { backgroundTag }));
const merge = (from, into) => mergeFamilies({ from, into });

async function reset() {
  await graph.empty();
  await graph.load(records);
}
beforeEach(reset);

/** Each family's slug and aliases, with the numbers of its errors. */
async function families() {
  const { families } = await graph.ask(`{ families(orderBy: NAME) {
    nodes { slug aliases errorCount errors(orderBy: ID) { nodes { id } } } } }`);
  return Object.fromEntries(
    families.nodes.map(({ slug, aliases, errorCount, errors }) => {
      expect(errorCount).toBe(errors.nodes.length);
      return [[slug, ...aliases].join("<"), errors.nodes.map(({ id }) => Number.parseInt(id, 16))];
    }),
  );
}

describe("assignFamily", () => {
  it("makes the family, outlives a newer record and a removal, and can be taken back", async () => {
    expect((await assignFamily({ error: idOf(0), family: "New One" })).error.family).toEqual({
      slug: "new-one",
      errorCount: 1,
    });
    await removeRepo({ name: "acme/web" });
    expect(await families()).toEqual({});
    await graph.load([numbered(0, { backgroundTag: "later" })]);
    expect(await families()).toEqual({ "new-one": [0] });
    await assignFamily({ error: idOf(0), family: null });
    expect(await families()).toEqual({ later: [0] });
  });

  it("follows merges made before and after it", async () => {
    await assignFamily({ error: idOf(0), family: "own" });
    await merge(["own"], "b");
    await assignFamily({ error: idOf(2), family: "own" });
    expect(await families()).toEqual({ "b<own": [0, 1, 2] });
  });

  it("needs an error and a name", async () => {
    await refusalOf(graph, () => assignFamily({ error: idOf(9), family: "x" }), "NOT_FOUND", ["error"]);
    for (const family of ["", "--", "x".repeat(201)])
      await refusalOf(graph, () => assignFamily({ error: idOf(0), family }), "INVALID", ["family"]);
  });
});

describe("mergeFamilies", () => {
  it("folds families, for look-ups and later imports too", async () => {
    expect((await merge(["A", "b", "a"], "c")).family).toEqual({
      slug: "c",
      aliases: ["a", "b"],
      errorCount: 3,
    });
    await graph.load([numbered(3, { backgroundTag: "a" })]);
    expect(await families()).toEqual({ "c<a<b": [0, 1, 2, 3] });
    expect(
      await graph.ask('{ family(slug: "a") { slug } errors(filter: { families: ["b"] }) { totalCount } }'),
    ).toEqual({
      family: { slug: "c" },
      errors: { totalCount: 4 },
    });
  });

  it.each([
    ["renames", [[["a"], "z"]], { "z<a": [0], b: [1], c: [2] }],
    [
      "merges a merge",
      [
        [["a"], "b"],
        [["b"], "c"],
      ],
      { "c<a<b": [0, 1, 2] },
    ],
    [
      "may be repeated",
      [
        [["a"], "b"],
        [["a"], "b"],
      ],
      { "b<a": [0, 1], c: [2] },
    ],
    ["may list its target", [[["a", "b"], "b"]], { "b<a": [0, 1], c: [2] }],
    [
      "goes back to a former slug",
      [
        [["a", "b"], "z"],
        [["z"], "a"],
      ],
      { "a<b<z": [0, 1], c: [2] },
    ],
    [
      "follows an alias as its target",
      [
        [["a"], "b"],
        [["c"], "a"],
      ],
      { "b<a<c": [0, 1, 2] },
    ],
    [
      "moves an alias alone",
      [
        [["a"], "b"],
        [["a"], "c"],
      ],
      { b: [1], "c<a": [0, 2] },
    ],
    [
      "is undone by merging an alias into itself",
      [
        [["a"], "z"],
        [["a"], "a"],
      ],
      { a: [0], b: [1], c: [2] },
    ],
  ])("%s", async (_, merges, expected) => {
    for (const [from, into] of merges) expect((await merge(from, into)).problems).toEqual([]);
    expect(await families()).toEqual(expected);
  });

  it("keeps a merged family's article until the target has its own", async () => {
    const title = async () => (await graph.ask('{ family(slug: "a") { slug title } }')).family;
    await graph.load({ slug: "a", title: "About a" });
    await merge(["a"], "b");
    expect(await title()).toEqual({ slug: "b", title: "About a" });
    await graph.load({ slug: "a", title: "More about a" });
    expect(await title()).toEqual({ slug: "b", title: "More about a" });
    await graph.load({ slug: "b", title: "About b" });
    expect(await title()).toEqual({ slug: "b", title: "About b" });
    await merge(["b"], "a");
    expect(await title()).toEqual({ slug: "a", title: "More about a" });
  });

  it("moves the errors that an article on their code holds", async () => {
    await graph.load([numbered(3, { errorCode: "E1" }), { slug: "e1", clusterKey: "code:E1", title: "E1" }]);
    await merge(["code-e1"], "a");
    await graph.load([numbered(4, { errorCode: "E1" })]);
    expect(await families()).toMatchObject({ "a<code-e1": [0, 3, 4] });
  });

  it("changes nothing if any part is wrong", async () => {
    await refusalOf(graph, () => merge(["a", "typo"], "b"), "NOT_FOUND", ["from", "1"]);
    await refusalOf(graph, () => merge(["a", "!"], "b"), "INVALID", ["from", "1"]);
    await refusalOf(graph, () => merge([], "b"), "INVALID", ["from"]);
    await refusalOf(graph, () => merge(["a"], "A"), "INVALID", ["into"]);
    await refusalOf(graph, () => merge(Array(10_001).fill("a"), "b"), "LIMIT_EXCEEDED", ["from"]);
  });
});

it("a change of family shows in the related errors of the same answer", async () => {
  const twin = (number, repo, backgroundTag) =>
    numbered(number, { repo, backgroundTag, errorMessage: "the printer is out of cyan ink" });
  await graph.load([twin(5, "x/one", "p"), twin(6, "x/two", "q")]);
  const reasons = "related(scope: OTHER_REPOS) { edges { reasons } }";
  const { joined, parted } = await graph.ask(`mutation {
    joined: mergeFamilies(from: ["p"], into: "q") { family { errors(first: 1) { nodes { ${reasons} } } } }
    parted: assignFamily(error: "${idOf(5)}", family: "r") { error { ${reasons} } } }`);
  expect(joined.family.errors.nodes[0].related.edges[0].reasons).toContain("SAME_FAMILY");
  expect(parted.error.related.edges[0].reasons).toEqual(["SAME_MESSAGE"]);
});

it("after any curation, importing the errors anew gives the same families", async () => {
  const slug = fc.constantFrom("a", "b", "c", "y", "z");
  const step = fc.oneof(
    fc.record({ from: fc.array(slug, { minLength: 1, maxLength: 2 }), into: slug }),
    fc.record({ error: fc.constantFrom(0, 1, 2).map(idOf), family: fc.option(slug) }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 7 }), async (steps) => {
      await reset();
      for (const input of steps) await ("into" in input ? mergeFamilies : assignFamily)(input);
      const curated = await families();
      const slugs = Object.keys(curated).flatMap((names) => names.split("<"));
      expect(slugs).toEqual([...new Set(slugs)]);
      await removeRepo({ name: "acme/web" });
      await graph.load(records);
      expect(await families()).toEqual(curated);
    }),
    { numRuns: 12 },
  );
});
