import { tidyTables } from "../db/maintenance.js";
import type { Session } from "../db/session.js";
import { UnknownFormat } from "../formats/unreadable-input.js";
import { settleSearchIndex } from "../search/search-index.js";
import { finishRelating } from "../store/relate-errors.js";
import { writeGraph } from "../store/write-graph.js";
import { inBatches } from "./batches.js";
import type { ImportOptions } from "./import-options.js";
import { addReports, emptyReport, type ImportReport, reportFailure } from "./import-report.js";
import { type ImportRun, rehearseIfDry, startImport } from "./import-run.js";
import type { Source } from "./source.js";
import { storeBatch } from "./store-batch.js";

function storeSource({ session, options, progress }: ImportRun, source: Source): Promise<ImportReport> {
  options.signal?.throwIfAborted();
  return writeGraph(session, async (write) => {
    let report = emptyReport();
    const entries = source.read((count) => {
      progress.bytesRead += count;
    });
    for await (const batch of inBatches(entries)) {
      options.signal?.throwIfAborted();
      const stored = await storeBatch(write, source, batch);
      report = addReports(report, stored);
      if (options.onRejection) stored.rejections.forEach(options.onRejection);
      progress.entries += batch.length;
      options.onProgress?.({ ...progress, source: source.name });
    }
    if (source.conclude) report = addReports(report, await source.conclude(write, report));
    Object.assign(write.history, {
      source: source.name,
      unchanged: report.unchanged,
      rejected: report.rejected,
    });
    return report;
  });
}

/** Stores a source in a transaction of its own. If it cannot be read, the report says so. */
export async function importSource(run: ImportRun, source: Source): Promise<Partial<ImportReport>> {
  try {
    return await rehearseIfDry(run, (real) => storeSource(real, source));
  } catch (error) {
    return source.incidental && error instanceof UnknownFormat
      ? { notices: [{ source: source.name, cause: `passed over: ${error.message}` }] }
      : reportFailure(source.name, error);
  }
}

/** A dry run rehearses them together, so that its counts hold where they share records. */
export function importEach(run: ImportRun, sources: Source[]): Promise<ImportReport> {
  const bytesInAll = sources.some(({ size }) => size === null)
    ? null
    : sources.reduce((sum, { size }) => sum + (size ?? 0), 0);
  Object.assign(run.progress, { bytesRead: 0, bytesInAll, files: null });
  return rehearseIfDry(run, async (real) => {
    let report = emptyReport();
    for (const source of sources) report = addReports(report, await importSource(real, source));
    return report;
  });
}

/** Does the work that is left for the end, including what a killed import left. */
export async function finishImport(
  { session, options, progress }: ImportRun,
  report: ImportReport,
): Promise<ImportReport> {
  if (options.dryRun) return report;
  options.onProgress?.({ ...progress, phase: "finishing" });
  await finishRelating(session);
  await settleSearchIndex(session);
  await tidyTables(session, report.added + report.updated + report.removed);
  return report;
}

/** Imports each source in a transaction of its own. One that fails is reported, and the others go on. */
export async function importSources(
  session: Session,
  sources: Source[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const run = startImport(session, options);
  return finishImport(run, await importEach(run, sources));
}
