import { getTableColumns, sql } from "drizzle-orm";
import { storeDeeds } from "../db/audit.js";
import { admitWriter } from "../db/migrate.js";
import { type Session, selectList } from "../db/session.js";
import { graphState } from "../db/tables/state.js";
import { takeLock } from "../db/write-lock.js";
import type { Deed } from "../record/audit.js";
import { describeFamilies, describeRepos } from "./describe-hubs.js";
import { type HistoryEntry, newHistoryEntry, storeHistoryEntry } from "./history.js";
import { recount } from "./recount.js";
import { settleScans } from "./scans/settle.js";
import { settleSlugs } from "./settle-slugs.js";

const STATE_COLUMNS = selectList(getTableColumns(graphState));

/** One transaction that changes the graph, and what it must put in order before it commits. */
export interface GraphWrite {
  readonly tx: Session;
  /** Repos whose entry or errors changed. Their slugs, counts and summaries are remade. */
  readonly touchedRepos: Set<number>;
  /** Families that lost an error, or whose article, pages or aliases changed. Their titles are remade. */
  readonly touchedFamilies: Set<number>;
  /** Tags that lost an error. Those left with none are deleted. */
  readonly touchedTags: Set<number>;
  readonly scans: {
    /** The folded names of repos that lost scanned errors, and so may have none left. */
    shrunkRepos: Set<string>;
    /** For a scanned error that is gone, the one that took its place. */
    rewordings: Map<string, string>;
  };
  /** By id, when the errors that this write deleted had been added, for those that it inserts again. */
  readonly addedAt: Map<string, string>;
  /** Filled as errors are inserted and deleted. The caller sets its `source`. */
  readonly history: HistoryEntry;
  /** For the audit log. They are dropped if nothing changed. */
  readonly deeds: Deed[];
  /** Set for a change that touches no repo or family, so that the revision still grows. */
  changed: boolean;
  datasetVersion: string | null;
  lastErrorKey: number;
}

/** The graph and the write's entry in the history each keep the newest version that they have met. */
export function noteDatasetVersion(write: GraphWrite, version: string | null): void {
  if (version === null) return;
  if (version > (write.datasetVersion ?? "")) write.datasetVersion = version;
  if (version > (write.history.datasetVersion ?? "")) write.history.datasetVersion = version;
}

/**
 * The one way to change the graph. Writers take turns on one row's lock, so they cannot deadlock or
 * miscount, and what `work` did becomes visible whole, with its counts and a new revision, or not at all.
 */
export function writeGraph<Result>(
  session: Session,
  work: (write: GraphWrite) => Promise<Result>,
): Promise<Result> {
  const since = Date.now();
  return session.transaction(async (tx) => {
    const [state] = await takeLock<typeof graphState.$inferSelect>(
      tx,
      sql`select ${STATE_COLUMNS} from graph_state for update`,
      since,
    );
    if (!state) throw new Error("The table graph_state has lost its row.");
    await admitWriter(tx);
    tx.patience.onBegin?.();
    const write: GraphWrite = {
      tx,
      touchedRepos: new Set(),
      touchedFamilies: new Set(),
      touchedTags: new Set(),
      scans: { shrunkRepos: new Set(), rewordings: new Map() },
      addedAt: new Map(),
      history: newHistoryEntry(),
      deeds: [],
      changed: false,
      datasetVersion: state.datasetVersion,
      lastErrorKey: state.lastErrorKey,
    };

    const result = await work(write);

    const { touchedRepos, touchedFamilies, datasetVersion } = write;
    const touched = touchedRepos.size > 0 || touchedFamilies.size > 0;
    if (touched) {
      await settleScans(write);
      await settleSlugs(write);
      await recount(write);
      await describeRepos(write);
      await describeFamilies(write);
    }
    await storeHistoryEntry(tx, write.history);
    if (touched || write.changed || datasetVersion !== state.datasetVersion) {
      await storeDeeds(tx, write.deeds);
      // Read only now: settling a scan inserts errors.
      const { lastErrorKey } = write;
      await tx.orm.update(graphState).set({ revision: state.revision + 1, datasetVersion, lastErrorKey });
    }
    return result;
  });
}
