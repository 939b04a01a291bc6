import { expect, it } from "vitest";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const error = (number, repo, backgroundTag, errorMessage, solutions = []) => ({
  id: idOf(number),
  repo,
  backgroundTag,
  errorMessage,
  solutions,
});
await graph.load([
  { repo: "a/old", language: "Go", analyzedAt: "2020-01-01T00:00:00.001Z" },
  { repo: "b/new", language: "Ruby", analyzedAt: "2026-01-01" },
  { repo: "b/same-day", language: "Ruby", analyzedAt: "2026-01-01" },
  { repo: "c/undated", language: "Go" },
  error(1, "a/old", "slow", "socket deadline exceeded for shard", [
    "Retry with exponential backoff, up to `maxRetries` times.",
    "Retry with an exponential backoff.",
    "Check the proxy settings.",
  ]),
  error(2, "a/old", "slow", "quota window elapsed", ["check the proxy setting", "Check the DNS records."]),
  error(3, "b/new", "slow", "lease renewal overdue", [
    "RETRYING with exponential backoff helps",
    "Do not retry with exponential backoff.",
  ]),
  error(4, "b/new", "refused", "socket deadline exceeded for shard", ["Check the proxy settings."]),
  error(5, "c/undated", "refused", "socket deadline exceeded for shard"),
  error(6, "c/undated", "limited", "quota window elapsed"),
]);

it("puts a family's like fixes together, and counts each error and library once", async () => {
  const { family } = await graph.ask(
    `{ family(slug: "slow") { commonSolutions(top: 3) { text errorCount repoCount } } }`,
  );
  expect(family.commonSolutions).toEqual([
    { text: "Retry with an exponential backoff.", errorCount: 2, repoCount: 2 },
    { text: "check the proxy setting", errorCount: 2, repoCount: 1 },
    { text: "Check the DNS records.", errorCount: 1, repoCount: 1 },
  ]);
});

it("names the families that a family's errors are related to, by their share", async () => {
  const { family } = await graph.ask(`{ family(slug: "slow") { related { score family { slug } } } }`);
  expect(family.related).toEqual([
    { family: { slug: "refused" }, score: 2 / 3 },
    { family: { slug: "limited" }, score: 1 / 3 },
  ]);
});

it("filters the related errors of many errors in one statement", async () => {
  const before = graph.statements.length;
  const { errors } = await graph.ask(`{ errors(filter: { messageContains: "socket" }, orderBy: ID) {
    nodes { related(scope: OTHER_REPOS, reasons: [SAME_MESSAGE], filter: { languages: ["Go"] }) { nodes { id } } } } }`);
  expect(errors.nodes.map(({ related }) => related.nodes.map(({ id }) => id).sort())).toEqual([
    [idOf(5)],
    [idOf(1), idOf(5)],
    [idOf(1)],
  ]);
  expect(
    graph.statements.slice(before).filter((text) => text.startsWith("select key from errors")),
  ).toHaveLength(1);
});

it("pages through repos by when they were analysed, both ways", async () => {
  async function walk(reverse) {
    const names = [];
    for (let after = null, more = true; more; ) {
      const { repos } = await graph.ask(
        `query($after: String) { repos(orderBy: ANALYZED_AT, reverse: ${reverse}, first: 1, after: $after) {
          nodes { name } pageInfo { hasNextPage endCursor } } }`,
        { after },
      );
      names.push(repos.nodes[0].name);
      ({ hasNextPage: more, endCursor: after } = repos.pageInfo);
    }
    return names;
  }
  expect(await walk(false)).toEqual(["b/new", "b/same-day", "a/old", "c/undated"]);
  expect(await walk(true)).toEqual(["c/undated", "a/old", "b/same-day", "b/new"]);
});

it("selects the errors with notes, and those without", async () => {
  await graph.ask(`mutation { addNote(error: "${idOf(3)}", text: "Seen on Mondays.") { __typename } }`);
  const { noted, plain } = await graph.ask(`{
    noted: errors(filter: { hasNotes: true }) { nodes { id } }
    plain: errors(filter: { hasNotes: false }) { totalCount } }`);
  expect([noted.nodes, plain.totalCount]).toEqual([[{ id: idOf(3) }], 5]);
});
