// What opening a database takes, and what it reports.

export type DatabaseLocation =
  { kind: "postgres"; url: string; replicaUrls?: string[] } | { kind: "embedded"; dataDir: string };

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
