// One repo's or article's file as a source, with what else belongs in its transaction.
import { sql } from "drizzle-orm";
import { textArray } from "../db/session.js";
import type { HeldFile, Validators } from "../formats/held-file.js";
import { streamSource } from "../import/files.js";
import type { ImportReport } from "../import/report.js";
import type { Source, SourceEntry } from "../import/source.js";
import { foldRepoName } from "../record/names.js";
import { deleteErrors } from "../store/delete-errors.js";
import { repoKeys } from "../store/hub-keys.js";
import { type GraphWrite, noteDatasetVersion } from "../store/write-graph.js";
import type { ListedFile, ListedRepo } from "./listing.js";
import { type DoneFile, markDone, markStillDone, markUndone } from "./sync-state.js";
import { type DatasetTree, nameIn } from "./tree.js";

/** One analysis dates a repo's records and its entry, but not at the same moment. */
const ANALYSIS_MS = 6 * 3_600_000;

const STALE = "it is older than its entry in repos.json, so it prunes nothing and will be fetched again";
const MISPLACED = "its records are all of other repos, so it prunes nothing and will be fetched again";

export interface FileJob extends ListedFile {
  tree: DatasetTree;
  version: string;
  prune: boolean;
}

/** The publisher's caches may serve a repo's file for days after a newer one was listed. */
function isStale(listed: ListedRepo | null, file: Pick<DoneFile, "records" | "newestAnalyzedAt">): boolean {
  if (listed === null) return false;
  if (file.records === 0) return listed.errorCount !== 0;
  if (listed.analyzedAt === null || file.newestAnalyzedAt === null) return false;
  return Date.parse(listed.analyzedAt) - Date.parse(file.newestAnalyzedAt) > ANALYSIS_MS;
}

/** An old version says nothing of what a newer one brought. Returns how many errors went. */
async function prune(write: GraphWrite, repo: string, version: string, listed: Set<string>): Promise<number> {
  const gone = await write.tx.rows<{ key: number }>(sql`
    select key from errors join error_provenance on error_key = key
    where repo_name = ${foldRepoName(repo)} and from_dataset and coalesce(dataset_version, '') <= ${version}
      and id <> all(${textArray(listed)})`);
  await deleteErrors(write, gone);
  return gone.length;
}

export function changedFileSource(job: FileJob, file: HeldFile): Source {
  const { tree, path, repo, version } = job;
  const source = streamSource(nameIn(tree, path), file.size, file.bytes);
  const ids = new Set<string>();
  const repoNames = new Set<string>();
  let newestAnalyzedAt: string | null = null;

  async function* read(onBytes: (count: number) => void): AsyncGenerator<SourceEntry> {
    for await (const entry of source.read(onBytes)) {
      if (entry.kind === "record") {
        ids.add(entry.record.id);
        repoNames.add(foldRepoName(entry.record.repo));
        if ((entry.record.analyzedAt ?? "") > (newestAnalyzedAt ?? ""))
          newestAnalyzedAt = entry.record.analyzedAt;
      }
      yield entry;
    }
  }

  async function conclude(write: GraphWrite, { rejected }: ImportReport): Promise<Partial<ImportReport>> {
    const found = { location: tree.location, path, records: ids.size, newestAnalyzedAt };
    noteDatasetVersion(write, version);
    const isMisplaced = repo !== null && ids.size > 0 && !repoNames.has(foldRepoName(repo.repo));
    if (rejected > 0 || isMisplaced || isStale(repo, found)) {
      await markUndone(write.tx, found);
      return rejected > 0
        ? {}
        : { notices: [{ source: source.name, cause: isMisplaced ? MISPLACED : STALE }] };
    }
    const repoKey = repo && (await repoKeys(write.tx, [repo.repo]))(repo.repo);
    const { sha256, etag, lastModified } = file;
    await markDone(write.tx, {
      ...found,
      repoKey,
      datasetVersion: version,
      sha256,
      etag,
      lastModified,
      pruned: job.prune,
    });
    return { removed: repo && job.prune ? await prune(write, repo.repo, version, ids) : 0 };
  }

  return { ...source, datasetVersion: version, read, conclude };
}

/** For a file that a new version has as it was: its records take the version, without being read again. */
export function unchangedFileSource(
  job: FileJob,
  done: DoneFile,
  { etag, lastModified }: Validators,
): Source {
  const name = nameIn(job.tree, job.path);

  async function conclude(write: GraphWrite): Promise<Partial<ImportReport>> {
    if (isStale(job.repo, done))
      return { unchanged: done.records, notices: [{ source: name, cause: STALE }] };
    await markStillDone(write.tx, { ...done, datasetVersion: job.version, etag, lastModified });
    noteDatasetVersion(write, job.version);
    if (job.repo && job.version > done.datasetVersion) {
      await write.tx.rows(sql`
        update error_provenance set dataset_version = ${job.version} from errors
        where key = error_key and repo_key = ${done.repoKey} and from_dataset and dataset_version = ${done.datasetVersion}`);
      write.changed = true;
    }
    return { unchanged: done.records };
  }

  return { name, size: 0, read: () => [], conclude };
}
