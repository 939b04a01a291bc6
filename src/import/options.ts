import type { ReadOptions } from "../formats/read-options.js";
import { InvalidValue, repoName } from "../record/fields.js";
import type { Rejection } from "./report.js";

export interface ImportProgress {
  phase: "reading" | "finishing";
  source: string;
  entries: number;
  bytesRead: number;
  /** Null if the size of any input is unknown. */
  bytesInAll: number | null;
  /** Set while a dataset is read: its files are known beforehand, but not their sizes. */
  files: { done: number; inAll: number } | null;
}

export interface DownloadLimits {
  attempts: number;
  /** The wait after the first failure. Each further one doubles it. */
  backOffMs: number;
  /** A server that asks for a longer pause is left alone for the rest of the import. */
  maxRetryAfterMs: number;
  silenceMs: number;
  totalMs: number;
  maxBytes: number;
}

export interface ImportOptions extends ReadOptions {
  /** Reports what would change, and changes nothing. */
  dryRun?: boolean | undefined;
  /** Removes the errors that came from a dataset, and that their repo's file no longer lists. Lets a scan remove most of the last one. */
  prune?: boolean | undefined;
  /** Makes the catalogues of the files' repos what the files say, or else changes nothing. */
  replace?: boolean | undefined;
  /** Takes only these repos, each as `owner/name` or `owner/*`. */
  repos?: string[] | undefined;
  /** Reads standard input to its end before taking the write lock, so that a slow pipe holds nobody up. */
  awaitStdin?: boolean | undefined;
  downloadLimits?: Partial<DownloadLimits> | undefined;
  /** Stops the import. The files that it has stored stay. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: ImportProgress) => void) | undefined;
  /** Sees every rejection, whereas the report lists only the first. */
  onRejection?: ((rejection: Rejection) => void) | undefined;
}

export interface SyncSettings {
  /** What `errgraph import` would be given: a URL, a folder or a file. */
  source: string;
  minutes: number;
  repos: string[];
  prune: boolean;
}

/** `owner/name`, or `owner/*`. */
export function isRepoPattern(text: string): boolean {
  return !(repoName(text.trim().replace(/\/\*$/, "/any")) instanceof InvalidValue);
}
