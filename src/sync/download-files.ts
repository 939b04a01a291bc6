// Downloads run ahead, a few at a time. Files are stored one by one and in order, so a run is repeatable.
import type { HeldFile } from "../formats/held-file.js";
import { addReports, emptyReport, type ImportReport, reportFailure } from "../import/report.js";
import { type ImportRun, importSource } from "../import/run.js";
import { changedFileSource, type FileJob, unchangedFileSource } from "./dataset-file.js";
import { fetchChecked, type Manifest } from "./manifest.js";
import { Unavailable } from "./remote/request.js";
import type { DoneFile } from "./sync-state.js";
import { nameIn } from "./tree.js";

const DOWNLOADS_AT_ONCE = 4;
/** After this many files in a row, it is the server that is down, and asking for the rest is no use. */
const MAX_UNAVAILABLE_IN_A_ROW = 12;

export interface PendingFile extends FileJob {
  /** What the graph has of it, if that would do. */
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

async function importFile(
  run: ImportRun,
  job: PendingFile,
  fetched: Fetched,
): Promise<Partial<ImportReport>> {
  if ("error" in fetched) return reportFailure(nameIn(job.tree, job.path), fetched.error);
  const { file } = fetched;
  const { done } = job;
  if (file && file.sha256 !== done?.sha256) return importSource(run, changedFileSource(job, file));
  return done ? importSource(run, unchangedFileSource(job, done, file ?? done)) : {};
}

export async function importFiles(
  run: ImportRun,
  jobs: PendingFile[],
  manifest: Manifest,
): Promise<ImportReport> {
  let report = emptyReport();
  let unavailableInARow = 0;
  let left = jobs.length;
  for await (const [job, fetched] of fetchAhead(jobs, manifest, run.options.signal)) {
    run.progress.files = { done: jobs.length - left, inAll: jobs.length };
    report = addReports(report, await importFile(run, job, fetched));
    left--;
    unavailableInARow =
      "error" in fetched && fetched.error instanceof Unavailable ? unavailableInARow + 1 : 0;
    if (unavailableInARow < MAX_UNAVAILABLE_IN_A_ROW || left === 0) continue;
    const cause = `the server keeps failing, so ${left} more of its files were left for the next import`;
    return addReports(report, { failures: [{ source: job.tree.location, cause }] });
  }
  return report;
}
