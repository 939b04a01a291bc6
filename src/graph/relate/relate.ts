import { sql } from "drizzle-orm";
import type { Backlog, DerivedIndex } from "../../db/derived-index.js";
import { countAllErrors } from "../../db/error-count.js";
import { makeRoomForGin } from "../../db/maintenance.js";
import { intArray, type Session } from "../../db/session.js";
import { listsInsideRepos } from "./inside.js";
import { addLists, deleteLists, replaceLists } from "./lists.js";
import { listsAcrossRepos, storePositions, updateAcrossRepos } from "./outside.js";
import { countPending, queueRelating, takePending } from "./pending.js";
import { loadProfiles, loadTraits } from "./profiles.js";

/** Once this share of the graph is pending, making everything anew is quicker than updating. */
const REBUILD_SHARE = 1 / 8;

/** Makes every computed edge anew. The result depends only on the errors, not on how they came. */
async function relateAll(tx: Session): Promise<void> {
  await tx.rows(sql`delete from pending_relations`);
  await tx.rows(sql`delete from error_positions`);
  await deleteLists(tx, sql`true`);
  const profiles = await loadProfiles(tx, sql`true`);
  const traits = await loadTraits(tx, profiles);
  const listsInside = await listsInsideRepos(tx, profiles, traits);
  await makeRoomForGin(tx);
  // The lists are made lazily, while the database is still storing the positions.
  await storePositions(tx, profiles, traits);
  await addLists(tx, true, listsInside);
  await addLists(tx, false, listsAcrossRepos(profiles, traits));
}

async function updateInsideRepos(tx: Session, pending: Set<number>): Promise<void> {
  const profiles = await loadProfiles(
    tx,
    sql`repo_key = any(array(select distinct repo_key from errors where key = any(${intArray(pending)})))`,
  );
  const lists = await listsInsideRepos(tx, profiles, await loadTraits(tx, profiles), pending);
  await replaceLists(tx, true, [...lists]);
}

/**
 * Does the work that writers have queued, and says whether there was any. The caller holds the write lock,
 * and has brought the counts of repos, tags and families up to date.
 */
async function relatePending(tx: Session, backlog: Backlog): Promise<boolean> {
  const pending = await countPending(tx, backlog);
  if (pending === null) return false;
  if (pending >= (await countAllErrors(tx)) * REBUILD_SHARE) {
    await relateAll(tx);
  } else {
    await updateInsideRepos(tx, await takePending(tx, backlog, true));
    await updateAcrossRepos(tx, await takePending(tx, backlog, false));
  }
  return true;
}

/** The computed edges between errors, and the positions that find a new error's neighbours. */
export const edgeIndex: DerivedIndex = {
  name: "edge",
  version: 1,
  add: queueRelating,
  settle: relatePending,
  rebuild: relateAll,
};
