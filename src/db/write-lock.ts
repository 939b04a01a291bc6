// Waiting for a lock that another writer may hold: say who has it, end a holder that has stalled, give up in time.
import { hostname } from "node:os";
import { type SQL, sql } from "drizzle-orm";
import { codeOf, DatabaseFault } from "../record/faults.js";
import type { Session } from "./session.js";

const LOCK_NOT_AVAILABLE = "55P03";
const INSUFFICIENT_PRIVILEGE = "42501";
/** Between attempts, a waiting writer looks at the holder, and at whether it is still wanted itself. */
const ATTEMPT_MS = 1_000;
const WRITER_NAME = `errgraph process ${process.pid} on ${hostname()}`;

/** Taken by a migration, which may come before there is any table to lock. */
export const MIGRATION_LOCK: SQL = sql`hashtext('errgraph migrations')`;

interface Holder {
  pid: number;
  name: string;
  isStalled: boolean | null;
}

async function findHolder(tx: Session): Promise<Holder | undefined> {
  // A transaction otherwise sees pg_stat_activity as it first did.
  await tx.rows(sql`select pg_stat_clear_snapshot()`);
  // Not idle_in_transaction_session_timeout: that misses a client that stops in the middle of a COPY, and
  // would end an import from a slow pipe that keeps nobody waiting.
  const [holder] = await tx.rows<Holder>(sql`
    select pid, coalesce(nullif(application_name, ''), usename) as name,
           application_name like 'errgraph%' and wait_event_type = 'Client'
             and state_change < clock_timestamp() - make_interval(secs => ${tx.patience.maxStallSeconds}) as "isStalled"
    from pg_locks join pg_stat_activity using (pid)
    where granted and datname = current_database() and pid <> pg_backend_pid() and pg_blocking_pids(pid) = '{}'
      and (relation = to_regclass('graph_state') and mode <> 'AccessShareLock' and backend_xid is not null
           or locktype = 'advisory' and objid = ${MIGRATION_LOCK}::oid)
    order by xact_start limit 1`);
  return holder;
}

/** Gives null if the statement fails with this code, and leaves the transaction usable. */
function attempt<Row>(tx: Session, statement: SQL, code: string): Promise<Row[] | null> {
  return tx
    .transaction((inner) => inner.rows<Row>(statement))
    .catch((error: unknown) => (codeOf(error) === code ? null : Promise.reject(error)));
}

/** Runs a statement that takes a lock, and gives its rows. The time to wait counts from `since`. */
export async function takeLock<Row>(tx: Session, statement: SQL, since: number = Date.now()): Promise<Row[]> {
  const { maxWaitSeconds, maxStallSeconds, onWait, unwanted } = tx.patience;
  await tx.rows(sql`
    select set_config('application_name', ${WRITER_NAME}, true), set_config('lock_timeout', ${String(ATTEMPT_MS)}, true)`);
  for (let announced: string | undefined; ; ) {
    const rows = await attempt<Row>(tx, statement, LOCK_NOT_AVAILABLE);
    unwanted?.throwIfAborted();
    if (rows) {
      await tx.rows(sql`set local lock_timeout to default`);
      return rows;
    }

    const holder = await findHolder(tx);
    const who = holder ? `${holder.name} (Postgres process ${holder.pid})` : "another writer";
    if (holder && who !== announced) onWait?.(`Waiting for ${who} to finish writing.`);
    if (holder) announced = who;
    if (
      holder?.isStalled &&
      (await attempt(tx, sql`select pg_terminate_backend(${holder.pid})`, INSUFFICIENT_PRIVILEGE))
    ) {
      onWait?.(`Rolled back the write of ${who}, which was silent for ${maxStallSeconds} s.`);
    } else if (maxWaitSeconds > 0 && Date.now() - since >= maxWaitSeconds * 1000) {
      throw new DatabaseFault(
        "WRITER_BUSY",
        `Gave up after waiting ${maxWaitSeconds} s for ${who} to finish writing. Try again, or raise ERRGRAPH_WRITE_WAIT_SECONDS.`,
      );
    }
  }
}
