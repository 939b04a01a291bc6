import { matchesRepo } from "./names.js";

/** What a key, a token or a person may change. Everyone who is let in may read everything. */
export interface Rights {
  canWrite: boolean;
  /** Set if it may write only to these, each as `owner/name` or `owner/*`. */
  repos?: string[] | undefined;
}

export function mayWriteTo({ canWrite, repos }: Rights, repo: string): boolean {
  return canWrite && (repos?.some((pattern) => matchesRepo(pattern, repo)) ?? true);
}
