import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyFilter, changedAt, constant, selects } from "../../support/filters.js";
import { openGraph } from "../../support/graph.js";
import { DATES, sampleRecords } from "../../support/records.js";

const records = sampleRecords(90);
const [TAG, OTHER_TAG] = records.find(({ tags }) => tags.length > 1).tags;
const graph = await openGraph();
// Every record is first stored otherwise, so that the stored counts have had to follow changes.
await graph.load(
  records.map(({ id, analyzedAt, contentChangedAt }, index) => ({
    ...records.at(index - 1),
    id,
    analyzedAt,
    contentChangedAt,
  })),
);
await graph.load([{ repo: "zeta/core", language: "Zig" }, ...records]);

/** Each dimension's field in a row, its filter field, and a record's values for it. */
const DIMENSIONS = {
  REPO: ["repo", "repos", (record) => [record.repo]],
  LANGUAGE: ["language", "languages", (record) => [record.repo === "zeta/core" ? "Zig" : "JavaScript"]],
  FAMILY: ["family", "families", (record) => [record.backgroundTag]],
  TAG: ["tag", "tags", (record) => (record.tags.length > 0 ? record.tags : [null])],
  SEVERITY: ["severity", "severities", (record) => [constant(record.severity)]],
  ERROR_TYPE: ["errorType", "errorTypes", (record) => [constant(record.errorType) ?? null]],
  ERROR_CLASS: ["errorClass", "errorClasses", (record) => [record.errorClass]],
  ERROR_CODE: ["errorCode", "errorCodes", (record) => [record.errorCode]],
  HTTP_STATUS: ["httpStatus", "httpStatuses", (record) => [record.httpStatus]],
  HANDLING_STRATEGY: [
    "handlingStrategy",
    "handlingStrategies",
    (record) => [constant(record.handlingStrategy) ?? null],
  ],
  FILE_PATH: ["filePath", "filePaths", (record) => [record.filePath]],
  ORIGIN: ["origin", "origins", () => ["RECORD"]],
  OWNER: ["owner", "owners", (record) => (record.owners.length > 0 ? record.owners : [null])],
};
const anyDimension = fc.constantFrom(...Object.keys(DIMENSIONS));
const selected = (filter) => records.filter((record) => selects(record, filter));
const asSet = (rows) => rows.map((row) => JSON.stringify(row)).sort();

function groups(members, [dimension, ...rest]) {
  if (!dimension)
    return [{ count: members.length, repoCount: new Set(members.map(({ repo }) => repo)).size }];
  const [field, , valuesOf] = DIMENSIONS[dimension];
  return [...new Set(members.flatMap(valuesOf))].flatMap((value) =>
    groups(
      members.filter((record) => valuesOf(record).includes(value)),
      rest,
    ).map((group) => ({ [field]: value, ...group })),
  );
}

function facetOf(members, by) {
  const [field] = DIMENSIONS[by];
  return groups(members, [by])
    .filter((group) => group[field] !== null)
    .map((group) => ({ value: String(group[field]), count: group.count }));
}

async function stats(filter, groupBy, top = 1000) {
  const fields = groupBy.map((dimension) => DIMENSIONS[dimension][0]).join(" ");
  const { errorStats } = await graph.ask(
    `query($filter: ErrorFilter, $groupBy: [Dimension!]!, $top: Int!) {
      errorStats(filter: $filter, groupBy: $groupBy, top: $top) { truncated rows { ${fields} count repoCount } }
    }`,
    { filter, groupBy, top },
  );
  return { ...errorStats, scanned: /from errors\b/.test(graph.statements.at(-1)) };
}

