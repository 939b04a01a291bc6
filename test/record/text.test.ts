import fc from "fast-check";
import { expect, test } from "vitest";
import { toSlug, toTagName } from "../../src/record/names.js";
import { countOf, excerpt, toStorableText } from "../../src/record/text.js";
import { awkwardText } from "../formats/reading.js";

test("storable text has no NUL and no half of a character, and keeps its length", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const stored = toStorableText(text);
      expect([stored.isWellFormed(), stored.includes("\0"), stored.length]).toEqual([
        true,
        false,
        text.length,
      ]);
    }),
  );
});

test("an excerpt is one line, cut between characters", () => {
  expect(excerpt(" a\n\tb ", 3)).toBe("a b");
  expect(excerpt("😀😀😀😀", 3)).toBe("😀😀…");
});

test("a count has its separators, and its noun the right number", () => {
  expect([countOf(1, "family"), countOf(1200, "family"), countOf(0, "key")]).toEqual([
    "1 family",
    "1,200 families",
    "0 keys",
  ]);
});

test.each([toTagName, toSlug])("%o changes nothing the second time", (normalise) => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(normalise(normalise(text))).toBe(normalise(text));
    }),
  );
});

test("a tag has one spelling, however its accents are composed", () => {
  expect(toTagName("Cafe\u0301 / Menu")).toBe("caf\u00e9-menu");
});

test("a tag keeps a dot only before a letter or a digit", () => {
  expect(["Node.js", ".NET", "It ran dry.", "e.g. this..."].map(toTagName)).toEqual([
    "node.js",
    ".net",
    "it-ran-dry",
    "e.g-this",
  ]);
});
