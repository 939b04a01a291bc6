import type { Session } from "../db/session.js";
import { graphState } from "../db/tables/state.js";
import { describeFamilies } from "./describe-families.js";
import { describeRepos } from "./describe-repos.js";
import type { GraphWrite } from "./graph-write.js";
import { newHistoryEntry, storeHistoryEntry } from "./history.js";
import { recount } from "./recount.js";
import { settleSlugs } from "./settle-slugs.js";

/**
 * The one way to change the graph. Writers take turns on one row's lock, so they cannot deadlock or
 * miscount, and what `work` did becomes visible whole, with its counts and a new revision, or not at all.
 */
export function writeGraph<Result>(
  session: Session,
  work: (write: GraphWrite) => Promise<Result>,
): Promise<Result> {
  return session.transaction(async (tx) => {
    const [state] = await tx.orm.select().from(graphState).for("update");
    if (!state) throw new Error("The table graph_state has lost its row.");
    const write: GraphWrite = {
      tx,
      touchedRepos: new Set(),
      touchedFamilies: new Set(),
      touchedTags: new Set(),
      history: newHistoryEntry(),
      changed: false,
      datasetVersion: state.datasetVersion,
      lastErrorKey: state.lastErrorKey,
    };

    const result = await work(write);

    const { touchedRepos, touchedFamilies, datasetVersion, lastErrorKey } = write;
    const touched = touchedRepos.size > 0 || touchedFamilies.size > 0;
    if (touched) {
      await settleSlugs(write);
      await recount(write);
      await describeRepos(write);
      await describeFamilies(write);
    }
    await storeHistoryEntry(tx, write.history);
    if (touched || write.changed || datasetVersion !== state.datasetVersion) {
      await tx.orm.update(graphState).set({ revision: state.revision + 1, datasetVersion, lastErrorKey });
    }
    return result;
  });
}
