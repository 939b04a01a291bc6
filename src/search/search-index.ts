import { type SQL, sql } from "drizzle-orm";
import { flushGinIndex } from "../db/maintenance.js";
import type { Session } from "../db/session.js";
import type { StoredError } from "../db/stored-error.js";
import { searchDocuments } from "../db/tables/search.js";
import { toDocument } from "./document.js";

/** Makes new errors searchable. Call it in the transaction that stores them. */
export async function indexForSearch(tx: Session, errors: StoredError[]): Promise<void> {
  // Made as they are encoded, so that the rows of other tables keep flowing meanwhile.
  function* documents(): Generator<typeof searchDocuments.$inferInsert> {
    for (const { key, record } of errors) yield toDocument(key, record);
  }
  await tx.copy(searchDocuments, documents());
}

/** Call it once, after an import's last file. */
export function settleSearchIndex(session: Session): Promise<void> {
  return flushGinIndex(session, "search_documents_terms");
}

/**
 * Runs a statement that matches `terms`. The planner does not know what reading that column costs, and for
 * a common word would scan the table. A bitmap that outgrew work_mem would have it read as well.
 */
export function throughIndex<Row>(session: Session, statement: SQL): Promise<Row[]> {
  return session.transaction(async (tx) => {
    await tx.rows(
      sql`select set_config('enable_seqscan', 'off', true), set_config('work_mem', '32MB', true)`,
    );
    return tx.rows<Row>(statement);
  }, "snapshot");
}