describe("errorStats", () => {
  it("counts what the filter selects, alike from stored counts and by scanning", async () => {
    let fromStoredCounts = 0;
    await fc.assert(
      fc.asyncProperty(anyFilter, fc.uniqueArray(anyDimension, { maxLength: 3 }), async (filter, groupBy) => {
        const chosen = await stats(filter, groupBy);
        expect(asSet(chosen.rows)).toEqual(asSet(groups(selected(filter), groupBy)));
        if (chosen.scanned) return;
        fromStoredCounts++;
        // No stored count knows the messages, and none has this one.
        const scanning = await stats({ anyOf: [filter], not: { messageContains: "§" } }, groupBy);
        expect(scanning).toEqual({ ...chosen, scanned: true });
      }),
      { numRuns: 400 },
    );
    expect(fromStoredCounts).toBeGreaterThan(40);
  });

  it.each([
    [{}, ["TAG"]],
    [{}, ["FAMILY"]],
    [{}, ["SEVERITY", "FAMILY"]],
    [{}, ["TAG", "SEVERITY"]],
    [{ severities: ["INFO"] }, ["FAMILY"]],
    [{ severities: ["ERROR"] }, ["TAG"]],
    [{ severities: ["ERROR"] }, ["ERROR_CLASS"]],
    [{ changedFrom: DATES[1], repos: ["acme/*"] }, ["SEVERITY"]],
    [{}, ["REPO", "SEVERITY"]],
    [{ hasFamily: false }, ["FAMILY", "SEVERITY"]],
    [{ severities: ["CRITICAL", "INFO"] }, ["TAG"]],
    [{ languages: ["zig"] }, ["TAG", "REPO"]],
    [{ repos: ["zeta/core"] }, ["FAMILY", "SEVERITY"]],
    [{ tags: [TAG] }, []],
    [{ tags: [TAG], not: { severities: ["INFO"] } }, ["REPO", "SEVERITY"]],
    [{ not: { families: ["timeout"] } }, ["LANGUAGE", "FAMILY"]],
    [{ hasSolutions: true, severities: ["ERROR"] }, ["ERROR_TYPE", "HTTP_STATUS", "HANDLING_STRATEGY"]],
  ])("reads no error for %j by %j", async (filter, groupBy) => {
    const { rows, scanned } = await stats(filter, groupBy);
    expect([asSet(rows), scanned]).toEqual([asSet(groups(selected(filter), groupBy)), false]);
  });

  it.each([
    [{ tags: [TAG] }, ["TAG"]],
    [{ tags: [TAG, OTHER_TAG] }, []],
    [{ tags: [TAG], not: { tags: [OTHER_TAG] } }, []],
    [{ not: { tags: [TAG] } }, []],
  ])("knows which tags go together for %j by %j", async (filter, groupBy) => {
    expect(asSet((await stats(filter, groupBy)).rows)).toEqual(asSet(groups(selected(filter), groupBy)));
  });

  it("gives the start of the whole table for any top, and says when that is not all", () =>
    fc.assert(
      fc.asyncProperty(fc.uniqueArray(anyDimension, { maxLength: 2 }), fc.nat(12), async (groupBy, top) => {
        const { rows } = await stats({}, groupBy);
        const counts = rows.map(({ count }) => count);
        expect(counts).toEqual(counts.toSorted((a, b) => b - a));
        expect(await stats({}, groupBy, top)).toMatchObject({
          rows: rows.slice(0, top),
          truncated: rows.length > top,
        });
      }),
      { numRuns: 40 },
    ));

  it("gives each group's share of solved errors, and the start of the table in any order", () =>
    fc.assert(
      fc.asyncProperty(
        anyFilter,
        anyDimension,
        fc.constantFrom("COUNT", "NAME", "SOLVED_SHARE"),
        async (filter, by, orderBy) => {
          const [field, , valuesOf] = DIMENSIONS[by];
          const table = (args) =>
            `errorStats(filter: $filter, groupBy: [${by}], orderBy: ${orderBy}, ${args}) { rows { value: ${field} count solvedShare } }`;
          const { all, first, last } = await graph.ask(
            `query($filter: ErrorFilter) { all: ${table("")} first: ${table("top: 2")} last: ${table("top: 2, reverse: true")} }`,
            { filter },
          );
          for (const { value, count, solvedShare } of all.rows) {
            const solved = selected(filter).filter(
              (record) => valuesOf(record).includes(value) && record.solutions.length > 0,
            );
            expect(solvedShare).toBe(solved.length / count);
          }
          const ranks = all.rows.map(
            (row) => ({ COUNT: row.count, NAME: 0, SOLVED_SHARE: row.solvedShare })[orderBy],
          );
          expect(ranks).toEqual(ranks.toSorted((a, b) => b - a));
          expect([first.rows, last.rows]).toEqual([all.rows.slice(0, 2), all.rows.toReversed().slice(0, 2)]);
        },
      ),
      { numRuns: 60 },
    ));

  it("orders by name", async () => {
    const { rows } = (await graph.ask("{ errorStats(groupBy: [FAMILY], orderBy: NAME) { rows { family } } }"))
      .errorStats;
    expect(rows.map(({ family }) => family)).toEqual(["bad-input", "not-found", "timeout", null]);
  });
});

