import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeBackup } from "../../src/backup/format.js";
import { entriesOf, failureOf, minimal, parsed, recordInputs } from "../formats/reading.js";

const errorItem = (record) => ({
  kind: "error",
  value: {
    record,
    origin: "page",
    datasetVersion: null,
    fromDataset: false,
    contentHash: "hash",
    addedAt: "2026-01-05T10:00:00.000Z",
  },
});
const link = { kind: "link", value: { fromId: "a".repeat(16), toId: "b".repeat(16), kind: "CAUSES" } };
const ITEMS = [errorItem(parsed(minimal("naïve 😀"))), link];

const backupOf = (items) => text(writeBackup([items]));
const itemsOf = async (content, chunkSize?) =>
  (await entriesOf(content, chunkSize)).map((entry) => entry.item ?? entry.problem);
const backup = await backupOf(ITEMS);

test("gives back any records, however the stream is cut", () =>
  fc.assert(
    fc.asyncProperty(recordInputs, fc.integer({ min: 1, max: 500 }), async (records, size) => {
      const items = records.map(parsed).map(errorItem);
      expect(await itemsOf(await backupOf(items), size)).toEqual(items);
    }),
  ));

test.each([
  ["gzipped", gzipSync(backup)],
  ["with a byte-order mark and CRLF", `\ufeff${backup.replaceAll("\n", "\r\n")}`],
])("reads a copy that is %s", async (_, content) => {
  expect(await itemsOf(content)).toEqual(ITEMS);
});

const isNoticed = (content) =>
  entriesOf(content).then(
    (entries) => entries.length > 0 && entries.every(({ kind }) => kind === "rejected"),
    (error) => /UnreadableInput|UnknownFormat/.test(error.name),
  );

test("notices a cut anywhere, and any changed bit", async () => {
  const bytes = Buffer.from(backup.trimEnd());
  for (let at = 1; at < bytes.length; at++) {
    expect(await isNoticed(bytes.subarray(0, at)), `cut at ${at}`).toBe(true);
    const changed = Buffer.from(bytes);
    changed[at] ^= 1 << (at % 8);
    expect(await isNoticed(changed), `changed at ${at}`).toBe(true);
  }
});

test("notices a lost line, and lines after its end", async () => {
  expect(await failureOf(backup.split("\n").toSpliced(1, 1).join("\n"))).toMatch(/checksum does not match/);
  expect(await failureOf(backup + backup)).toMatch(/line 5: .*goes on after its checksum/);
});

test("refuses a newer format as such", async () => {
  expect(await failureOf('{"errgraphBackup":3}\n')).toMatch(/format 3 is newer.*upgrade errgraph/);
});

test("checks its items as the API does, and rejects a bad one alone", async () => {
  const note = {
    id: "1",
    errorId: "a".repeat(16),
    text: "x",
    url: "javascript:1",
    author: "y",
    createdAt: "2026-01-01",
  };
  expect(
    await itemsOf(await backupOf([{ kind: "note", value: note }, { kind: "toString", value: {} }, link])),
  ).toEqual([
    { field: "note.url", cause: expect.stringContaining("http or https") },
    { field: null, cause: "is no item of a backup" },
    link,
  ]);
});
