import { expect, it } from "vitest";
import { openGraph } from "../support/graph.js";

const graph = await openGraph();
await graph.load(
  Array.from({ length: 300 }, (_, n) => ({
    repo: `owner/repo-${n % 100}`,
    errorMessage: `widget ${n % 100} has no free slot for request ${n}`,
    tags: [`tag-${n % 100}`, `tag-${(n + 1) % 100}`],
    backgroundTag: `family-${n % 100}`,
  })),
);

/** Starts from a new revision, so that nothing is served from the last query's caches. */
async function statementsOf(query, variables) {
  await graph.load([{ repo: "zzz/other", errorMessage: `change ${graph.statements.length}` }]);
  const before = graph.statements.length;
  await graph.ask(query, variables);
  return graph.statements.length - before;
}

const ERROR = "{ solutions repo { name } tags { name } family { slug summary aliases } }";

it.each([
  `errors(first: $n) { nodes ${ERROR} }`,
  `repos(first: $n) { nodes { errors(filter: { tags: ["tag-1"] }) { totalCount nodes ${ERROR} } } }`,
  `tags(first: $n) { nodes { errors(orderBy: SEVERITY) { totalCount nodes ${ERROR} } } }`,
  `families(first: $n) { nodes { repos { edges { errors { nodes ${ERROR} } } } } }`,
  `repos(first: $n) { nodes { families { totalCount edges { errors { nodes ${ERROR} } } } } }`,
  `errors(first: $n) { nodes { related { totalCount edges { sharedTags { name } node ${ERROR} } } } }`,
  "errors(first: $n) { nodes { notes { text } related(first: 2) { nodes { notes { text } related { totalCount } } } } }",
  'repos(first: $n) { nodes { errors(filter: { tags: ["tag-1"] }) { facet(by: TAG) { value count } } } }',
  "families(first: $n) { nodes { tags { tag { name } } errors { facet(by: SEVERITY) { value count } } } }",
  "tags(first: $n) { nodes { coOccurring { tag { name } } errors { facet(by: REPO) { value count } } } }",
  "repos(first: $n) { nodes { similar { repo { name } sharedFamilies { slug } } } }",
  "errors(first: $n) { nodes { repo { errors(first: 2) { nodes { family { errors(first: 2) { nodes { id } } } } } } } }",
])("%s takes as many statements for 100 parents as for 2", async (selection) => {
  const query = `query($n: Int) { ${selection} }`;
  const few = await statementsOf(query, { n: 2 });
  expect(few).toBeLessThan(13);
  expect(await statementsOf(query, { n: 100 })).toBe(few);
});

it("has related errors for the cases above to load", async () => {
  const { errors } = await graph.ask("{ errors(first: 2) { nodes { related { totalCount } } } }");
  for (const { related } of errors.nodes) expect(related.totalCount).toBeGreaterThan(0);
});

it("reads a page only if it is selected, and a count likewise", async () => {
  const list = (selection) => statementsOf(`{ errors(filter: { hasFamily: true }) { ${selection} } }`);
  const bare = await list("__typename");
  expect(await list("totalCount")).toBe(bare + 1);
  expect(await list("nodes { id } edges { cursor } pageInfo { hasNextPage }")).toBe(bare + 1);
});

it("keeps repos, tags and families between requests, until the graph changes", async () => {
  const query = '{ repo(name: "owner/repo-7") { errorCount } }';
  await graph.ask(query);
  const before = graph.statements.length;
  await graph.ask(query);
  expect(graph.statements.slice(before)).toEqual([expect.stringContaining("revision")]);

  await graph.load([{ repo: "owner/repo-7", errorMessage: "one more" }]);
  expect(await graph.ask(query)).toEqual({ repo: { errorCount: 4 } });
});
