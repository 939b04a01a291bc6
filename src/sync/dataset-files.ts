// The files of a dataset's repos and articles. Downloads run ahead, a few at a time. The files are stored in
// order, so a run is repeatable.
import { sql } from "drizzle-orm";
import { textArray } from "../db/session.js";
import type { HeldFile, Validators } from "../formats/held-file.js";
import { failedSource, streamSource } from "../import/files.js";
import { addReports, type ImportReport, type SourceRemark } from "../import/report.js";
import { type ImportRun, importInOrder } from "../import/run.js";
import type { Source, SourceEntry } from "../import/source.js";
import { foldRepoName } from "../record/names.js";
import { deleteErrors } from "../store/error-rows.js";
import { repoKeys } from "../store/hub-keys.js";
import { type GraphWrite, noteDatasetVersion } from "../store/write-graph.js";
import { Unavailable } from "./download.js";
import { fetchChecked, type ListedFile, type Manifest } from "./manifest.js";
import { type DoneFile, markDone, markRepoUndone, markStillDone, markUndone } from "./state.js";
import { type DatasetTree, nameIn } from "./tree.js";

const MISPLACED = "its records are all of other repos, so it prunes nothing and will be fetched again";
const EMPTY = "it has no records though its entry in repos.json counts some, so it prunes nothing";

interface FileJob extends ListedFile {
  tree: DatasetTree;
  version: string;
  prune: boolean;
}

/** Removes the errors that the file no longer lists, except those of a newer version. Gives their number. */
async function prune(write: GraphWrite, repo: string, version: string, listed: Set<string>): Promise<number> {
  const gone = await write.tx.rows<{ key: number }>(sql`
    select key from errors join error_provenance on error_key = key
    where repo_name = ${foldRepoName(repo)} and from_dataset and coalesce(dataset_version, '') <= ${version}
      and id <> all(${textArray(listed)})`);
  await deleteErrors(write, gone);
  return gone.length;
}

function changedFileSource(job: FileJob, file: HeldFile): Source {
  const { tree, path, repo, version } = job;
  const source = streamSource(nameIn(tree, path), file.size, file.bytes);
  const ids = new Set<string>();
  const repoNames = new Set<string>();

  async function* read(onBytes: (count: number) => void): AsyncGenerator<SourceEntry> {
    for await (const entry of source.read(onBytes)) {
      if (entry.kind === "record") {
        ids.add(entry.record.id);
        repoNames.add(foldRepoName(entry.record.repo));
      }
      yield entry;
    }
  }

  async function conclude(write: GraphWrite, { rejected }: ImportReport): Promise<Partial<ImportReport>> {
    const found = { location: tree.location, path, records: ids.size };
    noteDatasetVersion(write, version);
    const isMisplaced = repo !== null && ids.size > 0 && !repoNames.has(foldRepoName(repo.repo));
    const isWronglyEmpty = job.prune && repo !== null && ids.size === 0 && repo.errorCount !== 0;
    if (rejected > 0 || isMisplaced || isWronglyEmpty) {
      await markUndone(write.tx, found);
      return rejected > 0
        ? {}
        : { notices: [{ source: source.name, cause: isMisplaced ? MISPLACED : EMPTY }] };
    }
    const repoKey = repo && (await repoKeys(write.tx, [repo.repo]))(repo.repo);
    const removed = repo && job.prune ? await prune(write, repo.repo, version, ids) : 0;
    // Another dataset may list what was removed, and must read its own file again to restore it.
    if (removed > 0 && repoKey) await markRepoUndone(write.tx, repoKey);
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
    return { removed };
  }

  return { ...source, datasetVersion: version, read, conclude };
}

/** For a file that a new version has as it was: its records take the version, without being read again. */
function unchangedFileSource(job: FileJob, done: DoneFile, { etag, lastModified }: Validators): Source {
  const name = nameIn(job.tree, job.path);

  async function conclude(write: GraphWrite): Promise<Partial<ImportReport>> {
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

const DOWNLOADS_AT_ONCE = 4;
/** After this many files in a row, it is the server that is down, and asking for the rest is no use. */
const MAX_UNAVAILABLE_IN_A_ROW = 12;

export interface PendingFile extends FileJob {
  /** Its last import. Null if the file must be read even if it has not changed since. */
  done: DoneFile | null;
}

type Fetched = { file: HeldFile | null } | { error: unknown };

function fetchFile(
  { tree, path, done }: PendingFile,
  manifest: Manifest,
  signal: AbortSignal,
): Promise<Fetched> {
  const isOutdated = path in manifest.checksums && manifest.checksums[path] !== done?.sha256;
  return fetchChecked(tree, manifest, path, { known: isOutdated ? null : done, signal }).then(
    (file) => ({ file }),
    (error: unknown) => ({ error }),
  );
}

async function release(fetched: Fetched): Promise<void> {
  if ("file" in fetched) await fetched.file?.release();
}

async function* fetchAhead(
  jobs: PendingFile[],
  manifest: Manifest,
  signal: AbortSignal | undefined,
): AsyncGenerator<[PendingFile, Fetched]> {
  const ended = new AbortController();
  const until = AbortSignal.any(signal ? [ended.signal, signal] : [ended.signal]);
  const fetching = new Map<PendingFile, Promise<Fetched>>();
  try {
    for (const [index, job] of jobs.entries()) {
      for (const next of jobs.slice(index + fetching.size, index + DOWNLOADS_AT_ONCE))
        fetching.set(next, fetchFile(next, manifest, until));
      const fetched = await fetching.get(job);
      if (!fetched) continue;
      yield [job, fetched];
      fetching.delete(job);
      await release(fetched);
    }
  } finally {
    ended.abort();
    for (const fetched of fetching.values()) await release(await fetched);
  }
}

function toSource(job: PendingFile, fetched: Fetched): Source | null {
  if ("error" in fetched) return failedSource(nameIn(job.tree, job.path), fetched.error);
  const { file } = fetched;
  const { done } = job;
  if (file && file.sha256 !== done?.sha256) return changedFileSource(job, file);
  return done && unchangedFileSource(job, done, file ?? done);
}

export async function importFiles(
  run: ImportRun,
  jobs: PendingFile[],
  manifest: Manifest,
): Promise<ImportReport> {
  const failures: SourceRemark[] = [];
  async function* sources(): AsyncGenerator<Source> {
    let unavailableInARow = 0;
    let left = jobs.length;
    for await (const [job, fetched] of fetchAhead(jobs, manifest, run.options.signal)) {
      run.progress.files = { done: jobs.length - left, inAll: jobs.length };
      const source = toSource(job, fetched);
      if (source) yield source;
      left--;
      unavailableInARow =
        "error" in fetched && fetched.error instanceof Unavailable ? unavailableInARow + 1 : 0;
      if (unavailableInARow < MAX_UNAVAILABLE_IN_A_ROW || left === 0) continue;
      const cause = `the server keeps failing, so ${left} more of its files were left for the next import`;
      failures.push({ source: job.tree.location, cause });
      return;
    }
  }
  return addReports(await importInOrder(run, sources()), { failures });
}
