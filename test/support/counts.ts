import { expect } from "vitest";

/** One question for each source of stored counts. */
const questionsAbout = (tag) => [
  [{}, ["REPO", "SEVERITY"]],
  [{}, ["ERROR_TYPE", "HTTP_STATUS", "HANDLING_STRATEGY"]],
  [{ hasSolutions: true }, ["REPO"]],
  [{ changedFrom: "2026-02-01" }, ["REPO", "SEVERITY"]],
  [{}, ["ERROR_CLASS", "SEVERITY"]],
  [{ tags: [tag] }, ["REPO", "SEVERITY"]],
  ...["FAMILY", "TAG"].flatMap((hub) =>
    [[], ["SEVERITY"], ["REPO"], ["REPO", "SEVERITY"]].map((others) => [{}, [hub, ...others]]),
  ),
];

/** Expects the stored counts to give the statistics that a scan of the errors does. */
export async function expectExactStatistics(ask) {
  const rows = `rows {
    repo family tag severity errorType errorClass httpStatus handlingStrategy count repoCount }`;
  const { tags } = await ask("{ tags(first: 1) { nodes { name } } }");
  for (const [filter, groupBy] of questionsAbout(tags.nodes[0].name)) {
    // No stored count knows the messages, and none has this one.
    const { stored, scanned } = await ask(
      `query($filter: ErrorFilter!, $groupBy: [Dimension!]!) {
        stored: errorStats(filter: $filter, groupBy: $groupBy, top: 1000) { ${rows} }
        scanned: errorStats(filter: { anyOf: [$filter], not: { messageContains: "§" } }, groupBy: $groupBy, top: 1000) { ${rows} }
      }`,
      { filter, groupBy },
    );
    expect(stored, JSON.stringify([filter, groupBy])).toEqual(scanned);
  }
}
