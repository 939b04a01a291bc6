// Imports a dataset: reads its manifest and lists, works out which files the graph lacks, and fetches those.
import { addReports, emptyReport, type ImportReport, reportFailure } from "../import/report.js";
import { type ImportRun, importSource } from "../import/run.js";
import { isSelected, selectRepos } from "../import/source.js";
import { importFiles, type PendingFile } from "./dataset-files.js";
import {
  ARTICLE_LIST,
  fetchArticleList,
  fetchManifest,
  fetchRepoList,
  type ListedFile,
  MANIFEST,
  type Manifest,
  REPO_LIST,
} from "./manifest.js";
import { type Contents, loadContents, loadDoneFiles, saveContents } from "./state.js";
import { type DatasetTree, nameIn } from "./tree.js";

interface Plan {
  pending: PendingFile[];
  /** The records of the files that need no request. */
  unchanged: number;
  /** Repos' files that were imported once, and that the dataset no longer lists. */
  dropped: string[];
}

/** Names that differ only in case are one repo, and then neither of its files lists all of its errors. */
function pathsOfSplitRepos(files: ListedFile[]): Set<string> {
  const paths = files.map(({ path }) => path.toLowerCase()).sort();
  return new Set(paths.filter((path, index) => path === paths[index + 1]));
}

async function plan(
  run: ImportRun,
  tree: DatasetTree,
  { version }: Manifest,
  files: ListedFile[],
): Promise<Plan> {
  const { repos = [] } = run.options;
  const split = pathsOfSplitRepos(files);
  const doneFiles = await loadDoneFiles(run.session, tree.location);
  const pending: PendingFile[] = [];
  let unchanged = 0;
  for (const file of files) {
    const stored = doneFiles.get(file.path);
    doneFiles.delete(file.path);
    if (file.repo && !isSelected(repos, file.repo.repo)) continue;
    if (file.repo) run.reposSeen.add(file.repo.repo);
    const prune = Boolean(run.options.prune) && !split.has(file.path.toLowerCase());
    const done = stored && (stored.pruned || !prune || !file.repo) ? stored : null;
    if (tree.isRemote && done?.datasetVersion === version) unchanged += done.records;
    else pending.push({ ...file, tree, version, prune, done });
  }
  const dropped = [...doneFiles.values()].filter(({ repoKey }) => repoKey !== null).map(({ path }) => path);
  return { pending, unchanged, dropped };
}

/** The report of an import that has nothing to fetch. Null if it has. */
async function reportIfCurrent(
  run: ImportRun,
  tree: DatasetTree,
  manifest: Manifest,
  known: Contents | null,
): Promise<ImportReport | null> {
  if (!tree.isRemote || !known?.files || known.manifest.version !== manifest.version) return null;
  const { pending, unchanged } = await plan(run, tree, manifest, known.files);
  return pending.length === 0 ? { ...emptyReport(), unchanged } : null;
}

/** One pass over a dataset, as one manifest describes it. */
async function importVersion(run: ImportRun, tree: DatasetTree, manifest: Manifest): Promise<ImportReport> {
  const { signal, dryRun, prune, repos = [] } = run.options;
  const files: ListedFile[] = [];
  let report = emptyReport();
  Object.assign(run.progress, { bytesInAll: null, files: null });

  // Articles first: a record that finds its family there need not be moved into it afterwards.
  for (const [path, list] of [
    [ARTICLE_LIST, fetchArticleList],
    [REPO_LIST, fetchRepoList],
  ] as const) {
    const name = nameIn(tree, path);
    const outcome = await list(tree, manifest, signal).then(
      (listed) => {
        for (const file of listed.files) files.push(file);
        return importSource(
          run,
          selectRepos({ name, size: 0, read: () => listed.entries }, repos, run.reposSeen),
        );
      },
      (error: unknown) => reportFailure(name, error),
    );
    report = addReports(report, outcome);
  }
  const isListedInFull = report.rejected === 0 && report.failures.length === 0;
  if (!dryRun)
    await saveContents(run.session, tree.location, { manifest, files: isListedInFull ? files : null });

  const { pending, unchanged, dropped } = await plan(run, tree, manifest, files);
  const notices = (prune && isListedInFull ? dropped : []).map((path) => ({
    source: nameIn(tree, path),
    cause:
      "the dataset no longer lists this repo; its errors stay until the removeRepo mutation removes them",
  }));
  return addReports(addReports(report, { unchanged, notices }), await importFiles(run, pending, manifest));
}

/** A publisher that is quicker than we are must not keep an import going for ever. */
const MAX_PASSES = 3;

/** A later pass sees every file again, so only its failures are reported. What an earlier one changed still counts. */
function afterPass(earlier: ImportReport, pass: ImportReport): ImportReport {
  const { added, updated, removed, repos, articles, unknownFields } = earlier;
  const unchanged = Math.max(0, pass.unchanged - added - updated);
  return addReports({ ...pass, unchanged }, { added, updated, removed, repos, articles, unknownFields });
}

/** Imports what the graph lacks of a dataset. If a new version appears meanwhile, it goes on with that. */
export async function importDataset(run: ImportRun, tree: DatasetTree): Promise<ImportReport> {
  const { signal, dryRun } = run.options;
  let report = emptyReport();
  const readManifest = (known: Manifest | null): Promise<Manifest | null> =>
    fetchManifest(tree, known, signal).catch((error: unknown) => {
      report = addReports(report, reportFailure(nameIn(tree, MANIFEST), error));
      return null;
    });

  const known = await loadContents(run.session, tree.location);
  let manifest = await readManifest(known?.manifest ?? null);
  const current = manifest && (await reportIfCurrent(run, tree, manifest, known));
  if (current) return current;

  for (let pass = 1; manifest; pass++) {
    report = afterPass(report, await importVersion(run, tree, manifest));
    if (dryRun) break;
    const latest = await readManifest(manifest);
    if (!latest || latest.version === manifest.version) break;
    if (pass === MAX_PASSES) {
      const cause = "its version kept changing during the import; the next import fetches the rest";
      return addReports(report, { notices: [{ source: tree.location, cause }] });
    }
    manifest = latest;
  }
  return report;
}
