import { describe, expect, test } from "vitest";
import { readWith } from "./reading.js";
import { workbookOf } from "./workbook.js";

const asRepo = "a/b";

/** A file of one record with one more field. A catalogue is told to read that field, so that it rejects a bad value. */
const FORMATS = {
  CSV: (field, text) => readWith(`repo,errorMessage,${field}\na/b,x,"${text}"\n`),
  JSON: (field, text) => readWith(JSON.stringify({ repo: "a/b", errorMessage: "x", [field]: text })),
  YAML: (field, text) => readWith(`repo: a/b\nerrorMessage: x\n${field}: ${text}\n`),
  TOML: (field, text) =>
    readWith(`[E1]\nmessage = "x"\nwhen = "${text}"\n`, { asRepo, map: { [field]: "when" } }),
  properties: (field, text) =>
    readWith(`E1.message=x\nE1.when=${text}\n`, { asRepo, map: { [field]: "when" } }),
  "a workbook": (field, text) =>
    readWith(
      workbookOf({
        S: [
          ["repo", "message", field],
          ["a/b", "x", text],
        ],
      }),
    ),
};

describe.each(Object.entries(FORMATS))("in %s", (_, read) => {
  test.each([
    ["lineNumber", "1,234", 1234],
    ["lineNumber", "12\u00a0000", 12_000],
    ["lineNumber", "88,00", 88],
    ["lineNumber", "2.05E+04", 20_500],
    ["httpStatus", "4,04e2", 404],
    ["analyzedAt", "2026/09/13", "2026-09-13T00:00:00.000Z"],
    ["analyzedAt", "9/13/2026 1:50 PM", "2026-09-13T13:50:00.000Z"],
    ["analyzedAt", "9/13/26 12:05:09 am", "2026-09-13T00:05:09.000Z"],
    ["analyzedAt", "13.09.2026 01:50", "2026-09-13T01:50:00.000Z"],
    ["analyzedAt", "3/3/2026", "2026-03-03T00:00:00.000Z"],
    ["analyzedAt", "2026/1/2", "2026-01-02T00:00:00.000Z"],
    ["analyzedAt", "2-Jan-26", "2026-01-02T00:00:00.000Z"],
    ["analyzedAt", "Friday, January 2nd, 2026", "2026-01-02T00:00:00.000Z"],
    ["analyzedAt", "Sun, 13 Sep 2026 13:50:00 +0200", "2026-09-13T11:50:00.000Z"],
    ["analyzedAt", "46024.5", "2026-01-02T12:00:00.000Z"],
  ])("%s reads %j", async (field, text, value) => {
    expect((await read(field, text)).records).toMatchObject([{ [field]: value }]);
  });

  test.each([
    ["analyzedAt", "01/02/2024", /can mean 2024-01-02 or 2024-02-01/],
    ["analyzedAt", "13/09/26", /can mean 2026-09-13 or 2013-09-26/],
    ["analyzedAt", "31/02/2026", /expected an ISO 8601 date/],
    ["lineNumber", "1.000", /can mean 1000 or 1/],
    ["lineNumber", "2.05E+01", /expected a whole number/],
  ])("%s rejects %j", async (field, text, cause) => {
    expect((await read(field, text)).records).toEqual([{ field, cause: expect.stringMatching(cause) }]);
  });
});

test("TOML's own dates and long numbers are read as they are written", async () => {
  const text = '[[errors]]\ncode = 9007199254740993\nmessage = "x"\nanalyzedAt = 2026-09-13\n';
  expect((await readWith(text, { asRepo })).records).toMatchObject([
    { errorCode: "9007199254740993", analyzedAt: "2026-09-13T00:00:00.000Z" },
  ]);
});
