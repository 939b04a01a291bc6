import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { UnreadableInput } from "../../src/formats/unreadable-input.js";
import { failureOf, parsed, readWith } from "./reading.js";
import { workbookOf } from "./workbook.js";

const asRepo = "acme/shop";

test("reads every sheet that has messages, and names the sheet and row of a fault", async () => {
  const workbook = workbookOf({
    Cover: [["Our errors"], ["Kept by", "the shop team"], ["Since", 2020]],
    Basket: [
      ["Basket errors"],
      [],
      [null, "Code", "Message", "Analyzed at"],
      [null, 1.1, " No <items>", new Date("2026-09-13")],
    ],
    Coupons: [
      ["Message", "Code"],
      ["Ran out", 20],
      [null, 21],
    ],
  });
  const { entries, notes } = await readWith(workbook, { asRepo });
  expect(entries).toMatchObject([
    { record: { errorCode: "1.1", errorMessage: " No <items>", analyzedAt: "2026-09-13T00:00:00.000Z" } },
    { record: { errorCode: "20", errorMessage: "Ran out" } },
    { position: { path: "Coupons, row 3" }, problem: { field: "errorMessage" } },
  ]);
  expect(notes).toContainEqual(expect.stringContaining("passed over the sheet Cover"));
});

test("needs no flag if a sheet names the repo", async () => {
  const { records } = await readWith(
    workbookOf({
      Errors: [
        ["Repo", "Message", "Tags"],
        [asRepo, "Gone", "a, b"],
      ],
    }),
  );
  expect(records).toEqual([parsed({ repo: asRepo, errorMessage: "Gone", tags: ["a", "b"] })]);
});

const small = workbookOf({
  Errors: [
    ["Code", "Message"],
    ["E1", "Gone"],
  ],
});
const zipOf = (name, text) => Buffer.from(zipSync({ [name]: strToU8(text) }, { level: 0 }));

test.each([
  ["one that names no repo", small, /^UnknownFormat: .*--as-repo/],
  ["a cut one", small.subarray(0, -40), /^UnreadableInput: .*damaged/],
  ["another archive", zipOf("a.txt", "x"), /^UnknownFormat: this is a zip archive/],
  [
    "an OpenDocument sheet",
    zipOf("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    /save it as .xlsx/,
  ],
  [
    "a stray cell far away",
    workbookOf({ Errors: '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>' }),
    /spans 1000000 rows and 16384 columns/,
  ],
  ["one that unpacks to too much", workbookOf({ Errors: " ".repeat(65 * 2 ** 20) }), /at most 64 MB/],
])("refuses %s", async (_, content, message) => {
  expect(await failureOf(content)).toMatch(message);
});

test("when damaged anywhere, gives entries or says why not", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(small.length - 1), fc.nat(255), async (at, byte) => {
      await readWith(Buffer.from(small).fill(byte, at, at + 1), { asRepo }).catch((error) =>
        expect(error).toBeInstanceOf(UnreadableInput),
      );
    }),
    { numRuns: 200 },
  );
});
