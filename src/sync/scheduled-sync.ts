import { createHash } from "node:crypto";
import type { Logger } from "pino";
import type { Session } from "../db/session.js";
import { importInputs } from "../import/import-inputs.js";
import type { SyncSettings } from "../import/import-options.js";
import type { ImportReport } from "../import/import-report.js";
import { UserFault } from "../record/faults.js";
import { withoutSecrets } from "./remote/address.js";
import { startSchedule } from "./schedule.js";

/** Of each kind, in the one line that a sync logs. */
const LOGGED_REMARKS = 20;

function logReport(log: Logger, report: ImportReport): void {
  const line = {
    ...report,
    failed: report.failures.length,
    failures: report.failures.slice(0, LOGGED_REMARKS),
    rejections: report.rejections.slice(0, LOGGED_REMARKS),
    notices: report.notices.slice(0, LOGGED_REMARKS),
  };
  if (report.rejected > 0 || report.failures.length > 0) log.warn(line, "sync finished with problems");
  else log.info(line, "sync finished");
}

/** Returns the function that stops it. */
export function startSync(session: Session, settings: SyncSettings, logger: Logger): () => Promise<void> {
  const { source, minutes, repos, prune } = settings;
  const log = logger.child({ source: withoutSecrets(source) });
  return startSchedule(session, {
    // Named by its settings, so that a change to them takes effect at once.
    job: createHash("sha256")
      .update(JSON.stringify([withoutSecrets(source), minutes, repos, prune]))
      .digest("hex"),
    everyMs: minutes * 60_000,
    work: async (signal) =>
      logReport(log, await importInputs(session.until(signal), [source], { repos, prune, signal })),
    onError: (error) =>
      log.error(error instanceof UserFault ? { cause: error.message } : { err: error }, "sync failed"),
  });
}
