import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { inject } from "vitest";
import { openDatabase } from "../../src/db/database.js";
import { createPostgresDatabase } from "./postgres-server.js";

export const onPostgres = process.env.TEST_DATABASE === "postgres";

/** While this is held, V8 gives each new PGlite thread the code that the earlier ones compiled and optimised. */
export const compiledPglite =
  process.env.TEST_DATABASE === "embedded" &&
  new WebAssembly.Module(readFileSync("node_modules/@electric-sql/pglite/dist/pglite.wasm"));

const cleanups = [];

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

/** Runs when the file's tests have ended, the latest first. */
export function afterFile(cleanup) {
  cleanups.push(cleanup);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "errgraph-test-"));
  afterFile(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new database of the kind under test, as a `location` for the library and an `env` for commands. */
export async function newDatabase({ migrated = true, settings = "" } = {}) {
  if (onPostgres) {
    const { url, drop } = await createPostgresDatabase(migrated ? inject("template") : undefined, settings);
    afterFile(drop);
    return { location: { kind: "postgres", url }, env: { DATABASE_URL: url } };
  }
  const dataDir = join(scratchFolder(), "data");
  if (migrated) cpSync(inject("template"), dataDir, { recursive: true });
  return { location: { kind: "embedded", dataDir }, env: { ERRGRAPH_DATA_DIR: dataDir } };
}

export async function openTestDatabase(options) {
  const database = await openDatabase((await newDatabase()).location, options);
  afterFile(database.close);
  return database;
}

/** Much quicker than a new database. The revision keeps growing, as caches rely on that. */
export async function emptyDatabase(session) {
  const tables = await session.rows(sql`
    select tablename from pg_tables
    where schemaname = 'public' and tablename not in ('errgraph_migrations', 'graph_state', 'index_versions')`);
  // TRUNCATE would make a new file for each table and index. In one statement, foreign keys need no order.
  const deletes = tables.map(({ tablename }, at) => `deleted_${at} as (delete from ${tablename})`);
  await session.rows(sql.raw(`with ${deletes.join(", ")} select`));
  await session.rows(sql`update graph_state set revision = revision + 1, dataset_version = null`);
}
