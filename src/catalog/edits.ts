import { sql } from "drizzle-orm";
import { type Session, textArray } from "../db/session.js";
import { errorEdits } from "../db/tables/curation.js";
import type { Edit } from "../record/edits.js";

/** For each error, its edits in the order of their fields' names. */
export async function editsOf(session: Session, errorIds: readonly string[]): Promise<Edit[][]> {
  const rows = await session.orm
    .select()
    .from(errorEdits)
    .where(sql`${errorEdits.errorId} = any(${textArray(errorIds)})`)
    .orderBy(errorEdits.field);
  const byError = new Map<string, Edit[]>();
  for (const edit of rows) byError.set(edit.errorId, [...(byError.get(edit.errorId) ?? []), edit]);
  return errorIds.map((id) => byError.get(id) ?? []);
}
