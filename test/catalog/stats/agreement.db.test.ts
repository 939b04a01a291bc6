import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyFilter, changedAt, constant, selects } from "../../support/filters.js";
import { openGraph } from "../../support/graph.js";
import { DATES, sampleRecords } from "../../support/records.js";

const records = sampleRecords(90);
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
    [{}, ["REPO", "SEVERITY"]],
    [{ hasFamily: false }, ["FAMILY", "SEVERITY"]],
    [{ severities: ["CRITICAL", "INFO"] }, ["TAG"]],
    [{ languages: ["zig"] }, ["TAG", "REPO"]],
    [{ not: { families: ["timeout"] } }, ["LANGUAGE", "FAMILY"]],
    [{ hasSolutions: true, severities: ["ERROR"] }, ["ERROR_TYPE", "HTTP_STATUS", "HANDLING_STRATEGY"]],
  ])("reads no error for %j by %j", async (filter, groupBy) => {
    const { rows, scanned } = await stats(filter, groupBy);
    expect([asSet(rows), scanned]).toEqual([asSet(groups(selected(filter), groupBy)), false]);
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
