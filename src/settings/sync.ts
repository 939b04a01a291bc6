import type { SyncSettings } from "../import/options.js";
import { isRepoPattern } from "../import/options.js";
import { UserFault } from "../record/faults.js";
import { isWebUrl } from "../sync/urls.js";
import { badSetting, type Environment, read, readFlag, readInteger, readList } from "./environment.js";

const MINUTES_A_YEAR = 525_600;

/** Null unless the user names a source: no site is contacted by default. */
export function readSync(env: Environment): SyncSettings | null {
  const source = read(env, "ERRGRAPH_SYNC_SOURCE");
  if (source === undefined) return null;
  // The value is never repeated in the message: it may hold a password.
  if (source === "-" || (source.includes("://") && !isWebUrl(source)))
    throw new UserFault("ERRGRAPH_SYNC_SOURCE must be an http or https URL, a folder or a file.");

  const repos = readList(env, "ERRGRAPH_SYNC_REPOS");
  const badRepo = repos.find((pattern) => !isRepoPattern(pattern));
  if (badRepo !== undefined)
    throw badSetting("ERRGRAPH_SYNC_REPOS", badRepo, "Write each repo as owner/name or owner/*");

  const minutes = readInteger(env, "ERRGRAPH_SYNC_MINUTES", 60, MINUTES_A_YEAR, 1);
  const prune = readFlag(env, "ERRGRAPH_SYNC_PRUNE");
  return { source, minutes, repos, prune };
}
