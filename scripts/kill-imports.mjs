// Kills imports, scans and edits, and the Postgres under them, at random moments, and compares the outcome with a clean run's.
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
import { createErrgraph } from "../dist/index.js";
import { assertConsistent, observe } from "./kills/observe.mjs";
import { STEPS, startSite } from "./kills/workload.mjs";
import { startPrimary } from "./local-postgres.mjs";

const WRITER = fileURLToPath(new URL("./kills/writer.mjs", import.meta.url));
const HUNG_AFTER_MS = 120_000;
/** A writer is too short-lived for the optimizing of PGlite's code to pay. */
const QUICK_START = "--liftoff-only";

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
const tally = {
  writer: 0,
  postgres: 0,
  inEdits: 0,
  inScans: 0,
  partlyStored: 0,
  afterSuccess: 0,
  comparisons: 0,
};
const killsLeft = () => wanted - tally.writer - tally.postgres;

const envOf = (name) =>
  postgres ? { DATABASE_URL: postgres.urlOf(name) } : { ERRGRAPH_DATA_DIR: join(folder, name) };

/** While one PGlite is open, V8 keeps its compiled code for those that look at the outcome of each kill. */
const keptWarm = postgres ? null : await createErrgraph({ env: envOf("warm") });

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

/** Resolves at the step's first request: a kill while Node is still loading would prove nothing. */
async function startStep(env, step) {
  site.files = step.files;
  const args = [QUICK_START, WRITER, ...step.paths.map((path) => site.url + path), ...step.flags];
  const child = spawn(process.execPath, args, { env, timeout: HUNG_AFTER_MS });
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]).then(
    ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
  );
  await Promise.race([once(site.server, "request"), ended]);
  return { child, ended };
}

async function runCleanly(env, step) {
  const { ended } = await startStep(env, step);
  const started = performance.now();
  const { status, stderr } = await ended;
  assert.equal(status, 0, stderr);
  return performance.now() - started;
}

/** Gives the ids of the edits that were reported done, or null if the whole step succeeded all the same. */
async function runAndKill(env, step, delayMs) {
  const victim = postgres && random() < 0.5 ? "postgres" : "writer";
  const { child, ended } = await startStep(env, step);
  const isOver = await Promise.race([sleep(delayMs, false), ended]);
  if (!isOver && victim === "writer") child.kill("SIGKILL");
  if (!isOver && victim === "postgres") await postgres.kill();
  const { status, signal, stdout, stderr } = await ended;
  await postgres?.start();
  if (status === 0) return null;

  assert(!isOver, `The step failed by itself: ${stderr}`);
  if (victim === "writer") assert.equal(signal, "SIGKILL", stderr);
  else assert.match(`${status} ${stderr}`, /^1 The connection to Postgres was lost[^\n]*\n$/);
  tally[victim]++;
  if (step.flags.includes("--edit")) tally.inEdits++;
  if (step.paths.some((path) => path.endsWith(".scan"))) tally.inScans++;
  return stdout.match(/\w+/g) ?? [];
}

/** The records that a step stores at once: a repo's, or one that is edited. */
function unitsOf(step, records) {
  const key = step.flags.includes("--edit") ? "id" : "repo";
  const units = {};
  for (const record of records) units[record[key]] = [...(units[record[key]] ?? []), record];
  return units;
}

/** Each unit must be whole, and one that was seen or reported stored must stay so. `stored` collects those. */
function assertWhole(seen, before, after, stored) {
  const changing = Object.keys(after).filter((unit) => !isDeepStrictEqual(before[unit], after[unit]));
  for (const unit of Object.keys({ ...after, ...seen })) {
    if (changing.includes(unit) && isDeepStrictEqual(seen[unit], after[unit])) stored.add(unit);
    assert.deepEqual(
      seen[unit],
      stored.has(unit) ? after[unit] : before[unit],
      `${unit} is torn, or was lost`,
    );
  }
  if (stored.size > 0 && stored.size < changing.length) tally.partlyStored++;
}

async function survive(env, step, earlierRecords, clean) {
  const [before, after] = [unitsOf(step, earlierRecords), unitsOf(step, clean.graph.records)];
  const stored = new Set();
  let reported = [];
  for (let kills = Math.ceil(random() * maxKillsAStep); kills > 0 && killsLeft() > 0; kills--) {
    reported = await runAndKill(env, step, random() * clean.ms * 0.7);
    if (!reported) break;
    for (const id of reported) stored.add(id);
    const seen = await observe(env, { withEdges: false });
    assertConsistent(seen);
    assertWhole(unitsOf(step, seen.records), before, after, stored);
  }
  if (reported) await runCleanly(env, step);
  if (postgres) {
    // The step has reported success, so nothing of it may be lost now.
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
      ms: await runCleanly(cleanEnv, step),
      graph: await observe(cleanEnv, { withEdges: true }),
    });
    assert(clean.at(-1).graph.dataset.relationCount > 0, "The workload makes no edges.");
  }
  assert(
    clean.at(-1).graph.edges.some(({ sites }) => sites.length > 1),
    "The workload makes no sites.",
  );
  assert(
    clean.at(-1).graph.records.some(({ shown }) => shown.editedFields.length > 0),
    "No edit outlives the workload.",
  );

  while (killsLeft() > 0) {
    const env = await copyOfEmpty();
    for (const [index, step] of STEPS.entries())
      await survive(env, step, clean[index - 1]?.graph.records ?? [], clean[index]);
    console.error(`${wanted - killsLeft()} of ${wanted} kills`);
  }
  console.log(
    `${wanted} kills (seed ${flags.seed}): ${tally.writer} of the writer, ${tally.postgres} of Postgres.`,
  );
  console.log(`${tally.inScans} fell in a step with scans, and ${tally.inEdits} in the step of edits.`);
  console.log(`${tally.partlyStored} left a step partly stored, and none left a file or an edit torn.`);
  if (postgres)
    console.log(`Postgres was also killed right after each of ${tally.afterSuccess} finished steps.`);
  console.log(
    `All ${tally.comparisons} finished steps had a clean run's records, counts, sites, edges, history and audit log.`,
  );
} catch (error) {
  // Left to Node, a failed comparison would print both graphs whole.
  console.error(error.stack);
  process.exitCode = 1;
} finally {
  site.server.close();
  await keptWarm?.close();
  await postgres?.remove();
  rmSync(folder, { recursive: true, force: true });
}