describe("a facet", () => {
  it("has the values of the list, and each selects its count", () =>
    fc.assert(
      fc.asyncProperty(anyFilter, anyDimension, async (filter, by) => {
        const query =
          "query($filter: ErrorFilter, $by: Dimension!) { errors(filter: $filter) { totalCount facet(by: $by) { value count } } }";
        const { facet } = (await graph.ask(query, { filter, by })).errors;
        expect(asSet(facet)).toEqual(asSet(facetOf(selected(filter), by)));
        for (const { value, count } of facet.slice(0, 1)) {
          const narrowed = {
            anyOf: [filter],
            [DIMENSIONS[by][1]]: [by === "HTTP_STATUS" ? Number(value) : value],
          };
          expect((await graph.ask(query, { filter: narrowed, by })).errors.totalCount).toBe(count);
        }
      }),
    ));

  it("leads from each value to its errors, in the list's order, also on a search", () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(fc.constant({}), anyFilter), anyDimension, async (filter, by) => {
        const list = `{ nodes { id } facet(by: ${by}, top: 2) { value count errors(first: 3) { totalCount nodes { id } } } }`;
        const lists = await graph.ask(
          `query($filter: ErrorFilter) {
            errors(filter: $filter, orderBy: SEVERITY, reverse: true, first: 100) ${list}
            search(query: "missing", filter: $filter, first: 100) ${list}
          }`,
          { filter },
        );
        const valuesOf = ({ id }) =>
          DIMENSIONS[by][2](records.find((record) => record.id === id)).map(String);
        for (const { nodes, facet } of Object.values(lists)) {
          for (const { value, count, errors } of facet) {
            const expected = nodes.filter((node) => valuesOf(node).includes(value));
            expect(errors).toEqual({ totalCount: count, nodes: expected.slice(0, 3) });
          }
        }
      }),
      { numRuns: 40 },
    ));

  it("means the same under every hub and on a search, with a statement for each kind of parent", () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(fc.constant({}), anyFilter), anyDimension, async (filter, by) => {
        const facet = "facet(by: $by) { value count }";
        const list = `nodes { label errors(filter: $filter) { ${facet} } }`;
        const before = graph.statements.length;
        const { search, ...hubs } = await graph.ask(
          `query($filter: ErrorFilter, $by: Dimension!) {
            repos { ${list} } tags { ${list} } families { ${list} }
            search(query: "missing", filter: $filter) { ${facet} }
          }`,
          { filter, by },
        );
        expect(graph.statements.slice(before).filter((text) => text.includes("with ties"))).toHaveLength(4);
        expect(asSet(search.facet)).toEqual(
          asSet(facetOf(selected({ anyOf: [filter], messageContains: "missing" }), by)),
        );
        for (const [field, { nodes }] of Object.entries(hubs)) {
          for (const { label, errors } of nodes) {
            expect(asSet(errors.facet)).toEqual(
              asSet(facetOf(selected({ anyOf: [filter], [field]: [label] }), by)),
            );
          }
        }
      }),
      { numRuns: 60 },
    ));
});

it("lists the repos, tags and families that have an error which the filter selects", () =>
  fc.assert(
    fc.asyncProperty(anyFilter, async (filter) => {
      const list = "(filter: $filter) { totalCount nodes { label } }";
      const lists = await graph.ask(
        `query($filter: ErrorFilter) { REPO: repos${list} TAG: tags${list} FAMILY: families${list} }`,
        { filter },
      );
      for (const [by, { totalCount, nodes }] of Object.entries(lists)) {
        const expected = facetOf(selected(filter), by).map(({ value }) => value);
        expect([totalCount, nodes.map(({ label }) => label).sort()]).toEqual([
          expected.length,
          expected.sort(),
        ]);
      }
    }),
    { numRuns: 60 },
  ));

describe("errorSeries", () => {
  const anyBound = fc.constantFrom(null, ...DATES);

  it("puts each selected error into the bucket of its date", () =>
    fc.assert(
      fc.asyncProperty(
        fc.record({
          filter: anyFilter,
          groupBy: fc.option(anyDimension),
          interval: fc.constantFrom("DAY", "WEEK", "MONTH"),
          timeField: fc.constantFrom("ANALYZED_AT", "CONTENT_CHANGED_AT"),
          from: anyBound,
          to: anyBound,
        }),
        async (args) => {
          const { filter, groupBy, timeField, from, to } = args;
          fc.pre(!from || !to || from <= to);
          const { errorSeries } = await graph.ask(
            `query($filter: ErrorFilter, $groupBy: Dimension, $interval: Interval!, $timeField: TimeField!, $from: DateTime, $to: DateTime) {
              errorSeries(filter: $filter, groupBy: $groupBy, interval: $interval, timeField: $timeField, from: $from, to: $to) {
                points { time key count }
              }
            }`,
            args,
          );
          const starts = errorSeries.points.map(({ time }) => time);
          const expected = selected(filter).flatMap((record) => {
            const date = timeField === "ANALYZED_AT" ? record.analyzedAt : changedAt(record);
            if (!date || (from && date < from) || (to && date >= to)) return [];
            const keys = groupBy ? DIMENSIONS[groupBy][2](record) : [null];
            return keys.map((key) => [starts.findLast((start) => start <= date), key && String(key)]);
          });
          const counted = errorSeries.points.flatMap(({ time, key, count }) =>
            Array(count).fill([time, key]),
          );
          expect(asSet(counted)).toEqual(asSet(expected));
        },
      ),
    ));
});
