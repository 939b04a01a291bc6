import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { entriesOf, failureOf, parsed, readWith, recordInputs, recordsOf } from "./reading.js";

const START = "repo: a/b\nerrorMessage: x\n";

test("gives any records back", async () => {
  await fc.assert(
    fc.asyncProperty(recordInputs, async (inputs) => {
      const text = stringify(inputs, { defaultStringType: "QUOTE_DOUBLE", doubleQuotedAsJSON: true });
      expect(await recordsOf(text)).toEqual(inputs.map(parsed));
    }),
  );
});

test("reads every document, and gives each entry its line", async () => {
  const text = `# Our catalogue
- repo: a/b
  errorMessage: |-
    two
    lines
- repo: a/b
  errorMessage: x
  httpStatus: soon
- {repo: a/b, stars: 3}
---
slug: timeouts
title: Timeouts
---
`;
  expect(await entriesOf(text)).toMatchObject([
    { position: { line: 2 }, record: { errorMessage: "two\nlines" } },
    { position: { line: 6 }, problem: { field: "httpStatus" } },
    { position: { line: 9 }, kind: "repo" },
    { position: { line: 11 }, kind: "article" },
  ]);
});

test.each([
  "0x80070005",
  "007",
  "1.10",
  "12e4567",
  "12345678901234567890",
  ".inf",
  "NO",
  "404",
  "2026-01-02",
])("keeps the code %s as it is written", async (errorCode) => {
  expect(await recordsOf(`${START}errorCode: ${errorCode}\n`)).toMatchObject([{ errorCode }]);
});

test("lets any number of records share an anchor", async () => {
  const text = `- &base {repo: a/b, errorMessage: x, severity: info}\n${"- errorMessage: own\n  <<: *base\n".repeat(500)}`;
  const records = await recordsOf(text);
  expect(records).toHaveLength(501);
  expect(records[500]).toEqual(parsed({ repo: "a/b", errorMessage: "own", severity: "info" }));
});

test.each([
  ["Invoice #%s is already paid", '"#%s is already paid" on line 2 for a comment'],
  ["Order #{id} is gone", "for a comment"],
  ["Order # %d is gone", "for a comment"],
  ["&str is not a number", '"&str" on line 2 for an anchor'],
  ["! is no operator", "for a tag"],
])("rejects the record whose text %j YAML would cut short", async (message, cause) => {
  expect(
    await recordsOf(`- repo: a/b\n  errorMessage: ${message}\n- repo: a/b\n  errorMessage: "${message}"\n`),
  ).toMatchObject([
    { field: "errorMessage", cause: expect.stringContaining(cause) },
    { errorMessage: message },
  ]);
});

test("says so when a comment may be the rest of a text", async () => {
  expect(
    await readWith("repo: a/b # ours\nerrorMessage: Cannot join #general\nsolutions:\n- See #12\n"),
  ).toMatchObject({
    records: [{ errorMessage: "Cannot join", solutions: ["See"] }],
    notes: [expect.stringMatching(/^line 2: "#general" was left out as a comment, like 1 more/)],
  });
});

test("reads plain comments, and anchors that are used, with no remark", async () => {
  const text =
    "repo: a/b # ours\nerrorMessage: &text gone  # %s was dropped\ndocumentation: *text\nhttpStatus: 410 #1\n";
  expect(await readWith(text)).toMatchObject({
    records: [{ errorMessage: "gone", documentation: "gone", httpStatus: 410 }],
    notes: [],
  });
});

test("text without quotes is read whole, or else with a remark", async () => {
  const word = fc.constantFrom(
    "Invoice",
    "#%s",
    "#12",
    "#",
    "&str",
    "!",
    "*x",
    "{0}",
    "a#b",
    "-",
    "is",
    "%s",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 4 }), async (words) => {
      const message = `${words.join(" ")} now`;
      const { records, notes } = await readWith(`repo: a/b\nerrorMessage: ${message}\n`).catch(() => ({
        records: [],
      }));
      if (records[0]?.errorMessage && notes.length === 0) expect(records[0].errorMessage).toBe(message);
    }),
    { numRuns: 400 },
  );
});

const doublings = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join(
  "",
);

test.each([
  ["an open quote", `${START}errorCode: "E1\n`, /line \d: not valid YAML/],
  ["an unquoted colon", "repo: a/b\nerrorMessage: failed: no disk\n", /line 2: not valid YAML.*quote text/],
  ["a word read as a tag", "repo: a/b\nerrorMessage: !important stop\n", /line 2: not valid YAML/],
  ["a forgotten dash", START + START, /line 3: the key repo stands twice/],
  ["an unquoted placeholder", "repo: a/b\nerrorMessage: {{name}}\n", /line 2: a key must be text/],
  ["an alias of itself", `${START}loop: &a [*a]\n`, /line 3: \*a names no earlier anchor/],
  ["aliases that multiply", `${START}k0: &a0 x\n${doublings}`, /aliases take the file past 64 MB/],
  [
    "bottomless nesting",
    `${START}tree: ${"[".repeat(20_000)}${"]".repeat(20_000)}`,
    /^UnreadableInput: line 3/,
  ],
])("refuses %s", async (_, text, message) => {
  expect(await failureOf(text)).toMatch(message);
});
