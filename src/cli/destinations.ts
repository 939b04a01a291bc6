// Where a scan goes when there is no database: to a server, or to a file.
import { createWriteStream } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { writeScan } from "../formats/scan-file.js";
import { addReports, emptyReport } from "../import/report.js";
import { type ImportReport, UserFault } from "../index.js";
import { type Coverage, type Covered, type Destination, describeParts } from "../record/service.js";
import type { ServerAccess } from "../settings/server-access.js";
import { ask, onServer } from "./remote.js";

const UNSCANNED = "query Unscanned($purls: [String!]!) { unscannedReleases(purls: $purls) }";

const IMPORT_SCAN = `
  mutation ImportScan($file: String!, $prune: Boolean, $dryRun: Boolean) {
    importScan(file: $file, prune: $prune, dryRun: $dryRun) { added updated unchanged removed problems { code message } }
  }`;

const COVERAGE = `
  query Coverage($name: String!) {
    service(name: $name) {
      EXACT: dependencies(coverage: EXACT) { totalCount }
      OTHER_VERSION: dependencies(coverage: OTHER_VERSION) { totalCount }
      NONE: dependencies(coverage: NONE) { totalCount }
    }
  }`;

type Imported = { importScan: ImportReport & { problems: { code: string; message: string }[] } };
type Counted = { service: Record<Coverage, { totalCount: number }> | null };

export function toServer(
  server: ServerAccess,
  { prune, dryRun }: { prune?: boolean; dryRun?: boolean },
): Destination<ImportReport> {
  const executor = onServer(server);
  let report = emptyReport();
  return {
    unscanned: async (purls) =>
      (await ask<{ unscannedReleases: string[] }>(executor, UNSCANNED, { purls })).unscannedReleases,
    async store(parts): Promise<boolean> {
      const file = (await buffer(Readable.from(writeScan(parts)).pipe(createGzip()))).toString("base64");
      const { problems, ...counts } = (await ask<Imported>(executor, IMPORT_SCAN, { file, prune, dryRun }))
        .importScan;
      const remarks = (isNotice: boolean): ImportReport["notices"] =>
        problems
          .filter(({ code }) => (code === "PASSED_OVER") === isNotice)
          .map(({ message }) => ({ source: isNotice ? "the server" : describeParts(parts), cause: message }));
      const failures = remarks(false);
      report = addReports(report, { ...counts, failures, notices: remarks(true) });
      return failures.length === 0;
    },
    async finish(name): Promise<Covered<ImportReport>> {
      const counts =
        name === null || dryRun ? null : (await ask<Counted>(executor, COVERAGE, { name })).service;
      const coverage = counts && {
        EXACT: counts.EXACT.totalCount,
        OTHER_VERSION: counts.OTHER_VERSION.totalCount,
        NONE: counts.NONE.totalCount,
      };
      return { ...report, coverage };
    },
  };
}

/** The file is opened by the first part, so a scan that fails before it leaves an earlier one whole. */
export function toFile(path: string, { dryRun }: { dryRun?: boolean }): Destination<ImportReport> {
  const text = path.endsWith(".gz") ? createGzip() : new PassThrough();
  let written: Promise<void> | undefined;
  return {
    unscanned: async (purls) => purls,
    async store(parts): Promise<boolean> {
      if (dryRun) return true;
      written ??= pipeline(text, createWriteStream(path)).catch((error: Error) => {
        throw new UserFault(`Cannot write ${path}: ${error.message}.`);
      });
      // A failure of the file ends both, and `written` has its cause.
      await Promise.race([written, pipeline(writeScan(parts), text, { end: false }).catch(() => written)]);
      return true;
    },
    async finish(): Promise<Covered<ImportReport>> {
      text.end();
      await written;
      return { ...emptyReport(), coverage: null };
    },
  };
}
