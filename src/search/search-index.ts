import { type SQL, sql } from "drizzle-orm";
import type { DerivedIndex, StoredError } from "../db/derived-index.js";
import { flushGinIndex } from "../db/maintenance.js";
import type { Session } from "../db/session.js";
import { searchDocuments } from "../db/tables/search.js";
import { toDocument } from "./document.js";

async function addDocuments(tx: Session, errors: StoredError[]): Promise<void> {
  // Made as they are encoded, so that the rows of other tables keep flowing meanwhile.
  function* documents(): Generator<typeof searchDocuments.$inferInsert> {
    for (const { key, record } of errors) yield toDocument(key, record);
  }
  await tx.copy(searchDocuments, documents());
}

/** The terms of each error, as document.ts and words.ts make them. */
export const searchIndex: DerivedIndex = {
  name: "search",
  version: 1,
  add: addDocuments,
  async settle(tx): Promise<boolean> {
    await flushGinIndex(tx, "search_documents_terms");
    return false;
  },
  async rebuild(tx, allErrors): Promise<void> {
    await tx.orm.delete(searchDocuments);
    for await (const errors of allErrors) await addDocuments(tx, errors);
  },
};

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
