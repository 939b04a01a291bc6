import { once } from "node:events";
import { PassThrough, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { toPublishedRecord } from "../../src/record/error-record.js";
import { parsed } from "../formats/reading.js";
import { runCli, startCli } from "../support/cli.js";
import { numbered } from "../support/curation.js";
import { newDatabase } from "../support/database.js";
import { fileOf, openErrgraph } from "../support/graph.js";
import { idOf, sampleRecords } from "../support/records.js";

// More than two pages, with slugs that are contested, and fields that errgraph does not know.
const records = [
  ...sampleRecords(1_100),
  numbered(1, { errorMessage: "=HYPERLINK(1)", team: { on: ["call", 1, "\0"] }, backgroundTag: "timeout" }),
  numbered(2, { documentation: ' "two"\r\nlines ', solutions: ["-a", "b,{c}"], owner: null }),
].sort((a, b) => a.id.localeCompare(b.id));

const errgraph = await openErrgraph();
await errgraph.import([fileOf(records.toReversed())]);

async function exported(format?, options?) {
  const output = new PassThrough();
  const content = text(output);
  await errgraph.export(output, format, options);
  output.end();
  return content;
}

const linesOf = (content) =>
  content
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

it("gives the records in id order as they were imported, whatever was curated", async () => {
  const { errors } = await errgraph.execute({
    query: `mutation { assignFamily(error: "${idOf(2)}", family: "mine") { __typename }
      mergeFamilies(from: ["timeout"], into: "slow") { __typename } }`,
  });
  expect(errors).toBeUndefined();
  expect(linesOf(await exported())).toEqual(records.map((record) => toPublishedRecord(parsed(record))));
});

it.each(["ndjson", "csv"])("as %s imports again as the same records", async (format) => {
  const report = await errgraph.import([fileOf(await exported(format))]);
  expect(report).toMatchObject({ added: 0, updated: 0, unchanged: records.length, rejected: 0 });
});

it("shows one moment to a slow reader, who keeps no writer waiting", async () => {
  const late = { repo: "acme/web", errorMessage: "late", id: "f".repeat(16) };
  const chunks = [];
  const slow = new Writable({
    async write(chunk, _encoding, done) {
      if (chunks.push(chunk) === 1) await errgraph.import([fileOf([late])]);
      done();
    },
  });
  await errgraph.export(slow);
  await once(slow.end(), "finish");
  expect(linesOf(Buffer.concat(chunks).toString())).toHaveLength(records.length);
  expect(linesOf(await exported()).at(-1).id).toBe(late.id);
});

it("on the command line ends quietly when its reader has seen enough", async () => {
  const { env } = await newDatabase();
  await runCli(env, [
    "import",
    fileOf([1, 2, 3, 4, 5].map((n) => numbered(n, { documentation: "x".repeat(200_000) }))),
  ]);
  const child = startCli(env, ["export"]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

it("gives only the repos that are asked for, and only their columns", async () => {
  const { repo } = numbered(1);
  const own = linesOf(await exported()).filter((record) => record.repo.toLowerCase() === repo);
  expect(linesOf(await exported("ndjson", { repos: [repo.toUpperCase()] }))).toEqual(own);

  await errgraph.import([fileOf([{ repo: "other/one", errorMessage: "x", shelf: 3 }])]);
  const [header, ...rows] = (await exported("csv", { repos: ["other/*"] })).trimEnd().split("\n");
  expect([header.includes("shelf"), header.includes("team"), rows.length]).toEqual([true, false, 1]);
  await expect(exported("csv", { repos: ["other/two"] })).rejects.toThrow("There is no repo other/two.");
});
