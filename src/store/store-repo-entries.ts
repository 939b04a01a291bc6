import { isDeepStrictEqual } from "node:util";
import { eq, sql } from "drizzle-orm";
import { intArray } from "../db/session.js";
import { repos } from "../db/tables/hubs.js";
import type { Origin } from "../record/error-record.js";
import { supersedes } from "../record/precedence.js";
import type { RepoEntry } from "../record/repo-entry.js";
import { repoKeys } from "./hub-keys.js";
import type { GraphWrite } from "./write-graph.js";

/** Returns how many entries were new or changed. */
export async function storeRepoEntries(
  write: GraphWrite,
  entries: RepoEntry[],
  origin: Origin,
): Promise<number> {
  if (entries.length === 0) return 0;
  const { tx } = write;
  const keyOf = await repoKeys(
    tx,
    entries.map((entry) => entry.repo),
  );
  const rows = await tx.orm
    .select({ key: repos.key, entry: repos.entry, entryOrigin: repos.entryOrigin })
    .from(repos)
    .where(sql`${repos.key} = any(${intArray(entries.map((entry) => keyOf(entry.repo)))})`);
  const storedByKey = new Map(rows.map((row) => [row.key, row]));

  let changed = 0;
  for (const entry of entries) {
    const row = { key: keyOf(entry.repo), entry, entryOrigin: origin };
    const stored = storedByKey.get(row.key);
    if (stored?.entry && stored.entryOrigin) {
      const wins = supersedes(
        { origin, changedAt: entry.analyzedAt },
        { origin: stored.entryOrigin, changedAt: stored.entry.analyzedAt },
      );
      if (!wins || isDeepStrictEqual(row, stored)) continue;
    }
    await tx.orm.update(repos).set({ entry, entryOrigin: origin }).where(eq(repos.key, row.key));
    storedByKey.set(row.key, row);
    write.touchedRepos.add(row.key);
    changed++;
  }
  return changed;
}
