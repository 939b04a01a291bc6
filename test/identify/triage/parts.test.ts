import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readLog } from "../../../src/identify/log/read-log.js";
import { cutLog } from "../../../src/identify/triage/parts.js";

async function cut(text, chunkLength = 65_536) {
  const parts = [];
  async function* chunks() {
    for (let at = 0; at < text.length; at += chunkLength) yield text.slice(at, at + chunkLength);
  }
  for await (const part of cutLog(chunks())) parts.push(part);
  return parts;
}

const read = (text) => readLog(text, () => undefined);
async function startsOf(parts) {
  const starts = [];
  for (const { text, lineOf } of parts) starts.push((await read(text)).map(([line]) => lineOf(line.number)));
  return starts.flat();
}
const toLength = (text, length) => text.repeat(Math.ceil(length / text.length));
const printed = (name) => readFileSync(new URL(`../logs/${name}`, import.meta.url), "utf8");

it.each(["python.log", "node-labelled.log"])(
  "cuts %s between entries, however its bytes arrive",
  async (name) => {
    const log = toLength(printed(name).replaceAll("\n", "\r\n"), 1_700_000);
    const parts = await cut(log);
    expect(parts).toHaveLength(2);
    expect(await startsOf(parts)).toEqual((await read(log)).map(([line]) => line.number));
    expect((await cut(log, 1_500_001)).map(({ text }) => text.length)).toEqual(
      parts.map(({ text }) => text.length),
    );
  },
);

it("cuts a log into the same parts whatever its line breaks", async () => {
  const log = toLength(printed("go.log"), 1_600_000);
  const textsOf = async (...args) => (await cut(...args)).map(({ text }) => text);
  expect(await textsOf(log.replaceAll("\n", "\r\n"), 1_001)).toEqual(await textsOf(log));
});

it("sends the records of a document that is too large for one request", async () => {
  const failing = `<testcase name="t"><failure message="no paper">${"x".repeat(4_000)}</failure></testcase>\n`;
  const parts = await cut(`<testsuite>\n${failing.repeat(400)}</testsuite>`);
  expect(parts.length).toBeGreaterThan(1);
  expect(await startsOf(parts)).toEqual(Array.from({ length: 400 }, (_, n) => n + 2));
});

it("keeps the two ends of a line that is longer than a part, and the numbers of the lines after it", async () => {
  const parts = await cut(`first\nERROR ${"x ".repeat(1_000_000)}end\nlast`);
  expect(parts[1].text).toMatch(/^ERROR x.{60000,65000} end\n$/);
  expect(await startsOf(parts)).toEqual([1, 2, 3]);
});
