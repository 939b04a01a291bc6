import { gzipSync } from "node:zlib";
import { stringify as toProperties } from "dot-properties";
import fc from "fast-check";
import iconv from "iconv-lite";
import { stringify as toToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { stringify as toYaml } from "yaml";
import { csvHeader, csvRow } from "../../../src/formats/csv.js";
import { UnreadableInput } from "../../../src/formats/unreadable-input.js";
import { awkwardText, jsonLines, parsed, readWith } from "../reading.js";
import { workbookOf } from "../workbook.js";

const repo = "acme/shop";
const read = (content, options = {}) => readWith(content, { asRepo: repo, ...options });
const failure = (content, options?) => read(content, options).then(() => "no failure", String);
/** Each record as its code and message, or its problem. */
const pairs = async (content, options?) =>
  (await read(content, options)).records.map((one) => one.cause ?? [one.errorCode, one.errorMessage]);

const byCode = (list, toValue) => Object.fromEntries(list.map(({ code, ...rest }) => [code, toValue(rest)]));
const messages = (list) => byCode(list, ({ message }) => message);
const fields = (list) => byCode(list, (rest) => rest);
const rows = (list) => [["code", "message"], ...list.map(({ code, message }) => [code, message])];
const table = (list, separator) =>
  rows(list)
    .map((cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)}\n`)
    .join("");
const yaml = (value) =>
  toYaml(value, { defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN", doubleQuotedAsJSON: true });

const SHAPES = {
  "a JSON map to messages": (list) => JSON.stringify(messages(list), null, 2),
  "a JSON map to fields": (list) => JSON.stringify(fields(list)),
  "a JSON list under a key": (list) => JSON.stringify({ service: "shop", errors: list }, null, 2),
  "JSON Lines": jsonLines,
  "a YAML map to messages": (list) => yaml(messages(list)),
  "a YAML map to fields": (list) => yaml(fields(list)),
  "a YAML list": yaml,
  "TOML keys": (list) => toToml(messages(list)),
  "TOML tables": (list) => toToml({ error: fields(list) }),
  "a TOML list": (list) => toToml({ errors: list }),
  properties: (list) => toProperties(messages(list), { latin1: false }),
  "properties with fields": (list) => toProperties(fields(list)),
  CSV: (list) => table(list, ","),
  TSV: (list) => table(list, "\t"),
};

const LIST = [
  { code: "E100", message: "The basket has no items" },
  { code: "COUPON_EXPIRED", message: "Coupon #%s ran out, café: a=b; see {0}" },
];
const toRecords = (list) =>
  list.map(({ code, message }) => parsed({ repo, errorCode: code, errorMessage: message }));

const anyList = fc.uniqueArray(
  fc.record({
    code: fc.stringMatching(/^[A-Z]{1,3}_?\d{1,3}$/),
    message: fc
      .string({ unit: fc.constantFrom(..."ab é😀\"'\\{}[],;:|#=%&!-\t\n") })
      .map((text) => `A${text.replaceAll("''", "")}.`),
  }),
  { selector: ({ code }) => code, minLength: 1, maxLength: 5 },
);

describe.each(Object.entries(SHAPES))("%s", (_, write) => {
  const text = write(LIST);

  test("gives any entries back", async () => {
    await fc.assert(
      fc.asyncProperty(anyList, async (list) => {
        expect((await read(write(list))).records).toEqual(toRecords(list));
      }),
      { numRuns: 60 },
    );
  });

  test("reads the same however it was saved", async () => {
    const savings = [
      `\ufeff${text.replaceAll("\n", "\r\n")}`,
      `\n\n${text.trimEnd()}`,
      text.replace(/\b(?:code|message|errors?)\b/g, (name) => name.toUpperCase()),
      iconv.encode(text, "utf-16le", { addBOM: true }),
      iconv.encode(text, "windows-1252"),
      gzipSync(text),
    ];
    for (const saved of savings) expect((await read(saved)).records).toEqual(toRecords(LIST));
  });

  test("when damaged anywhere, gives entries or one line that says why not", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length), fc.nat(5), awkwardText, async (at, removed, inserted) => {
        await read(text.slice(0, at) + inserted + text.slice(at + removed)).catch((error) => {
          expect(error).toBeInstanceOf(UnreadableInput);
          expect(error.message).not.toMatch(/[\r\n]/);
        });
      }),
      { numRuns: 100 },
    );
  });
});

test("a sheet gives any entries back", async () => {
  await fc.assert(
    fc.asyncProperty(anyList, async (list) => {
      expect((await read(workbookOf({ Errors: rows(list) }))).records).toEqual(toRecords(list));
    }),
    { numRuns: 30 },
  );
});

describe("columns", () => {
  test("are taken by their obvious names, and the others are kept", async () => {
    const { records, notes } = await read(
      'Code,Message,Status,Fix,Description,Owner,Runbook\nE1,Gone,410,"Wait\nRetry",It left,@shop,https://wiki.example/1\n',
    );
    const known = { errorCode: "E1", errorMessage: "Gone", httpStatus: 410, solutions: ["Wait", "Retry"] };
    expect(records).toEqual([
      parsed({
        repo,
        ...known,
        documentation: "It left",
        owners: "@shop",
        Runbook: "https://wiki.example/1",
      }),
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/^read Code as errorCode, Status as httpStatus, .*Fix as solutions/),
    ]);
  });

  test("are listed when none is plainly the message, with flags that work", async () => {
    const text =
      "Shop errors\n\nName;Status;What it says\nEMPTY;400;The basket is empty\nGONE;410;It has left\n";
    expect(await failure(text)).toContain(
      "The columns are Name, Status, What it says. Name it, as with --map 'errorMessage=What it says' --map errorCode=Name",
    );
    expect(await pairs(text, { map: { message: "what it says", errorCode: "Name" } })).toEqual([
      ["EMPTY", "The basket is empty"],
      ["GONE", "It has left"],
    ]);
    expect(await failure(text, { map: { errorMessage: "Says" } })).toMatch(
      /names no column. The columns are Name,/,
    );
  });

  test("are numbered in a table with no header", async () => {
    const text = "0, No error\n1, The pump is stuck\n";
    expect(await failure(text)).toContain("--map errorMessage=2 --map errorCode=1");
    expect(await pairs(text, { map: { errorMessage: "2", errorCode: "1" } })).toEqual([
      ["0", "No error"],
      ["1", "The pump is stuck"],
    ]);
  });

  test("may be a map's key, or lie within another", async () => {
    expect(
      await pairs('{"It is gone": {"code": 1}, "It is late": {"code": 2}}', { map: { errorMessage: "key" } }),
    ).toEqual([
      ["1", "It is gone"],
      ["2", "It is late"],
    ]);
    const text = "E1:\n  message: {en: Gone, de: Weg}\n";
    expect((await read(text)).records).toMatchObject([
      { errorMessage: "Gone", extra: { "message.de": "Weg" } },
    ]);
    expect(await pairs(text, { map: { errorMessage: "message.de" } })).toEqual([["E1", "Weg"]]);
  });

  test("keep a value that their field cannot hold, unless the user named them", async () => {
    const text = "- {id: 7, message: Gone, status: retired, severity: high}\n";
    expect(await read(text)).toMatchObject({
      records: [{ errorCode: "7", httpStatus: null, extra: { status: "retired", originalSeverity: "high" } }],
      notes: [
        expect.anything(),
        expect.stringContaining('"retired"'),
        expect.stringContaining("originalSeverity"),
      ],
    });
    expect((await read(text, { map: { httpStatus: "status" } })).records).toMatchObject([
      { field: "httpStatus" },
    ]);
  });

  test("of an export read as they do with no flag", async () => {
    const record = parsed({ repo, errorMessage: "=1", solutions: ["a\nb"], tags: ["x"], ticket: 7 });
    expect((await read(csvHeader(["ticket"]) + csvRow(record, ["ticket"]))).records).toEqual([record]);
  });

  test("may not name another repo, unless they are told not to count", async () => {
    const text = "repo,message\nacme/other,Gone\n";
    expect((await read(text)).records).toMatchObject([{ field: "repo" }]);
    expect((await read(text, { map: { repo: "" } })).records).toMatchObject([
      { repo, extra: { originalRepo: "acme/other" } },
    ]);
  });
});

describe("entries", () => {
  test.each([
    [
      "in groups",
      "basket:\n  E1: Empty\ncoupon:\n  E2: Gone\n",
      [
        ["E1", "Empty"],
        ["E2", "Gone"],
      ],
    ],
    [
      "among translations",
      "en:\n  basket: {empty: Empty, full: Full}\n  coupon: {gone: Gone}\n",
      [
        ["basket.empty", "Empty"],
        ["basket.full", "Full"],
        ["coupon.gone", "Gone"],
      ],
    ],
    [
      "in groups that share their keys",
      '{"user": {"notFound": "No such user"}, "order": {"notFound": "No such order"}}',
      [
        ["user.notFound", "No such user"],
        ["order.notFound", "No such order"],
      ],
    ],
    [
      "in groups that describe themselves",
      "- name: Basket\n  description: Of baskets\n  errors:\n  - {code: E1, message: Empty}\n",
      [["E1", "Empty"]],
    ],
    [
      "in a list of pairs",
      "- 404: Gone\n- 500: Broken\n",
      [
        ["404", "Gone"],
        ["500", "Broken"],
      ],
    ],
    [
      "with one that lacks its message",
      "E1: {status: 400}\nE2: {message: Gone}\n",
      ["is required", ["E2", "Gone"]],
    ],
    ["in a file of their own", "code: E1\nmessage: Empty\n", [["E1", "Empty"]]],
    [
      "under keys that are also the names of fields",
      '{"id": "No such id", "message": "It is too long", "version": "It is too old"}',
      [
        ["id", "No such id"],
        ["message", "It is too long"],
        ["version", "It is too old"],
      ],
    ],
    ["beside the file's version", '{"version": "1.2 beta", "E1": "Empty"}', [["E1", "Empty"]]],
    [
      "with and without fields",
      '{"$schema": "x", "E1": "Empty", "E2": {"msg": "Gone"}}',
      [
        ["E1", "Empty"],
        ["E2", "Gone"],
      ],
    ],
    [
      "with variants, and lines",
      '{"BAD": {"message": ["It is bad.", "Why:"], "subClass": {"OLD": {"message": ["Too old."]}}}}',
      [
        ["BAD", "It is bad.\nWhy:"],
        ["BAD.OLD", "It is bad.\nWhy: Too old."],
      ],
    ],
    [
      "with long numbers",
      '[{"code": 12345678901234567890, "message": "Gone"}]',
      [["12345678901234567890", "Gone"]],
    ],
    [
      "in a MessageFormat",
      "# Ours\na=Can''t find \\\n  {0}\nb = It''s \\u00e9\n",
      [
        ["a", "Can't find {0}"],
        ["b", "It''s é"],
      ],
    ],
    [
      "below the titles of sections",
      "code,message\nBasket errors,\nE1,Empty\nE2,\n",
      [["E1", "Empty"], "is required"],
    ],
  ])("are found %s", async (_, text, expected) => {
    expect(await pairs(text)).toEqual(expected);
  });

  test.each([
    "E1: {says: It is empty}\nE2: {says: It is gone}\n",
    "empty: {says: It is empty, retry: true}\ngone: {says: It is gone, retry: false}\n",
    "empty: {en: It is empty, de: Es ist leer}\ngone: {en: It is gone, de: Es ist weg}\n",
    "empty: {userText: It is empty, fix: Fill it}\ngone: {userText: It is gone, fix: Wait a day}\n",
  ])("whose message has an unknown name are not taken for groups: %j", async (text) => {
    expect(await failure(text)).toContain("no column is plainly the message");
  });

  test("name what was passed over beside them", async () => {
    expect((await read("name: Shop\nerrors:\n  E1: Empty\n")).notes).toEqual([
      "passed over what is no entry: name",
    ]);
  });

  test.each([
    "code,message\nE1,Empty\nE1,Gone\n",
    "E1: Empty\nE1: Gone\n",
    '{"E1": "Empty", "E1": "Gone"}',
    "E1=Empty\nE1=Gone\n",
  ])("that share a code are all kept, each with an id of its own: %j", async (text) => {
    const { records } = await read(text);
    expect(records).toMatchObject([
      { errorCode: "E1", errorMessage: "Empty" },
      { errorCode: "E1", errorMessage: "Gone" },
    ]);
    const reordered = await read("code,message\nE1,Gone\nE1,Late\nE1,Empty\n");
    expect(records.map(({ id }) => id)).toEqual([2, 0].map((at) => reordered.records[at].id));
    expect(records[0].id).not.toBe(records[1].id);
  });

  test("are rejected alone, by their keys", async () => {
    const text =
      "errors:\n  E1:\n    message: Invoice #%s is paid\n  E2:\n    message: a\n    message: b\n  E3:\n    message: c\n";
    expect((await read(text)).entries).toMatchObject([
      { position: { path: "errors > E1" }, problem: { cause: expect.stringContaining("for a comment") } },
      {
        position: { path: "errors > E2" },
        problem: { cause: expect.stringContaining("message stands twice") },
      },
      { kind: "record" },
    ]);
  });
});

test("properties name the key that keeps them from being grouped by code", async () => {
  expect((await read("E1.message=Empty\nE1.fix=Fill it\nversion=3\n")).notes).toEqual([
    "each key was read as an error of its own, E1.fix too, since version belongs to no code that has a message",
  ]);
  expect((await read("basket.empty=Empty\nbasket.full=Full\n")).notes).toEqual([]);
});

test("a file's name decides between properties and what they look like", async () => {
  expect(await pairs('a="Gone"\n')).toEqual([["a", "Gone"]]);
  expect(await pairs('a="Gone"\nb: Invoice #%s\n', { name: "errors.properties" })).toEqual([
    ["a", '"Gone"'],
    ["b", "Invoice #%s"],
  ]);
});

test.each([
  [
    "a README",
    "# Errors\n\nThey are listed here, by code.\nAsk us.\nOr do not.\n",
    /^UnknownFormat: no catalogue found/,
  ],
  ["an empty file", "", /has no entries/],
  ["a header alone", "code,message\n", /has no entries/],
  ["cut JSON", '{"E1": "Empty", "E2": "Go', /cut short/],
  ["a last comma", '{\n"E1": "Empty",\n}', /line 3: not valid JSON/],
  ["broken TOML", '[E1]\nmessage = "Empty\n', /^UnreadableInput: line 2/],
  ["bottomless nesting", `${'{"a":'.repeat(50)}"x"${"}".repeat(50)}`, /nested more than 32/],
])("refuses %s", async (_, text, message) => {
  expect(await failure(text)).toMatch(message);
});
