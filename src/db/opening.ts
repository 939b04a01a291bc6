// What opening a database takes, and what it reports.

export type DatabaseLocation =
  { kind: "postgres"; url: string; replicaUrls?: string[] } | { kind: "embedded"; dataDir: string };

/** How a write waits for its turn. */
export interface Patience {
  /** 0 for no limit. */
  maxWaitSeconds: number;
  /** A writer that is silent for this long, while another waits, is rolled back. */
  maxStallSeconds: number;
  /** Gets a sentence that says who is waited for. */
  onWait?: ((remark: string) => void) | undefined;
  /** Once this has aborted, no write begins. */
  unwanted?: AbortSignal | undefined;
  /** Called when a write has its turn. */
  onBegin?: (() => void) | undefined;
}

export const DEFAULT_PATIENCE: Patience = { maxWaitSeconds: 600, maxStallSeconds: 60 };

export interface MigrationResult {
  /** The names of the migrations that this call applied. */
  applied: string[];
  /** Whether the database had no errgraph tables before. */
  created: boolean;
}

export interface ReindexProgress {
  /** The name of the index that is being rebuilt. */
  index: string;
  /** In errors. */
  done: number;
  total: number;
}
