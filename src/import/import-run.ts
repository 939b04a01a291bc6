import type { Session } from "../db/session.js";
import type { ImportOptions, ImportProgress } from "./import-options.js";
import type { ImportReport } from "./import-report.js";

/** What the inputs of one import share. */
export interface ImportRun {
  readonly session: Session;
  readonly options: ImportOptions;
  readonly progress: ImportProgress;
  /** Repos that `options.repos` let through, which tells the patterns that matched nothing. */
  readonly reposSeen: Set<string>;
}

export function startImport(session: Session, options: ImportOptions): ImportRun {
  return {
    session,
    options,
    progress: { phase: "reading", source: "", entries: 0, bytesRead: 0, bytesInAll: null, files: null },
    reposSeen: new Set(),
  };
}

class Rehearsed {
  constructor(readonly report: ImportReport) {}
}

/** A dry run does the real work and rolls it back, so that its counts are those of a real one. */
export async function rehearseIfDry(
  run: ImportRun,
  work: (real: ImportRun) => Promise<ImportReport>,
): Promise<ImportReport> {
  if (!run.options.dryRun) return work(run);
  try {
    return await run.session.transaction(async (tx) => {
      throw new Rehearsed(await work({ ...run, session: tx, options: { ...run.options, dryRun: false } }));
    });
  } catch (thrown) {
    if (thrown instanceof Rehearsed) return thrown.report;
    throw thrown;
  }
}
