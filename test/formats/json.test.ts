import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JsonCutter } from "../../src/formats/json.js";
import {
  awkwardText,
  entriesOf,
  failureOf,
  jsonLines,
  kindsOf,
  minimal,
  parsed,
  recordInputs,
  recordsOf,
} from "./reading.js";

const good = JSON.stringify(minimal("fine"));
const indent = fc.constantFrom("", "  ", "\t");

describe("JSON", () => {
  test("is cut into the items that JSON.parse finds, wherever its chunks end", () => {
    const items = fc.array(fc.oneof(fc.jsonValue(), awkwardText));
    fc.assert(
      fc.property(items, indent, fc.integer({ min: 1, max: 9 }), (values, space, size) => {
        const bytes = Buffer.from(JSON.stringify(values, null, space));
        const cutter = new JsonCutter();
        const pieces = [];
        for (let at = 0; at < bytes.length; at += size)
          pieces.push(...cutter.cut(bytes.subarray(at, at + size)));
        cutter.finish();
        expect(pieces.map((piece) => JSON.parse(piece.bytes))).toEqual(JSON.parse(bytes.toString()));
      }),
      { numRuns: 300 },
    );
  });

  test("gives any records back, from an array or from objects one after another", async () => {
    await fc.assert(
      fc.asyncProperty(recordInputs, indent, async (inputs, space) => {
        const joined = inputs.map((input) => JSON.stringify(input, null, space)).join("");
        expect(await recordsOf(JSON.stringify(inputs, null, space))).toEqual(inputs.map(parsed));
        expect(await recordsOf(joined)).toEqual(inputs.map(parsed));
      }),
    );
  });

  test("is refused when cut at any byte", async () => {
    const text = JSON.stringify([minimal('a "b" ]}'), minimal("c")], null, 1);
    for (let length = 1; length < text.length; length++) {
      expect(await failureOf(text.slice(0, length))).toMatch(/^UnreadableInput: line \d+: .*cut short/);
    }
  });

  test("rejects a bad item alone, by its index", async () => {
    expect(await entriesOf(`[\n${good},\n{"repo": NaN},\n7,\n${good},\n]`)).toMatchObject([
      { kind: "record", position: { index: 0 } },
      { position: { index: 1 }, problem: { cause: expect.stringContaining("line 3 is not valid JSON") } },
      { position: { index: 2 }, problem: { cause: "expected an object, found 7" } },
      { kind: "record", position: { index: 3 } },
    ]);
  });

  test("names the line of a string that is not closed, and of text after the end", async () => {
    expect(await failureOf(`[\n${good},\n{"repo": "a/b},\n${good}]`)).toMatch(
      /line 3: a JSON string is not closed/,
    );
    expect(await failureOf(`[${good}]\n\nDone.`)).toMatch(/line 3: unexpected "D"/);
  });

  test("reads one object that was typed over several lines", async () => {
    expect(await kindsOf('{"repo": "a/b",\n"errorMessage": "x"}')).toEqual(["record"]);
    expect(await kindsOf(`{"record":\n${good}\n}`)).toEqual(["record"]);
  });
});

describe("JSON Lines", () => {
  test("gives any records back, past the part that decides the format too", async () => {
    const padding = `${good}${" ".repeat(64 * 1024)}\n`;
    await fc.assert(
      fc.asyncProperty(recordInputs, fc.integer({ min: 20, max: 200 }), async (inputs, size) => {
        const records = await recordsOf(padding + jsonLines(inputs), size);
        expect(records.slice(1)).toEqual(inputs.map(parsed));
      }),
      { numRuns: 30 },
    );
  });

  const BROKEN = [good.slice(0, -5), good.slice(9), "[INFO] exporting", "{oops}", good.replace("fine", "\0")];
  test.each(BROKEN)("rejects the line %j alone, wherever it stands", async (broken) => {
    for (const at of [0, 1, 2]) {
      const entries = await entriesOf(`${[good, good].toSpliced(at, 0, broken).join("\n")}\n`);
      expect(entries.map(({ kind }) => kind)).toEqual(["record", "record"].toSpliced(at, 0, "rejected"));
      expect(entries[at].position).toEqual({ line: at + 1 });
    }
  });

  test("is refused when its last line is cut at any byte", async () => {
    for (let length = 1; length < good.length; length++) {
      expect(await failureOf(`${good}\n\n${good.slice(0, length)}`)).toMatch(/line 3: .*cut short/);
    }
  });

  test("needs no last line break, and tells a wrong last line from a cut one", async () => {
    expect(await kindsOf(`${good}\n${good}`)).toEqual(["record", "record"]);
    expect(await kindsOf(`${good}\n{"repo":}`)).toEqual(["record", "rejected"]);
  });

  test("reads joined files, and an array on a line", async () => {
    const entries = await entriesOf(`${good}\n\ufeff${good}\n${good}${good}\n[${good}]\n${good},\n`);
    expect(entries.map(({ kind, position }) => kind === "record" && position.line)).toEqual([
      1, 2, 3, 3, 4, 5,
    ]);
  });

  test("keeps terminal codes out of a rejection", async () => {
    const [, problem] = await recordsOf(`${good}\n\x1b[2J\n`);
    expect(problem.cause).toMatch(/^is not valid JSON: \P{Cc}+$/u);
  });
});
