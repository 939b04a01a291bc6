import { addReports, emptyReport, type ImportReport, reportFailure } from "../import/import-report.js";
import type { ImportRun } from "../import/import-run.js";
import { importVersion, reportIfCurrent } from "./import-version.js";
import { fetchManifest, MANIFEST, type Manifest } from "./manifest.js";
import { loadContents } from "./sync-state.js";
import { type DatasetTree, nameIn } from "./tree.js";

/** A publisher that is quicker than we are must not keep an import going for ever. */
const MAX_PASSES = 3;

/** A later pass sees every file again, so only its failures stand. What an earlier one changed still counts. */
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
