import fc from "fast-check";
import { expect, test } from "vitest";
import { toEntry } from "../../src/formats/to-entry.js";
import { RECORD_FIELDS } from "../../src/record/error-record.js";
import { minimal } from "./reading.js";

const position = { index: 4 };
const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));

test.each([
  [minimal("x"), { kind: "record", datasetVersion: null }],
  [{ ...minimal("x"), title: "T", stars: 1, record: 2 }, { kind: "record" }],
  [
    { record: minimal("x"), datasetVersion: "v7" },
    { kind: "record", datasetVersion: "v7" },
  ],
  [
    { repo: "a/b", stars: 3 },
    { kind: "repo", repo: { stars: 3 } },
  ],
  [
    { slug: "timeouts", title: "Timeouts" },
    { kind: "article", article: { clusterKey: "tag:timeouts" } },
  ],
])("tells what %j is", (value, entry) => {
  expect(toEntry(value, position)).toMatchObject({ position, ...entry });
});

test.each([
  [{ repo: "a/b" }, "errorMessage"],
  [{ repo: "a/b", description: "d", errorCode: "E1" }, "errorMessage"],
  [{ record: { repo: "a/b", stars: 3 } }, "errorMessage"],
  [{ record: minimal("x"), datasetVersion: {} }, "datasetVersion"],
  [{ record: null }, null],
  [{ repo: "a/b", stars: -1 }, "stars"],
  [{ title: "T" }, "slug"],
  ["text", null],
])("rejects %j for the field %s", (value, field) => {
  expect(toEntry(value, position)).toMatchObject({ kind: "rejected", position, problem: { field } });
});

test("limits nesting", () => {
  expect(toEntry({ ...minimal("x"), tree: nested(32) }, position).kind).toBe("record");
  for (const depth of [33, 100_000]) {
    expect(toEntry({ ...minimal("x"), tree: nested(depth) }, position).problem).toEqual({
      field: "tree",
      cause: "is nested more than 32 levels deep, which is the limit",
    });
  }
});

test("limits size, in values and in names", () => {
  expect(toEntry({ ...minimal("x"), dump: "x".repeat(1_999_000) }, position).kind).toBe("record");
  const huge = "x".repeat(2_000_000);
  for (const dump of [huge, { [huge]: 1 }]) {
    expect(toEntry({ record: { ...minimal("x"), dump } }, position).problem.cause).toMatch(
      /past 2000000 characters/,
    );
  }
});

test("never throws, whatever a field holds", () => {
  const value = fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 }));
  fc.assert(
    fc.property(fc.constantFrom(...RECORD_FIELDS), value, (field, content) => {
      const entry = toEntry({ ...minimal("x"), [field]: content }, position);
      expect(entry.kind === "record" || entry.problem.field === field).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
