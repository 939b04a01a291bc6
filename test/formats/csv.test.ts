import { parse } from "csv-parse/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { csvHeader, csvRow } from "../../src/formats/csv.js";
import {
  entriesOf,
  failureOf,
  kindsOf,
  minimal,
  parsed,
  readWith,
  recordInputs,
  recordsOf,
} from "./reading.js";

const HEADER = "repo,errorMessage\n";

/** The one record of a table with one more column, or its problem. */
async function withCell(column, cell) {
  const [record] = await recordsOf(`repo,errorMessage,${column}\na/b,x,"${cell.replaceAll('"', '""')}"\n`);
  return record;
}

test.each([
  ["semicolons", "repo;errorMessage\r\nacme/billing;a, b\r\n;\r\n"],
  ["tabs", "repo\terrorMessage\nacme/billing\ta, b"],
  ["bars", "repo|errorMessage\nacme/billing|a, b"],
  ["lone CRs", 'repo,errorMessage\racme/billing,"a, b"\r'],
  [
    "titles and Excel's separator line",
    "sep=;\nNote: our errors, 2026\n\nrepo;errorMessage\n\nacme/billing;a, b\n",
  ],
  ["headings in words", '"Error\nMessage", REPO \n"a, b",acme/billing\n'],
  ["everyday headings", 'Repository,Message\nacme/billing,"a, b"\n'],
  ["spaces after the commas", 'repo, errorMessage\nacme/billing, "a, b"\n'],
  ["row numbers and empty columns", ',repo,errorMessage,,\n0,acme/billing,"a, b",,\n'],
  ["a short row", 'repo,errorMessage,tags\nacme/billing,"a, b"\n'],
  ["a header that comes again", `${HEADER}\ufefferrorMessage,repo\n"a, b",acme/billing\n`],
])("reads a table with %s", async (_, text) => {
  expect(await recordsOf(text)).toEqual([parsed(minimal("a, b"))]);
});

describe("a cell", () => {
  test.each([
    ["sourceCode", '  if (a)\r\n\t"b" \n', '  if (a)\r\n\t"b" \n'],
    ["documentation", "'--force' is required", "'--force' is required"],
    ["errorCode", "007", "007"],
    ["errorCode", "", null],
    ["solutions", "Wait, then retry\r\n\r\n[admin] Restart", ["Wait, then retry", "[admin] Restart"]],
    ["solutions", '["a\\nb", "c"]', ["a\nb", "c"]],
    ["tags", "HTTP, Rate Limit;tls\ndns", ["http", "rate-limit", "tls", "dns"]],
  ])("of %s reads %j", async (field, cell, value) => {
    expect(await withCell(field, cell)).toHaveProperty(field, value);
  });

  test.each([
    ["id", "1.23457E+15", /expected 16 hex digits/],
    ["solutions", "['a', 'b']", /starts like a JSON list/],
  ])("of %s rejects %j", async (field, cell, cause) => {
    expect(await withCell(field, cell)).toEqual({ field, cause: expect.stringMatching(cause) });
  });

  test.each([
    ["Team", "Payments", { Team: "Payments" }],
    ["Team", "", {}],
    ["priority", "3", { priority: 3 }],
    ["since", "1.10", { since: "1.10" }],
    ["message", '"Bob"', { message: '"Bob"' }],
  ])("of the unknown column %s keeps %j", async (column, cell, extra) => {
    expect((await withCell(column, cell)).extra).toEqual(extra);
  });
});

test("rejects a bad row alone, by the line that it starts on", async () => {
  const text = `Title\r\n${HEADER}a/b,"two\r\nlines"\r\n\r\na/b,one, two\r\na/b,"say "hi" now"\r\na/b,\r\na/b,5" disk\r\n`;
  expect(await entriesOf(text)).toMatchObject([
    { position: { line: 3 }, kind: "record" },
    { position: { line: 6 }, problem: { cause: expect.stringContaining("cell 3 has no heading") } },
    { position: { line: 7 }, problem: { cause: expect.stringContaining("quote inside a quoted cell") } },
    { position: { line: 8 }, problem: { field: "errorMessage" } },
    { position: { line: 9 }, record: { errorMessage: '5" disk' } },
  ]);
});

