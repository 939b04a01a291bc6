// The derived indexes, and whether the database has them in this program's versions.
import { sql } from "drizzle-orm";
import type { DerivedIndex } from "../db/derived-index.js";
import type { Session } from "../db/session.js";
import { edgeIndex } from "../graph/relate/relate.js";
import { matchIndex } from "../identify/match-index.js";
import { DatabaseFault } from "../record/faults.js";
import { searchIndex } from "../search/search-index.js";

export const INDEXES: readonly DerivedIndex[] = [matchIndex, searchIndex, edgeIndex];

/** An index with no stored version has never been built, and counts as version 0. */
export async function storedVersions(session: Session): Promise<Map<string, number>> {
  const rows = await session.preparedRows<{ name: string; version: number }>(
    sql`select name, version from index_versions`,
  );
  return new Map([
    ...INDEXES.map(({ name }) => [name, 0] as const),
    ...rows.map(({ name, version }) => [name, version] as const),
  ]);
}

/** Call it under the write lock, before feeding the indexes: rows of two versions must never mix. */
export async function checkIndexVersions(tx: Session): Promise<void> {
  for (const [name, stored] of await storedVersions(tx)) {
    const own = INDEXES.find((index) => index.name === name)?.version ?? 0;
    if (own === stored) continue;
    const remedy =
      own < stored ? "Upgrade errgraph, or go back with errgraph reindex" : "Run errgraph reindex";
    throw new DatabaseFault(
      "VERSION_MISMATCH",
      `The database's ${name} index has version ${stored} and this errgraph makes version ${own}, so it cannot change errors. ${remedy}.`,
    );
  }
}
