// Imports what a user names: tells files and folders, which import/ reads, from URLs and datasets.

import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Session } from "../db/session.js";
import { type HeldFile, holdStream } from "../formats/held-file.js";
import { checkReadOptions } from "../formats/read-options.js";
import { fileSources, streamSource } from "../import/files.js";
import { type ImportOptions, isRepoPattern } from "../import/options.js";
import { replaceCatalogues } from "../import/replace.js";
import {
  addReports,
  emptyReport,
  type ImportReport,
  reportFailure,
  type SourceRemark,
} from "../import/report.js";
import { finishImport, type ImportRun, importEach, startImport } from "../import/run.js";
import { guardCodes } from "../import/shared-codes.js";
import { type Source, selectRepos } from "../import/source.js";
import { BadInput, UserFault, unwrapFault } from "../record/faults.js";
import { matchesRepo } from "../record/names.js";
import { importDataset } from "./dataset.js";
import { createDownload, type Download, NotServed, unconditional } from "./download.js";
import { fetchManifest, MANIFEST, NotAManifest, REPO_LIST } from "./manifest.js";
import { loadContents } from "./state.js";
import { type DatasetTree, folderTree, urlTree } from "./tree.js";
import { isUrl, parseUrl, urlBelow, withoutSecrets } from "./urls.js";

type Input = DatasetTree | Source[];

/** A dataset may be named by its manifest, by the folder that holds it, or by the folder above data/. */
function findFolderDataset(path: string): DatasetTree | null {
  const roots = basename(path) === MANIFEST ? [dirname(path)] : [path, join(path, "data")];
  const root = roots.find(
    (folder) =>
      existsSync(join(folder, MANIFEST)) &&
      [REPO_LIST, "repos"].some((name) => existsSync(join(folder, name))),
  );
  return root === undefined ? null : folderTree(resolve(root));
}

async function hasManifest(tree: DatasetTree, signal: AbortSignal | undefined): Promise<boolean> {
  try {
    await fetchManifest(tree, null, signal);
    return true;
  } catch (error) {
    if (error instanceof NotServed || error instanceof NotAManifest) return false;
    throw error;
  }
}

/** Null if the URL is a single file. A dataset that was imported before is found without a request. */
async function findUrlDataset(
  session: Session,
  url: URL,
  download: Download,
  signal: AbortSignal | undefined,
): Promise<DatasetTree | null> {
  if (basename(url.pathname) === MANIFEST) {
    const root = new URL(url);
    root.pathname = dirname(url.pathname);
    return urlTree(root, download);
  }
  if (!url.pathname.endsWith("/") && /^\.[a-z]/i.test(extname(url.pathname))) return null;

  const roots = basename(url.pathname) === "data" ? [url] : [urlBelow(url, "data"), url];
  const trees = roots.map((root) => urlTree(root, download));
  for (const tree of trees) if (await loadContents(session, tree.location)) return tree;
  for (const tree of trees) if (await hasManifest(tree, signal)) return tree;
  return null;
}

/** A single file is downloaded here, before any lock is taken, and is added to `held` for the caller to release. */
async function resolveInput({ session, options }: ImportRun, name: string, held: HeldFile[]): Promise<Input> {
  if (name === "-" && options.awaitStdin) {
    const file = await holdStream(process.stdin);
    held.push(file);
    return [streamSource("standard input", file.size, file.bytes, options)];
  }
  if (!isUrl(name)) return (name === "-" ? null : findFolderDataset(name)) ?? fileSources(name, options);
  const url = parseUrl(name);
  const download = createDownload(options.downloadLimits);
  const dataset = await findUrlDataset(session, url, download, options.signal);
  if (dataset) return dataset;
  const file = unconditional(await download(url, { signal: options.signal }));
  held.push(file);
  return [streamSource(withoutSecrets(url), file.size, file.bytes, options)];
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
  const { asRepo, map, replace } = run.options;
  let report = emptyReport();
  const inputs: Input[] = [];
  for (const name of names) {
    try {
      const input = await resolveInput(run, name, held);
      if (!Array.isArray(input) && (asRepo || map || replace))
        throw new UserFault(
          "a dataset takes neither --as-repo, --map nor --replace; --prune removes what it no longer lists",
        );
      append(inputs, input);
    } catch (error) {
      report = addReports(report, reportFailure(withoutSecrets(name), error));
    }
  }
  const select = (source: Source): Source => selectRepos(source, run.options.repos ?? [], run.reposSeen);
  const importFiles = replace ? replaceCatalogues : importEach;
  // Without one of its files, a catalogue would lose that file's errors.
  for (const input of replace && report.failures.length > 0 ? [] : inputs) {
    const outcome = Array.isArray(input)
      ? importFiles(run, guardCodes(input.map(select), Boolean(asRepo || map || replace)))
      : importDataset(run, input);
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
  const misuse = checkReadOptions(options);
  if (misuse) throw new BadInput(misuse);
  const held: HeldFile[] = [];
  try {
    return await importAll(startImport(session, options), names, held);
  } catch (error) {
    throw unwrapFault(error);
  } finally {
    for (const file of held) await file.release();
  }
}