test.each(['"name" is required', '"name"', '"a""b" c', '"open', 'say "x"'])(
  "keeps the quotes of %s in a TSV that quotes nothing",
  async (errorMessage) => {
    const text = `repo\terrorMessage\tdocumentation\na/b\t${errorMessage}\tsee "d"\n`;
    expect(await recordsOf(text)).toMatchObject([{ errorMessage, documentation: 'see "d"' }]);
  },
);

test.each([
  ['a/b\t"say ""x"""\t7', 'say "x"'],
  ['a/b\t"one, two"\t7', "one, two"],
  ['a/b\t"one\ttwo\nthree"\t7', "one\ttwo\nthree"],
  ['"a/b"\t"name"\t7', "name"],
])("takes off the quotes that a spreadsheet wrote in %j", async (row, errorMessage) => {
  expect(await recordsOf(`repo\terrorMessage\tlineNumber\n${row}\n`)).toMatchObject([{ errorMessage }]);
});

test("keeps a column named code as a custom field, and names the flag that reads it", async () => {
  const text = "repo,code,message\na/b,E1,x\n";
  expect(await readWith(text)).toMatchObject({
    records: [{ errorCode: null, extra: { code: "E1" } }],
    notes: [expect.stringContaining("--map errorCode=code")],
  });
  const { records } = await readWith(text, { map: { errorCode: "code" } });
  expect(records).toEqual([parsed({ repo: "a/b", errorCode: "E1", errorMessage: "x" })]);
});

test("rejects a row in an encoding that it would misread", async () => {
  const bytes = iconv.encode(`${HEADER}a/b,Ошибка\na/b,x\n`, "windows-1251");
  expect(await recordsOf(bytes)).toMatchObject([
    { cause: expect.stringMatching(/--encoding/) },
    { errorMessage: "x" },
  ]);
});

test("is not taken for JSON Lines because of its cells", async () => {
  expect(await kindsOf(`${HEADER}a/b,"got\n${'{""a"":1}\n'.repeat(9)}"\n`)).toEqual(["record"]);
});

test.each([
  ["a cut inside quotes", `${HEADER}a/b,x\na/b,"one\ntw`, /line 3: a quoted cell is not closed/],
  ["a quote that swallows a row", `${HEADER}a/b,"one\na/b,"two"\n`, /line 2: a quoted cell is not closed/],
  ["a cut between cells", "repo,errorMessage,tags\na/b,x,t\na/b,on", /line 3: the last row has 2 of 3 cells/],
  ["a missing column", "repo,errorCode\na/b,E1\n", /line 1: the header has no column named errorMessage/],
  [
    "a column that stands twice",
    "repo,Error Message,error_message\n",
    /two columns are named "errorMessage"/,
  ],
])("refuses %s", async (_, text, message) => {
  expect(await failureOf(text)).toMatch(message);
});

describe("an export", () => {
  function toCsv(records) {
    const extraNames = [...new Set(records.flatMap(({ extra }) => Object.keys(extra)))];
    return csvHeader(extraNames) + records.map((record) => csvRow(record, extraNames)).join("");
  }

  const anyRecords = recordInputs.map((inputs) => inputs.map(parsed));

  test("any records read back exactly", async () => {
    await fc.assert(
      fc.asyncProperty(anyRecords, async (records) => {
        expect(await recordsOf(toCsv(records))).toStrictEqual(records);
      }),
      { numRuns: 500 },
    );
  });

  test("a strict parser reads it, and finds no cell that would run as a formula", () => {
    fc.assert(
      fc.property(anyRecords, (records) => {
        const rows = parse(toCsv(records), { bom: true });
        expect(rows).toHaveLength(records.length + 1);
        expect(rows.flat().filter((cell) => /^(?:[\t\r]|\s*[=+\-@])/.test(cell))).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });

  test("ordinary values stay readable", () => {
    const record = parsed({ ...minimal("=1+1"), errorCode: "'a'", team: "Payments", rank: 2, ticket: "17" });
    const [row] = parse(toCsv([record]), { bom: true, columns: true });
    expect(row).toMatchObject({
      errorMessage: "'=1+1",
      errorCode: "'a'",
      tags: "",
      team: "Payments",
      rank: "2",
      ticket: '"17"',
    });
  });
});
