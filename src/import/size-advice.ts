import type { Database } from "../db/database.js";
import { countAllErrors } from "../db/error-count.js";
import { addReports, type ImportReport } from "./import-report.js";

/** docs/performance.md has the measurements behind this. */
const EMBEDDED_SERVES_WELL_UP_TO = 170_000;

/** Adds a notice to the report of an import that has grown an embedded database past its comfortable size. */
export async function withSizeAdvice(
  { kind, session }: Pick<Database, "kind" | "session">,
  report: ImportReport,
  limit: number = EMBEDDED_SERVES_WELL_UP_TO,
): Promise<ImportReport> {
  if (kind !== "embedded" || report.added === 0 || (await countAllErrors(session)) <= limit) return report;
  const cause =
    `it now holds over ${limit.toLocaleString("en-US")} errors, past which searches and statistics slow down. ` +
    "To move to Postgres, run errgraph export --to FOLDER, set DATABASE_URL, and import that folder";
  return addReports(report, { notices: [{ source: "the embedded database", cause }] });
}
