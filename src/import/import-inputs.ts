// From what a user names (files, folders, URLs) to sources and datasets.
import { explainLostConnection } from "../db/lost-connection.js";
import type { Session } from "../db/session.js";
import { type HeldFile, holdStream } from "../formats/held-file.js";
import { BadInput } from "../record/faults.js";
import { findFolderDataset, findUrlDataset } from "../sync/find-dataset.js";
import { importDataset } from "../sync/import-dataset.js";
import { isUrl, parseUrl, withoutSecrets } from "../sync/remote/address.js";
import { createDownload, unconditional } from "../sync/remote/download.js";
import type { DatasetTree } from "../sync/tree.js";
import { fileSources, streamSource } from "./file-sources.js";
import type { ImportOptions } from "./import-options.js";
import { isRepoPattern } from "./import-options.js";
import {
  addReports,
  emptyReport,
  type ImportReport,
  reportFailure,
  type SourceRemark,
} from "./import-report.js";
import { type ImportRun, startImport } from "./import-run.js";
import { finishImport, importEach } from "./import-sources.js";
import { matchesRepo, selectRepos } from "./repo-selection.js";
import type { Source } from "./source.js";

type Input = DatasetTree | Source[];

/** A single file is downloaded here, before any lock is taken, and joins `held`. */
async function resolveInput({ session, options }: ImportRun, name: string, held: HeldFile[]): Promise<Input> {
  if (name === "-" && options.awaitStdin) {
    const file = await holdStream(process.stdin);
    held.push(file);
    return [streamSource("standard input", file.size, file.bytes)];
  }
  if (!isUrl(name)) return (name === "-" ? null : findFolderDataset(name)) ?? fileSources(name);
  const url = parseUrl(name);
  const download = createDownload(options.downloadLimits);
  const dataset = await findUrlDataset(session, url, download, options.signal);
  if (dataset) return dataset;
  const file = unconditional(await download(url, { signal: options.signal }));
  held.push(file);
  return [streamSource(withoutSecrets(url), file.size, file.bytes)];
}

/** Sources that follow each other share a progress bar, and a dry run's transaction. */
function append(inputs: Input[], input: Input): void {
  const last = inputs.at(-1);
  if (Array.isArray(last) && Array.isArray(input)) inputs[inputs.length - 1] = last.concat(input);
  else inputs.push(input);
}

function idleOptions({ options, reposSeen }: ImportRun, inputs: Input[]): SourceRemark[] {
  const remarks = (options.repos ?? [])
    .filter((pattern) => ![...reposSeen].some((repo) => matchesRepo(pattern, repo)))
    .map((pattern) => ({ source: `--repo ${pattern}`, cause: "no input has such a repo" }));
  if (options.prune && inputs.every(Array.isArray))
    remarks.push({ source: "--prune", cause: "only a dataset prunes, and no input is one" });
  return remarks;
}

async function importAll(run: ImportRun, names: string[], held: HeldFile[]): Promise<ImportReport> {
  let report = emptyReport();
  const inputs: Input[] = [];
  for (const name of names) {
    try {
      append(inputs, await resolveInput(run, name, held));
    } catch (error) {
      report = addReports(report, reportFailure(withoutSecrets(name), error));
    }
  }
  const select = (source: Source): Source => selectRepos(source, run.options.repos ?? [], run.reposSeen);
  for (const input of inputs) {
    const outcome = Array.isArray(input) ? importEach(run, input.map(select)) : importDataset(run, input);
    report = addReports(report, await outcome);
  }
  if (report.failures.length === 0) report = addReports(report, { notices: idleOptions(run, inputs) });
  return finishImport(run, report);
}

/** Imports files, folders, datasets, URLs and standard input (`-`), in the order given. */
export async function importInputs(
  session: Session,
  names: string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const badPattern = options.repos?.find((pattern) => !isRepoPattern(pattern));
  if (badPattern !== undefined)
    throw new BadInput(`${JSON.stringify(badPattern)} is neither owner/name nor owner/*.`);
  const held: HeldFile[] = [];
  try {
    return await importAll(startImport(session, options), names, held);
  } catch (error) {
    throw explainLostConnection(
      error,
      "The files that were stored are safe. Run the import again to finish it.",
    );
  } finally {
    for (const file of held) await file.release();
  }
}
