// Storing a scan that this process made, or that another sent.
import type { Session } from "../db/session.js";
import { decompress } from "../formats/gzip.js";
import { readScans } from "../formats/scan-file.js";
import type { Scan } from "../record/scan.js";
import type { ImportOptions } from "./options.js";
import type { ImportReport } from "./report.js";
import { importSources } from "./run.js";

export function importScan(session: Session, scan: Scan, options: ImportOptions): Promise<ImportReport> {
  const entry = { kind: "scan", position: { index: 0 }, scan } as const;
  return importSources(session, [{ name: `scan of ${scan.repo}`, size: null, read: () => [entry] }], options);
}

/** Takes a scan's file and no other format. It is unpacked under the write lock, so only one is in memory. */
export function importScanFile(
  session: Session,
  file: Buffer,
  options: ImportOptions,
): Promise<ImportReport> {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield file;
  }
  async function* read(): ReturnType<typeof readScans> {
    yield* readScans(await decompress(chunks()));
  }
  return importSources(session, [{ name: "importScan", size: file.length, read }], options);
}
