// Drizzle's own migrator takes no lock, and carries on with a database that is newer than the program.

import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { codeOf, DatabaseFault, messageOf, UserFault } from "../record/faults.js";
import type { MigrationResult } from "./opening.js";
import type { Session } from "./session.js";
import { MIGRATION_LOCK, takeLock } from "./write-lock.js";

const MIGRATIONS = new URL("../../drizzle/", import.meta.url);
/** A migration with this line lets older servers go on. Without it, they are refused. */
const COMPATIBLE = /^-- compatible with older servers\b/m;
const DUPLICATE_TABLE = "42P07";

const KNOWN: string[] = JSON.parse(
  readFileSync(new URL("meta/_journal.json", MIGRATIONS), "utf8"),
).entries.map((entry: { tag: string }) => entry.tag);

/** Their names. Throws if one of them is unknown to this program, and not marked as compatible. */
async function appliedMigrations(session: Session): Promise<string[]> {
  // The column `compatible` is itself added by a migration.
  const applied = await session.rows<{ name: string; compatible?: boolean }>(
    sql`select * from errgraph_migrations order by name`,
  );
  const breaking = applied.find(({ name, compatible }) => !compatible && !KNOWN.includes(name));
  if (!breaking) return applied.map(({ name }) => name);
  throw new DatabaseFault(
    "VERSION_MISMATCH",
    `The database is newer than this errgraph (it has the migration ${breaking.name}), and was left untouched. Upgrade errgraph.`,
  );
}

/** The first schema on the search path that has errgraph's tables. It has no row in a new database. */
const OWN_SCHEMA = sql`
  select relnamespace::regnamespace::text as name from pg_class
  where relname = 'errgraph_migrations' and pg_table_is_visible(oid)`;

async function pendingMigrations(session: Session): Promise<string[]> {
  const applied = (await session.rows(OWN_SCHEMA)).length === 0 ? [] : await appliedMigrations(session);
  return KNOWN.filter((name) => !applied.includes(name));
}

/** Call it under the write lock: a newer errgraph may have migrated the database since this one opened it. */
export async function admitWriter(tx: Session): Promise<void> {
  await appliedMigrations(tx);
  // A trigger refuses writes without this, which come from a program too old to make the check.
  await tx.rows(sql`set local errgraph.checks_versions = on`);
}

async function apply(tx: Session, name: string): Promise<void> {
  // drizzle-kit names the schema of types and foreign keys, though not of tables. All go on the search path.
  const script = readFileSync(new URL(`${name}.sql`, MIGRATIONS), "utf8").replaceAll('"public".', "");
  for (const statement of script.split("--> statement-breakpoint")) await tx.rows(sql.raw(statement));
  await tx.rows(sql`insert into errgraph_migrations (name) values (${name})`);
  if (COMPATIBLE.test(script))
    await tx.rows(sql`update errgraph_migrations set compatible = true where name = ${name}`);
}

function explain(error: unknown): never {
  if (codeOf(error) !== DUPLICATE_TABLE) throw error;
  throw new UserFault(
    `Cannot migrate the database: ${messageOf(error)}. Give errgraph a database of its own, or a schema.`,
  );
}

/** Applies what is missing, all or nothing. Any number of processes may call it at once. */
export async function migrate(
  session: Session,
  onCreate?: (tx: Session) => Promise<void>,
): Promise<MigrationResult> {
  if ((await pendingMigrations(session)).length === 0) return { applied: [], created: false };

  const applied = await session
    .transaction(async (tx) => {
      await takeLock(tx, sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      // New tables join the old ones, even if the search path now starts with another schema.
      await tx.rows(sql`select set_config('search_path', name, true) from (${OWN_SCHEMA}) own`);
      await tx.rows(sql`
        create table if not exists errgraph_migrations (
          name text primary key,
          applied_at timestamptz not null default now()
        )`);
      const pending = await pendingMigrations(tx);
      // Waits for the write under way, and holds back the next until it can see what was applied.
      if (pending.length > 0 && pending.length < KNOWN.length)
        await takeLock(tx, sql`lock table graph_state in exclusive mode`);
      for (const name of pending) await apply(tx, name);
      if (pending.length === KNOWN.length) await onCreate?.(tx);
      return pending;
    })
    .catch(explain);
  return { applied, created: applied.length === KNOWN.length };
}
