import assert from "node:assert/strict";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { connectTo, percentile, throughput } from "../lib/client.mjs";
import { databaseUrl, withSql } from "../lib/databases.mjs";
import { runToEnd, startErrgraph, startServer } from "../lib/processes.mjs";
import { drawSample } from "../lib/sample.mjs";
import { bodiesFor, flatten, WORKLOADS } from "../lib/workloads.mjs";

const ROUNDS = 5;
/** On two cores, V8 is still compiling after 15 s of load, and throughput triples in that time. */
const WARM_UP_SECONDS = 20;
const COMPARED_ANSWERS = 100;
const PEER_NEEDS_NODE = 22;

const inLib = (name) => fileURLToPath(new URL(`../lib/${name}`, import.meta.url));

async function startPeer(env) {
  await withSql(env.DATABASE_URL, async (sql) => {
    // The import stage makes the database anew, so tables that are there are current.
    if ((await sql`select from pg_namespace where nspname = 'peer'`).length > 0) return;
    await sql.file(inLib("peer.sql"));
    await sql`vacuum (analyze) peer.repos, peer.tags, peer.families, peer.errors, peer.error_tags, peer.relations`;
    await sql`checkpoint`;
  });
  return startServer([inLib("peer-server.mjs")], { ...env, GRAPHILE_ENV: "production" });
}

async function assertSameAnswers([ours, ...others]) {
  const answer = async ({ client, bodies }, index) => flatten(await client.send(bodies[index]));
  for (let index = 0; index < Math.min(COMPARED_ANSWERS, ours.bodies.length); index++) {
    for (const other of others) assert.deepEqual(await answer(other, index), await answer(ours, index));
  }
}

/** The runs alternate, so that a slow minute of the machine falls on all alike. */
async function race(runners, seconds) {
  await assertSameAnswers(runners);
  const runs = runners.map(() => []);
  for (const { client, bodies } of runners) await throughput(client, bodies, WARM_UP_SECONDS);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { client, bodies }] of runners.entries())
      runs[index].push(await throughput(client, bodies, seconds));
  }
  return Object.fromEntries(
    runners.map(({ name }, index) => [name, { median: percentile(runs[index], 0.5), runs: runs[index] }]),
  );
}

async function measure(servers, seconds, headers) {
  const clients = servers.map(({ origin }) => connectTo(origin, headers));
  const sample = await drawSample(clients[0]);
  const results = {};
  for (const workload of WORKLOADS) {
    const runners = servers.map(({ name, dialect }, index) => ({
      name,
      client: clients[index],
      bodies: bodiesFor(workload[dialect], workload, sample),
    }));
    results[workload.name] = await race(runners, seconds);
  }
  await Promise.all([...clients.map((client) => client.close()), ...servers.map((server) => server.stop())]);
  return results;
}

export async function throughputStage({ server, env, seconds }) {
  const servers = [{ ...(await startErrgraph(env)), name: "errgraph", dialect: "ours" }];
  if (server && Number.parseInt(process.versions.node, 10) >= PEER_NEEDS_NODE) {
    servers.push({ ...(await startPeer(env)), name: "PostGraphile", dialect: "peer" });
  } else {
    console.error(`Leaving PostGraphile out: it needs Postgres and Node ${PEER_NEEDS_NODE}.`);
  }
  return measure(servers, seconds);
}

/** The same requests with the response cache on. */
export async function cachedStage({ env, seconds }) {
  const cached = await startErrgraph({ ...env, ERRGRAPH_CACHE_MB: "64" });
  return measure([{ ...cached, name: "errgraph, cached", dialect: "ours" }], seconds / 2);
}

/** Against an earlier release, on a database that it filled itself. Once plain, and once for clients that take gzip. */
export async function releaseStage({ server, name, env, data, seconds, release }) {
  const program = resolve(release, "dist/cli/main.js");
  const ownName = `${name}_release`;
  const ownEnv = { DATABASE_URL: databaseUrl(server, ownName) };
  await withSql(server, async (sql) => {
    if ((await sql`select from pg_database where datname = ${ownName}`).length > 0) return;
    await sql`create database ${sql(ownName)}`;
    await runToEnd([program, "import", data], ownEnv);
  });
  const results = {};
  for (const encoding of ["identity", "gzip"]) {
    const servers = [
      { ...(await startErrgraph(env)), name: "errgraph", dialect: "ours" },
      { ...(await startServer([program, "serve"], ownEnv)), name: "release", dialect: "ours" },
    ];
    results[encoding] = await measure(servers, seconds, { "accept-encoding": encoding });
  }
  return results;
}
