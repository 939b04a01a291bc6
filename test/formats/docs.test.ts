import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RECORD_FIELDS } from "../../src/record/error-record.js";
import { parsed, recordsOf } from "./reading.js";

const manual = readFileSync(new URL("../../docs/formats.md", import.meta.url), "utf8");
const example = (language) => manual.match(new RegExp(`\`\`\`${language}\\n([^\`]+)`))[1];

test.each(["json", "yaml", "csv"])("the %s example is the same record", async (language) => {
  expect(await recordsOf(example(language))).toEqual([parsed(JSON.parse(example("json")))]);
});

test("the manual names every field of a record", () => {
  expect(RECORD_FIELDS.filter((field) => !manual.includes(`\`${field}\``))).toEqual([]);
});
