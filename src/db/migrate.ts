// Drizzle's own migrator takes no lock, and carries on with a database that is newer than the program.

import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { codeOf, messageOf, UserFault, VersionMismatch } from "../record/faults.js";
import type { MigrationResult } from "./opening.js";
import type { Session } from "./session.js";

const MIGRATIONS = new URL("../../drizzle/", import.meta.url);
/** A migration with this line lets older servers go on. Without it, they are refused. */
const COMPATIBLE = /^-- compatible with older servers\b/m;
const INSUFFICIENT_PRIVILEGE = "42501";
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
  throw new VersionMismatch(
    `The database is newer than this errgraph (it has the migration ${breaking.name}), and was left untouched. Upgrade errgraph.`,
  );
}

async function pendingMigrations(session: Session): Promise<string[]> {
  const ledgers = await session.rows(
    sql`select from pg_tables where tablename = 'errgraph_migrations' and schemaname = current_schema()`,
  );
  const applied = ledgers.length === 0 ? [] : await appliedMigrations(session);
  return KNOWN.filter((name) => !applied.includes(name));
}

/** Call it under the write lock: a newer errgraph may have migrated the database since this one opened it. */
export async function admitWriter(tx: Session): Promise<void> {
  await appliedMigrations(tx);
  // A trigger refuses writes without this, which come from a program too old to make the check.
  await tx.rows(sql`set local errgraph.checks_versions = on`);
}

async function apply(tx: Session, name: string): Promise<void> {
  const script = readFileSync(new URL(`${name}.sql`, MIGRATIONS), "utf8");
  for (const statement of script.split("--> statement-breakpoint")) await tx.rows(sql.raw(statement));
  await tx.rows(sql`insert into errgraph_migrations (name) values (${name})`);
  if (COMPATIBLE.test(script))
    await tx.rows(sql`update errgraph_migrations set compatible = true where name = ${name}`);
}

function explain(error: unknown): never {
  const cause = `Cannot migrate the database: ${messageOf(error)}.`;
  if (codeOf(error) === INSUFFICIENT_PRIVILEGE)
    throw new UserFault(`${cause} Run errgraph migrate as its owner.`);
  if (codeOf(error) === DUPLICATE_TABLE) throw new UserFault(`${cause} Give errgraph a database of its own.`);
  throw error;
}

/** Applies what is missing, all or nothing. Any number of processes may call it at once. */
export async function migrate(session: Session): Promise<MigrationResult> {
  if ((await pendingMigrations(session)).length === 0) return { applied: [], created: false };

  const applied = await session
    .transaction(async (tx) => {
      await tx.rows(sql`select pg_advisory_xact_lock(hashtext('errgraph migrations'))`);
      await tx.rows(sql`
        create table if not exists errgraph_migrations (
          name text primary key,
          applied_at timestamptz not null default now()
        )`);
      const pending = await pendingMigrations(tx);
      // Waits for the write under way, and holds back the next until it can see what was applied.
      if (pending.length > 0 && pending.length < KNOWN.length)
        await tx.rows(sql`lock table graph_state in exclusive mode`);
      for (const name of pending) await apply(tx, name);
      return pending;
    })
    .catch(explain);
  return { applied, created: applied.length === KNOWN.length };
}
