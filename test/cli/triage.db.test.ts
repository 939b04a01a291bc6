import { gzipSync } from "node:zlib";
import { beforeAll, expect, it } from "vitest";
import { CATALOGUE } from "../identify/catalogue.js";
import { runCli, serveCli } from "../support/cli.js";
import { newDatabase } from "../support/database.js";
import { fileOf } from "../support/graph.js";

const KEY = "a-long-secret-for-writing-0123456789";
const { env } = await newDatabase();
let remote: Record<string, string>;
beforeAll(async () => {
  await runCli(env, ["import", fileOf(CATALOGUE)]);
  const { url } = await serveCli({ ...env, ERRGRAPH_API_KEYS: `ops:write:${KEY}` });
  remote = { ERRGRAPH_SERVER: url, ERRGRAPH_KEY: KEY };
});

const TIME = new Date(Date.now() - 3_600_000).toISOString();
const LOG = [
  `INFO ${"working ".repeat(200)}`,
  'ERROR replica count 12 exceeds the quota of region "eu"',
  "ERROR drawer 4 jammed",
  "ERROR drawer 7 jammed",
]
  .map((line) => `${TIME} ${line}\n`)
  .join("");

it("adds up a gzipped log that takes several requests", async () => {
  const file = fileOf(gzipSync(`${LOG.repeat(1_000)}ERROR Sifting batch b was abandoned`), "app.log.gz");
  expect(JSON.parse((await runCli(remote, ["triage", file, "--json"])).stdout)).toMatchObject({
    entryCount: 4_001,
    failureCount: 3_001,
    groups: [
      { count: 1_000, firstLine: 2, values: [{ value: "12", count: 1_000 }, { count: 1_000 }] },
      { count: 1, firstLine: 4_001 },
    ],
    unknown: [{ template: "drawer <n> jammed", count: 2_000 }],
  });
});

it("prints the counts first, then each error with its fix and its page", async () => {
  const { stdout } = await runCli(env, ["triage"], LOG);
  expect(stdout).toMatch(
    /^3 failures in 4 entries: 1 known, 2 unknown\..*1 × replica.*2 × drawer <n> jammed/s,
  );
  expect(stdout).toContain("1. Lower the replica count.");
  expect(stdout).toContain("http://localhost:4000/acme/shipit/bad-replicas/");
});

it("fails on a file that it cannot read", async () => {
  expect(await runCli(remote, ["triage", "missing.log"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Cannot read missing.log"),
  });
});

it("records a log of several parts once, and then what it has grown by", async () => {
  const record = async (times) =>
    (await runCli(remote, ["triage", "--record", "--service", "shop"], LOG.repeat(times))).stderr;
  expect(await record(800)).toBe("Recorded 800 known failures for shop.\n");
  expect(await record(900)).toBe("Recorded 100 known failures for shop. 800 had been counted before.\n");
});
