/** How often a service met an error in one hour. */
export interface Sighting {
  start: string;
  service: string;
  errorId: string;
  count: number;
}

/** What is kept of a log that was counted. */
export interface RecordedLog {
  service: string;
  digest: string;
  firstLineDigest: string;
  bytes: number;
  recordedAt: string;
}

/** A year and a month, so that a month can be set against the same one of last year. */
export const DEFAULT_SIGHTING_DAYS = 400;
