import { describe, expect, it } from "vitest";
import { openGraph } from "../support/graph.js";
import { idOf, sampleRecords } from "../support/records.js";

const records = sampleRecords(60);
const graph = await openGraph();
await graph.load([{ repo: "zeta/core", stars: 9 }, { repo: "acme/web", stars: 0 }, ...records]);

/** Pages through the list that `wrap` puts the selection into. */
async function walk(wrap, size, backwards) {
  const args = backwards ? `last: ${size}, before: $at` : `first: ${size}, after: $at`;
  const selection = "{ nodes { id } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } }";
  const ids = [];
  for (let at = null, more = true; more; ) {
    let list = await graph.ask(`query($at: String) { ${wrap(args, selection)} }`, { at });
    while (!list.pageInfo) [list] = Object.values(list);
    const { hasNextPage, hasPreviousPage, startCursor, endCursor } = list.pageInfo;
    expect(backwards ? hasNextPage : hasPreviousPage).toBe(at !== null);
    ids[backwards ? "unshift" : "push"](...list.nodes.map((node) => node.id));
    [more, at] = backwards ? [hasPreviousPage, startCursor] : [hasNextPage, endCursor];
  }
  return ids;
}

const { nodes: stored } = (await graph.ask("{ errors(first: 100) { nodes { id slug } } }")).errors;
const place = (record) => `${record.repo.toLowerCase()} ${stored.find(({ id }) => id === record.id).slug}`;
const sortedBy = (list, key) => list.toSorted((a, b) => (key(a) < key(b) ? -1 : 1)).map(({ id }) => id);
const ORDERS = {
  REPO: (list) => sortedBy(list, place),
  SEVERITY: (list) =>
    sortedBy(
      list,
      (record) => ["critical", "error", "warning", "info"].indexOf(record.severity) + place(record),
    ),
  RECENTLY_CHANGED: (list) =>
    sortedBy(list, (record) => `${record.contentChangedAt ?? record.analyzedAt ?? 0} ${record.id}`).reverse(),
  ID: (list) => sortedBy(list, (record) => record.id),
};
const PARENTS = {
  "the root": [(field) => field, () => true],
  "a repo": [
    (field) => `repo(name: "acme/billing") { ${field} }`,
    (record) => record.repo === "acme/Billing",
  ],
  "a tag": [(field) => `tag(name: "tls") { ${field} }`, (record) => record.tags.includes("tls")],
  "a family": [
    (field) => `family(slug: "timeout") { ${field} }`,
    (record) => record.backgroundTag === "timeout",
  ],
};

describe.each(Object.keys(ORDERS))("errors in the order %s", (orderBy) => {
  it.each(Object.keys(PARENTS))("page alike in both directions under %s", async (parent) => {
    const [under, belongs] = PARENTS[parent];
    const wrap = (args, selection) => under(`errors(orderBy: ${orderBy}, ${args}) ${selection}`);
    const expected = ORDERS[orderBy](records.filter(belongs));
    expect(expected.length).toBeGreaterThan(7);
    expect(await walk(wrap, 7, false)).toEqual(expected);
    expect(await walk(wrap, 7, true)).toEqual(expected);
    const reversed = (args, selection) => wrap(`reverse: true, ${args}`, selection);
    expect(await walk(reversed, 7, false)).toEqual(expected.toReversed());
    expect(await walk(reversed, 7, true)).toEqual(expected.toReversed());
  });
});

