import { sql } from "drizzle-orm";
import type { ErrorRow } from "../catalog/errors.js";
import { intArray } from "../db/session.js";
import { detachErrors } from "../graph/relate/pending.js";
import { noteDeleted } from "./history.js";
import type { GraphWrite } from "./write-graph.js";

/** Their details and index entries go with them. What users attached stays, and waits for their return. */
export async function deleteErrors(write: GraphWrite, errors: { key: number }[]): Promise<void> {
  if (errors.length === 0) return;
  const keys = errors.map(({ key }) => key);
  await detachErrors(write.tx, errors);
  const deleted = await write.tx.rows<Pick<ErrorRow, "id" | "repoKey" | "familyKey" | "tagKeys">>(sql`
    delete from errors where key = any(${intArray(keys)})
    returning id, repo_key as "repoKey", family_key as "familyKey", tag_keys as "tagKeys"`);
  for (const { id, repoKey, familyKey, tagKeys } of deleted) {
    write.touchedRepos.add(repoKey);
    if (familyKey !== null) write.touchedFamilies.add(familyKey);
    for (const key of tagKeys) write.touchedTags.add(key);
    noteDeleted(write.history, id);
  }
}
