// What writers call inside their transaction. The work is noted there, and done by `relatePending`.
import { type SQL, sql } from "drizzle-orm";
import type { Backlog } from "../../db/derived-index.js";
import { intArray, type Session } from "../../db/session.js";
import { pendingRelations } from "../../db/tables/relations.js";
import { deleteLists, dropTargets } from "./lists.js";

/** For errors that were just stored. */
export async function queueRelating(tx: Session, errors: { key: number }[]): Promise<void> {
  const rows = errors.flatMap(({ key }) => [true, false].map((sameRepo) => ({ errorKey: key, sameRepo })));
  await tx.copy(pendingRelations, rows);
}

/** For errors that are about to be deleted: removes every edge from and to them. */
export async function detachErrors(tx: Session, errors: { key: number }[]): Promise<void> {
  const keys = errors.map(({ key }) => key);
  await deleteLists(tx, sql`error_key = any(${intArray(keys)})`);
  await dropTargets(tx, keys);
}

/** For errors that changed family, whose edges' reasons may no longer be true. */
export async function requeueRelating(tx: Session, errors: { key: number }[]): Promise<void> {
  await detachErrors(tx, errors);
  await queueRelating(tx, errors);
}

/** For an error whose saved page is new or has changed. */
export async function queueListedTitles(tx: Session, errorId: string): Promise<void> {
  await tx.rows(sql`
    insert into pending_relations (error_key, same_repo)
    select key, true from errors where id = ${errorId}`);
}

function within(backlog: Backlog): SQL {
  return backlog === "own" ? sql`queued_by = txid_current()` : sql`true`;
}

/** How many errors need a new list outside their repo. Null if nothing at all is pending. */
export async function countPending(tx: Session, backlog: Backlog): Promise<number | null> {
  const [row] = await tx.rows<{ outside: number }>(sql`
    select count(distinct error_key) filter (where not same_repo) as outside
    from pending_relations join errors on errors.key = error_key where ${within(backlog)} having count(*) > 0`);
  return row?.outside ?? null;
}

/** Takes out of the queue the errors that need a new list inside their repo, or outside it. */
export async function takePending(tx: Session, backlog: Backlog, sameRepo: boolean): Promise<Set<number>> {
  const rows = await tx.rows<{ key: number }>(sql`
    with taken as (delete from pending_relations where same_repo = ${sameRepo} and ${within(backlog)} returning error_key)
    select key from taken join errors on errors.key = error_key`);
  return new Set(rows.map((row) => row.key));
}
