import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RECORD_FIELDS } from "../../src/record/error-record.js";
import { parsed, readWith, recordsOf } from "./reading.js";

const manual = readFileSync(new URL("../../docs/formats.md", import.meta.url), "utf8");
const example = (language) => manual.match(new RegExp(`\`\`\`${language}\\n([^\`]+)`))[1];

test.each(["json", "yaml", "csv"])("the %s example is the same record", async (language) => {
  expect(await recordsOf(example(language))).toEqual([parsed(JSON.parse(example("json")))]);
});

test("the manual names every field of a record", () => {
  expect(RECORD_FIELDS.filter((field) => !manual.includes(`\`${field}\``))).toEqual([]);
});

test("the example of a catalogue is read with no --map", async () => {
  const page = readFileSync(new URL("../../docs/catalogues.md", import.meta.url), "utf8");
  const { records } = await readWith(page.match(/```yaml\n([^`]+)/)[1], { asRepo: "acme/shop" });
  expect(records).toMatchObject([
    { errorCode: "CARD_DECLINED", httpStatus: 402, solutions: ["Ask for another card"] },
  ]);
});
