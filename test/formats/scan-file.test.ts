import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readEntries } from "../../src/formats/read-entries.js";
import { writeScan } from "../../src/formats/scan-file.js";
import { scanOf } from "../support/projects.js";

const scan = scanOf(["No order", { message: "No café", condition: "a\0b" }, "No order"]);
const text = [...writeScan([{ kind: "scan", scan }])].join("");

async function scansIn(content) {
  const scans = [];
  for await (const entry of readEntries(new Blob([content]).stream())) scans.push(entry.scan);
  return scans;
}

it("reads what it wrote, however that was saved, and several scans in a row", async () => {
  const saved = [
    text,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\uFEFF${text}`, "utf16le"),
    gzipSync(text),
  ];
  for (const content of saved) expect(await scansIn(content)).toEqual([scan]);
  const none = { repo: "acme/none", errors: [] };
  expect(await scansIn([...writeScan([{ kind: "scan", scan: none }])].join("") + text)).toEqual([none, scan]);
});

it("refuses a file that was cut anywhere", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.integer({ min: 20, max: text.length - 2 }), fc.constant(text.lastIndexOf('{"id'))),
      async (length) => {
        await expect(scansIn(text.slice(0, length))).rejects.toThrow("cut short");
      },
    ),
  );
});

it.each([
  ['"errgraphScan":1', '"errgraphScan":2', "upgrade errgraph"],
  ['"errorCount":2', '"errorCount":100001', "from 0 to 100000"],
  ['"errorCount":2', '"errorCount":1', "line 3: a scan's header should stand here"],
  ['"repo":"acme/shop"', '"repo":"acme/other"', "line 2: repo: the scan is of acme/other"],
  ['"errorCount"', '"folder":"lib/","errorCount"', "line 2: sites: the scan is of lib/"],
  ['"lineNumber":30', '"lineNumber":"x"', "line 2: sites.1.lineNumber: expected a whole number"],
  [scan.errors[1].record.id, scan.errors[0].record.id, "stands twice"],
])("refuses the whole file when %s becomes %s", async (before, after, message) => {
  await expect(scansIn(text.replace(before, after))).rejects.toThrow(message);
});
