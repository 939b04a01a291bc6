import type { Session } from "../db/session.js";
import type { HistoryEntry } from "./history.js";

/** One transaction that changes the graph, and what it must put in order before it commits. */
export interface GraphWrite {
  readonly tx: Session;
  /** Repos whose entry or errors changed. Their slugs, counts and summaries are remade. */
  readonly touchedRepos: Set<number>;
  /** Families that lost an error, or whose article, pages or aliases changed. Their titles are remade. */
  readonly touchedFamilies: Set<number>;
  /** Tags that lost an error, and go if it was their last. It may be one that no count has seen yet. */
  readonly touchedTags: Set<number>;
  /** Inserting and deleting errors feeds it. Whoever begins the write names its `source`. */
  readonly history: HistoryEntry;
  /** Set for a change that touches neither, so that the revision still grows. */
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
