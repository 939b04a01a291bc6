// Storing a scan that this process made, or that another sent.
import { countCoverage } from "../catalog/service-lists.js";
import { unscannedAmong } from "../catalog/services.js";
import type { Session } from "../db/session.js";
import { decompress } from "../formats/gzip.js";
import { readScans } from "../formats/scan-file.js";
import { type Destination, describeParts } from "../record/service.js";
import type { ImportOptions } from "./options.js";
import { addReports, emptyReport, type ImportReport } from "./report.js";
import { finishImport, importEach, importSource, startImport } from "./run.js";
import type { Admit } from "./source.js";

/** Each call of `store` is one transaction. The edges are made once, at the end. */
export function toDatabase(session: Session, options: ImportOptions): Destination<ImportReport> {
  const run = startImport(session, options);
  let report = emptyReport();
  return {
    unscanned: (purls) => unscannedAmong(session, purls),
    async store(parts): Promise<boolean> {
      const entries = parts.map((part, index) => ({ ...part, position: { index } }));
      const stored = await importSource(run, { name: describeParts(parts), size: null, read: () => entries });
      report = addReports(report, stored);
      return !stored.failures?.length;
    },
    finish: async (service) => ({
      ...(await finishImport(run, report)),
      coverage: service === null || options.dryRun ? null : await countCoverage(session, service),
    }),
  };
}

/** Takes a scan's file and no other format. It is unpacked under the write lock, so only one is in memory. */
export async function importScanFile(
  session: Session,
  file: Buffer,
  admit: Admit,
  options: ImportOptions,
): Promise<ImportReport> {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield file;
  }
  async function* read(): ReturnType<typeof readScans> {
    yield* readScans(await decompress(chunks()));
  }
  const run = { ...startImport(session, options), isMutation: true };
  return finishImport(run, await importEach(run, [{ name: "importScan", size: file.length, read, admit }]));
}