describe("the lists of hubs", () => {
  it.each([
    ["repos", "NAME"],
    ["repos", "ERROR_COUNT"],
    ["repos", "STARS"],
    ["tags", "NAME"],
    ["tags", "ERROR_COUNT"],
    ["families", "REPO_COUNT"],
  ])("%s by %s page alike in both directions", async (field, orderBy) => {
    const wrap = (args, selection) => `${field}(orderBy: ${orderBy}, ${args}) ${selection}`;
    const whole = await walk(wrap, 100, false);
    expect(whole.length).toBeGreaterThan(2);
    expect([await walk(wrap, 1, false), await walk(wrap, 2, true)]).toEqual([whole, whole]);
  });

  it("put unknown stars last, and narrow by name, language and reach", async () => {
    const data = await graph.ask(`{
      starred: repos(orderBy: STARS) { nodes { name } }
      named: repos(matching: "BILL", language: "javascript") { totalCount nodes { name } }
      wild: repos(matching: "%") { totalCount }
      spaced: families(matching: "Bad Input") { nodes { slug title } }
      far: families(minRepos: 5) { totalCount } }`);
    expect(data).toEqual({
      starred: {
        nodes: ["zeta/core", "acme/web", "acme-labs/web", "acme/Billing"].map((name) => ({ name })),
      },
      named: { totalCount: 1, nodes: [{ name: "acme/Billing" }] },
      wild: { totalCount: 0 },
      spaced: { nodes: [{ slug: "bad-input", title: "Bad input" }] },
      far: { totalCount: 0 },
    });
  });

  it("give a family's repos, most errors first, each with its errors in the family", async () => {
    const { family } = await graph.ask(
      '{ family(slug: "timeout") { repos { totalCount edges { errorCount node { id name } errors { totalCount nodes { id } } } } } }',
    );
    const counts = family.repos.edges.map((edge) => edge.errorCount);
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(family.repos.totalCount).toBe(counts.length);
    for (const { node, errorCount, errors } of family.repos.edges) {
      const ids = ORDERS.REPO(
        records.filter((record) => record.repo === node.name && record.backgroundTag === "timeout"),
      );
      expect([errorCount, errors.totalCount, errors.nodes.map(({ id }) => id)]).toEqual([
        ids.length,
        ids.length,
        ids,
      ]);
    }
    const paged = await walk(
      (args, selection) => `family(slug: "timeout") { repos(${args}) ${selection} }`,
      1,
      false,
    );
    expect(paged).toEqual(family.repos.edges.map(({ node }) => node.id));
  });
});

describe("page arguments", () => {
  const cursor = (...parts) => Buffer.from(JSON.stringify(parts)).toString("base64url");

  it.each([
    ["first: 101", /"first" must be from 0 to 100/],
    ["last: -1", /"last" must be from 0 to 100/],
    ["first: 1, last: 1", /not both/],
    ['after: "nonsense"', /not a cursor/],
    [`orderBy: ID, after: "${cursor("repo", "a/b", "c")}"`, /not a cursor/],
    [`before: "${cursor("repo", "a/b", "\0")}"`, /not a cursor/],
    [`orderBy: SEVERITY, after: "${cursor("severity", "dire", "a/b", "c")}"`, /not a cursor/],
    [`orderBy: RECENTLY_CHANGED, after: "${cursor("recency", "soon", "a")}"`, /not a cursor/],
  ])("%s are refused", async (args, message) => {
    const { errors } = await graph.execute(`{ errors(${args}) { totalCount } }`);
    expect(errors).toMatchObject([
      { message: expect.stringMatching(message), extensions: { code: "BAD_USER_INPUT" } },
    ]);
  });

  it("bound a page at both ends, and default to 20", async () => {
    const { edges } = (await graph.ask("{ errors { edges { cursor node { id } } } }")).errors;
    const { errors } = await graph.ask(
      `{ errors(after: "${edges[2].cursor}", before: "${edges[6].cursor}") { nodes { id } } }`,
    );
    expect(edges).toHaveLength(20);
    expect(errors.nodes).toEqual(edges.slice(3, 6).map(({ node }) => node));
  });
});

it("pages large and small hubs together", async () => {
  const bulk = Array.from({ length: 3100 }, (_, n) => ({
    id: idOf(2 ** 40 + n),
    repo: "bulk/bulk",
    errorMessage: `${n}`,
    tags: ["bulk"],
  }));
  await graph.load(bulk);
  const { tags } = await graph.ask(
    "{ tags { nodes { name errors(orderBy: ID, last: 3) { nodes { id } } } } }",
  );
  expect(tags.nodes).toHaveLength(5);
  for (const { name, errors } of tags.nodes) {
    const members = [...records, ...bulk].filter((record) => record.tags.includes(name));
    expect(errors.nodes.map(({ id }) => id)).toEqual(ORDERS.ID(members).slice(-3));
  }
});
