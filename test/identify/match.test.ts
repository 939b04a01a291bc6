import fc from "fast-check";
import { expect, it } from "vitest";
import { align } from "../../src/identify/match/align.js";
import { toCaptures } from "../../src/identify/match/captures.js";
import { fitPattern } from "../../src/identify/match/fit.js";
import { recordKeys, textKeys } from "../../src/identify/match/keys.js";
import { compilePattern } from "../../src/identify/match/pattern.js";
import { tokenize } from "../../src/identify/match/tokens.js";

const word = fc.constantFrom("failed", "to", "open", "the", "valve", "pressure", "is", "不能", "größe");
const slot = fc.record({
  before: fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(" ")),
  placeholder: fc.constantFrom("%s", "{}", "{x!r}", "${x}", "#{x}", "%(x)s", "$x"),
  quote: fc.constantFrom("", "'"),
  value: fc.constantFrom("Alpha", "/var/Run.sock", "17", "a.B, c-D", "(1, 2)"),
});
const printed = fc.array(slot, { minLength: 1, maxLength: 4 }).map((slots) => {
  const write = (field) => slots.map((s) => `${s.before} ${s.quote}${s[field]}${s.quote}`).join(" ");
  return { message: write("placeholder"), text: write("value"), values: slots.map((s) => s.value) };
});

it("ends a value at its own quote, though a later one ends the line", () => {
  const text = 'No glaze at shelf "top" for kiln "B"';
  const fit = fitPattern(compilePattern('No glaze at shelf "${shelf}"', true), tokenize(text), text);
  expect(toCaptures(fit.gaps, text).map((capture) => capture.value)).toEqual(["top"]);
});

it("reads back the values that were printed into a template", () => {
  fc.assert(
    fc.property(printed, ({ message, text, values }) => {
      const fit = fitPattern(compilePattern(message, true), tokenize(text), text);
      expect(fit.missing + fit.inserted + fit.cutOff).toBeCloseTo(0);
      expect(toCaptures(fit.gaps, text).map((capture) => capture.value)).toEqual(values);
    }),
  );
});

it("asks, for a printed message, for every key that its record is filed under", () => {
  fc.assert(
    fc.property(printed, ({ message, text }) => {
      const filed = recordKeys({ message, errorCode: null, errorClass: null, filePath: null });
      if (/valve|pressure/.test(message)) expect(filed).not.toEqual([]);
      expect(textKeys(tokenize(text), [], [])).toEqual(expect.arrayContaining(filed));
    }),
  );
});

it("files a record under the keys that existing databases hold", () => {
  const record = {
    message: "replica count %d exceeds the quota of the region",
    errorCode: "OVER_QUOTA",
    errorClass: null,
    filePath: "plan/quota.go",
  };
  expect(recordKeys(record)).toMatchInlineSnapshot(`
    [
      -1477600987,
      -1722385083,
      974579569,
      -123876556,
      695473751,
      -1947188015,
    ]
  `);
});

it("finishes on a template that would make a regular expression backtrack without end", () => {
  const pairs = align(compilePattern(`${"a %s ".repeat(5_000)}b`, true), tokenize("a ".repeat(50_000)));
  expect(pairs.length).toBeGreaterThan(0);
});

it.each([
  ["cannot mount %q: %v", 'cannot mount "s3:a/b: c": no section', ['"s3:a/b: c"', "no section"]],
  ["cannot open %s: %v", "cannot open C:\\data\\x.db: denied", ["C:\\data\\x.db", "denied"]],
  [
    "cannot reach %s: %v",
    "cannot reach https://a.example:8443/x: timeout",
    ["https://a.example:8443/x", "timeout"],
  ],
  ["bad shape [%s]", "bad shape [[1, 2], [3]]", ["[1, 2], [3]"]],
  ["shapes {}, {} differ", "shapes (1, 2), (3, 4) differ", ["(1, 2)", "(3, 4)"]],
  ["no such user: %s", "LookupError('no such user: bob', 5)", ["bob"]],
  ["no such user: %s", "job failed (no such user: o'brien) after 3 tries", ["o'brien"]],
  ["no such user %s", "no such user 'bob smith'. Check the list", ["'bob smith'"]],
  ["cannot move {} {}", "cannot move 'a b' 'c d'", ["'a b'", "'c d'"]],
  ["order <order id> was refused by <bank>", "order 17 was refused by First Bank", ["17", "First Bank"]],
  ["expected a List<string> in <field>", "expected a List<string> in <field>", ["<field>"]],
])("takes each value of %s whole, and no more, from %s", (message, text, values) => {
  const fit = fitPattern(compilePattern(message, true), tokenize(text), text);
  expect(toCaptures(fit.gaps, text).map((capture) => capture.value)).toEqual(values);
});
