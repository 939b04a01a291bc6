// Kills imports and scans, and the Postgres under them, at random moments, and compares the outcome with a clean import's.
//
//   npm run build && node scripts/kill-imports.mjs 100 [--embedded] [--seed 1]
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { readSettings } from "../dist/settings.js";
import { assertConsistent, observe } from "./kills/observe.mjs";
import { STEPS, startSite } from "./kills/workload.mjs";
import { startPrimary } from "./local-postgres.mjs";

const IMPORTER = fileURLToPath(new URL("./kills/importer.mjs", import.meta.url));
const HUNG_AFTER_MS = 120_000;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { embedded: { type: "boolean" }, seed: { type: "string", default: "1" } },
});
const wanted = Number(positionals[0] ?? 100);
assert(Number.isInteger(wanted) && wanted > 0, "Give the number of kills.");
/** Even a few kills are spread over all the steps. */
const maxKillsAStep = Math.min(16, Math.ceil(wanted / STEPS.length));

let draws = 0;
const random = () =>
  createHash("sha256").update(`${flags.seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;

const folder = mkdtempSync(join(tmpdir(), "errgraph-kills-"));
const postgres = flags.embedded ? null : await startPrimary();
const site = await startSite();
const tally = { importer: 0, postgres: 0, partlyStored: 0, afterSuccess: 0, comparisons: 0 };
const killsLeft = () => wanted - tally.importer - tally.postgres;

const envOf = (name) =>
  postgres ? { DATABASE_URL: postgres.urlOf(name) } : { ERRGRAPH_DATA_DIR: join(folder, name) };

async function copyOfEmpty() {
  if (postgres) {
    await postgres.administer("drop database if exists graph with (force)");
    await postgres.administer("create database graph template empty");
  } else {
    rmSync(join(folder, "graph"), { recursive: true, force: true });
    cpSync(join(folder, "empty"), join(folder, "graph"), { recursive: true });
  }
  return envOf("graph");
}

/** Resolves at the import's first request: a kill while Node is still loading would prove nothing. */
async function startImport(env, step) {
  site.files = step.files;
  const location = JSON.stringify(readSettings(env).database);
  const child = spawn(
    process.execPath,
    [IMPORTER, location, ...step.paths.map((path) => site.url + path), ...step.flags],
    {
      stdio: ["ignore", "ignore", "pipe"],
      timeout: HUNG_AFTER_MS,
    },
  );
  const ended = Promise.all([once(child, "exit"), text(child.stderr)]).then(([[status, signal], stderr]) => ({
    status,
    signal,
    stderr,
  }));
  await Promise.race([once(site.server, "request"), ended]);
  return { child, ended };
}

async function importCleanly(env, step) {
  const { ended } = await startImport(env, step);
  const started = performance.now();
  const { status, stderr } = await ended;
  assert.equal(status, 0, stderr);
  return performance.now() - started;
}

/** Returns whether the import succeeded all the same. */
async function importAndKill(env, step, delayMs) {
  const victim = postgres && random() < 0.5 ? "postgres" : "importer";
  const { child, ended } = await startImport(env, step);
  const isOver = await Promise.race([sleep(delayMs, false), ended]);
  if (!isOver && victim === "importer") child.kill("SIGKILL");
  if (!isOver && victim === "postgres") await postgres.kill();
  const { status, signal, stderr } = await ended;
  await postgres?.start();
  if (status === 0) return true;

  assert(!isOver, `The import failed by itself: ${stderr}`);
  if (victim === "importer") assert.equal(signal, "SIGKILL", stderr);
  else assert.match(`${status} ${stderr}`, /^1 The connection to Postgres was lost[^\n]*\n$/);
  tally[victim]++;
  return false;
}

/** Each repo must be whole, and one that was seen stored must stay so. `stored` collects those. */
function assertWholeFiles({ records }, before, after, stored) {
  const changing = Object.keys(after).filter((repo) => !isDeepStrictEqual(before[repo], after[repo]));
  for (const repo of Object.keys({ ...after, ...records })) {
    if (changing.includes(repo) && isDeepStrictEqual(records[repo], after[repo])) stored.add(repo);
    assert.deepEqual(
      records[repo],
      stored.has(repo) ? after[repo] : before[repo],
      `${repo} is torn, or lost records`,
    );
  }
  if (stored.size > 0 && stored.size < changing.length) tally.partlyStored++;
}

async function survive(env, step, before, clean) {
  const stored = new Set();
  let succeeded = false;
  for (let kills = Math.ceil(random() * maxKillsAStep); kills > 0 && killsLeft() > 0 && !succeeded; kills--) {
    succeeded = await importAndKill(env, step, random() * clean.ms * 0.7);
    if (succeeded) break;
    const seen = await observe(env, { withEdges: false });
    assertConsistent(seen);
    assertWholeFiles(seen, before, clean.graph.records, stored);
  }
  if (!succeeded) await importCleanly(env, step);
  if (postgres) {
    // The import has reported success, so nothing of it may be lost now.
    await postgres.kill();
    await postgres.start();
    tally.afterSuccess++;
  }
  assert.deepEqual(await observe(env, { withEdges: true }), clean.graph);
  tally.comparisons++;
}

try {
  await postgres?.administer("create database empty");
  await observe(envOf("empty"), { withEdges: false });

  const cleanEnv = await copyOfEmpty();
  const clean = [];
  for (const step of STEPS) {
    clean.push({
      ms: await importCleanly(cleanEnv, step),
      graph: await observe(cleanEnv, { withEdges: true }),
    });
    assert(clean.at(-1).graph.dataset.relationCount > 0, "The workload makes no edges.");
  }
  assert(
    clean.at(-1).graph.edges.some(({ sites }) => sites.length > 1),
    "The workload makes no sites.",
  );

  while (killsLeft() > 0) {
    const env = await copyOfEmpty();
    for (const [index, step] of STEPS.entries())
      await survive(env, step, clean[index - 1]?.graph.records ?? {}, clean[index]);
    console.error(`${wanted - killsLeft()} of ${wanted} kills`);
  }
  console.log(
    `${wanted} kills in mid-import (seed ${flags.seed}): ${tally.importer} of the importer, ${tally.postgres} of Postgres.`,
  );
  console.log(`${tally.partlyStored} left an import partly stored, and none left a file torn.`);
  if (postgres)
    console.log(`Postgres was also killed right after each of ${tally.afterSuccess} successful imports.`);
  console.log(
    `All ${tally.comparisons} finished imports had a clean one's records, counts, sites, edges and history.`,
  );
} finally {
  site.server.close();
  await postgres?.remove();
  rmSync(folder, { recursive: true, force: true });
}
