// What a release promises, tried on what freeze.sh kept of it.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { buildClientSchema, buildSchema, findBreakingChanges, getIntrospectionQuery } from "graphql";
import { pino } from "pino";
import { describe, expect, it } from "vitest";
import { allRecords } from "../../src/catalog/records.js";
import { openDatabase } from "../../src/db/database.js";
import { openEmbedded } from "../../src/db/embedded/open.js";
import { connectToPostgres } from "../../src/db/postgres.js";
import { Session } from "../../src/db/session.js";
import { createErrgraph } from "../../src/index.js";
import { INDEXES } from "../../src/store/index-versions.js";
import { expectExactStatistics } from "../support/counts.js";
import { afterFile, newDatabase, onPostgres } from "../support/database.js";

const RELEASE = "test/released/587ed93";
const INPUT = "test/released/input";
const kept = (name) => readFileSync(`${RELEASE}/${name}`, "utf8");
const linesOf = (name) => kept(name).trim().split("\n");
const migrations = linesOf("migrations.sha256").map((line) => line.split(/ +/));

/** The release's tables and rows, made without the present program's migrator. */
async function releasedDatabase() {
  const { env, location } = await newDatabase({ migrated: false });
  const connection = await (onPostgres
    ? connectToPostgres(location.url)
    : openEmbedded(location.dataDir, false));
  const statements = [
    "create table errgraph_migrations (name text primary key, applied_at timestamptz not null default now())",
    ...migrations.flatMap(([, path]) => readFileSync(path, "utf8").split("--> statement-breakpoint")),
    "delete from graph_state",
    ...kept("rows.sql").split(/(?<=;)\n(?=INSERT|SELECT)/),
  ];
  for (const statement of statements) await new Session(connection).rows(sql.raw(statement));
  await connection.close();
  return { env, location };
}

async function open({ env, location }) {
  const rebuilt = new Set();
  const errgraph = await createErrgraph({
    env,
    serving: true,
    logger: pino({ level: "silent" }),
    onReindexProgress: ({ index }) => rebuilt.add(index),
  });
  afterFile(errgraph.close);
  const { session, close } = await openDatabase(location);
  afterFile(close);
  const ask = async (query) => JSON.parse(JSON.stringify(await errgraph.execute({ query })));
  return { errgraph, session, rebuilt, ask };
}

async function recordsIn({ session }) {
  const records = [];
  for await (const page of allRecords(session)) records.push(...page);
  // The release's backup does not say when an error was added.
  return records.map(({ addedAt, ...record }) => record);
}

const upgraded = await open(await releasedDatabase());
const restored = await open(await newDatabase());
const restoring = await restored.errgraph.import([`${RELEASE}/errgraph-backup.ndjson`]);

it("has not edited a released migration", () => {
  for (const [sha256, path] of migrations)
    expect(createHash("sha256").update(readFileSync(path)).digest("hex"), path).toBe(sha256);
});

it("makes no breaking change to the schema", async () => {
  const { data } = await upgraded.ask(getIntrospectionQuery());
  expect(findBreakingChanges(buildSchema(kept("schema.graphql")), buildClientSchema(data))).toEqual([]);
});

it.skipIf(onPostgres)("embeds the major version of Postgres that made the released folders", async () => {
  const [{ server_version }] = await upgraded.session.rows(sql`show server_version`);
  expect(server_version).toMatch(/^19\./);
});

describe.each([
  ["database", upgraded],
  ["backup", restored],
])("the released %s", (_, { errgraph, ask }) => {
  it("gives the release's answers", async () => {
    const answer = await ask(readFileSync("test/released/stored.graphql", "utf8"));
    expect(answer).toEqual(JSON.parse(kept("stored.txt")));
  });

  it("has the owners that it kept as an unknown field", async () => {
    const { data } = await ask('{ errors(filter: { owners: ["@acme/payments"] }) { nodes { errorCode } } }');
    expect(data.errors.nodes).toEqual([{ errorCode: "E_DECLINED" }]);
  });

  it("has stored counts that agree with its errors", () =>
    expectExactStatistics(async (query, variables) => (await errgraph.execute({ query, variables })).data));

  it("is found by search and by log text", async () => {
    const { data } = await ask(`{
      search(query: "gateway deadline") { nodes { id } }
      identify(text: "Error: invoice 17 is already paid") { rootCause { error { id } } } }`);
    expect(data.search.nodes).toEqual([{ id: "00000000000000a1" }]);
    expect(data.identify.rootCause.error.id).toBe("dd8b0084343ab038");
  });

  it("is unchanged by the same input, which has the same ids and hashes, but for a removed error", async () => {
    expect(await errgraph.import([INPUT], { dryRun: true })).toMatchObject({
      added: 1,
      updated: 0,
      unchanged: 6,
      repos: 0,
      articles: 0,
    });
  });
});

it("dates the release's errors by its history", async () => {
  const [{ count, dated }] = await upgraded.session.rows(sql`
    select count(*)::int, count(*) filter (where added_at in (select finished_at from imports))::int as dated from errors`);
  expect([count > 0, dated]).toEqual([true, count]);
});

it("holds the same records either way: a migration has moved any field that became known out of extra", async () => {
  expect(restoring).toMatchObject({ added: 6, rejected: 0, failures: [] });
  expect(await recordsIn(upgraded)).toEqual(await recordsIn(restored));
});

it("rebuilds on opening only the indexes that are past version 1", () => {
  const newer = INDEXES.filter(({ version }) => version > 1).map(({ name }) => name);
  expect([...upgraded.rebuilt]).toEqual(newer);
});

it("makes the released rows of each index that is still at version 1", async () => {
  const tables = { search: "search_documents", match: "match_keys", edge: "error_positions" };
  const unchanged = INDEXES.filter(({ name, version }) => version === 1 && name in tables);
  const rows = () =>
    Promise.all(
      unchanged.map(({ name }) =>
        upgraded.session.rows(sql.raw(`select row::text from ${tables[name]} row order by error_key`)),
      ),
    );
  const released = await rows();
  await upgraded.errgraph.reindex();
  expect(await rows()).toEqual(released);
});

it("refuses a write of the release, which checks no versions", async () => {
  const write = sql`update graph_state set revision = revision + 1, last_error_key = 9`;
  await expect(upgraded.session.rows(write)).rejects.toThrow(/newer than this errgraph.*Upgrade/);
});
