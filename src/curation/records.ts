// Adding and removing errors through the API.
import { eq, sql } from "drizzle-orm";
import { reposByName } from "../catalog/hubs.js";
import { readRecords } from "../catalog/records.js";
import { tidyTables } from "../db/maintenance.js";
import { errors, savedPages } from "../db/tables/errors.js";
import { repos } from "../db/tables/hubs.js";
import { scannedErrors } from "../db/tables/scans.js";
import { releases } from "../db/tables/services.js";
import { toEntry } from "../formats/to-entry.js";
import { storeBatch } from "../import/batches.js";
import { emptyReport, type ImportReport } from "../import/report.js";
import { importSources } from "../import/run.js";
import { importScanFile } from "../import/scan.js";
import type { Admit, Source } from "../import/source.js";
import { targetOf } from "../record/audit.js";
import type { Entry } from "../record/entry.js";
import { toPublishedRecord } from "../record/error-record.js";
import { repoName } from "../record/fields.js";
import { foldRepoName } from "../record/names.js";
import { deleteErrors } from "../store/error-rows.js";
import { writeWithEdges } from "../store/indexes.js";
import { deleteScanned } from "../store/scans/store-scan.js";
import { forgetScans } from "../store/services.js";
import { auditImport } from "./audit-import.js";
import { confineRecords, confineScans } from "./confine.js";
import { checkLength, type Problem, Refused, readArgument } from "./problems.js";
import { audit, checkRepo, ownErrorId, type Writer } from "./writer.js";

const MAX_RECORDS_AT_ONCE = 10_000;

export type ImportCounts = Pick<ImportReport, "added" | "updated" | "unchanged" | "removed" | "rejected">;

export interface ImportOutcome extends ImportCounts {
  problems: Problem[];
}

function problemsOf(entries: Entry[], { notices }: ImportReport): Problem[] {
  const rejections = entries.flatMap((entry, index): Problem[] => {
    if (entry.kind !== "rejected") return [];
    const { field, cause } = entry.problem;
    const path = ["records", String(index), ...(field === null ? [] : [field])];
    return [{ code: "INVALID", message: `${path.join(".")}: ${cause}`, path }];
  });
  const clashes = notices.map(
    ({ cause }): Problem => ({ code: "DUPLICATE_ID", message: cause, path: ["records"] }),
  );
  return [...rejections, ...clashes];
}

async function store(writer: Writer, source: Source, entries: Entry[]): Promise<ImportReport> {
  const report = await writeWithEdges(writer.session, async (write) => {
    await confineRecords(write.tx, writer, entries);
    await auditImport(write, writer, source.name, entries);
    const stored = await storeBatch(write, source, entries);
    Object.assign(write.history, {
      source: source.name,
      unchanged: stored.unchanged,
      rejected: stored.rejected,
    });
    return stored;
  });
  await tidyTables(writer.session, report.added + report.updated);
  return report;
}

/** A bad record is rejected alone, as in a file. */
export async function importRecords(
  writer: Writer,
  values: unknown[],
  dryRun: boolean,
): Promise<ImportOutcome> {
  checkLength(values, MAX_RECORDS_AT_ONCE, "records");
  const entries = values.map((value, index) => toEntry(value, { index }));
  const source: Source = { name: "importRecords", size: null, read: () => entries };
  if (dryRun) await confineRecords(writer.session, writer, entries);
  const report = await (dryRun
    ? importSources(writer.session, [source], { dryRun })
    : store(writer, source, entries));
  return { ...report, problems: problemsOf(entries, report) };
}

/** `file` is in Base64. A scan is stored whole or not at all. */
export async function storeSentScan(
  writer: Writer,
  file: string,
  options: { prune: boolean; dryRun: boolean },
): Promise<ImportOutcome> {
  const problems: Problem[] = [];
  let refusal: unknown;
  const admit: Admit = async (write, batch) => {
    const admitted = await confineScans(write.tx, writer, batch, problems).catch((error: unknown) => {
      // An import reports only the message of what stopped it.
      refusal = error;
      throw error;
    });
    await auditImport(write, writer, "importScan", admitted);
    return admitted;
  };
  const report = await importScanFile(writer.session, Buffer.from(file, "base64"), admit, options);
  const [failure] = report.failures;
  if (failure) throw refusal ?? new Refused("INVALID", ["file"], failure.cause);
  return { ...report, problems };
}

/** Removes all that was imported of a repo. What users attached to its errors stays. */
export async function removeRepo(writer: Writer, name: string): Promise<ImportOutcome> {
  const foldedName = foldRepoName(readArgument(repoName, name, "name"));
  checkRepo(writer, foldedName, "name");
  return writeWithEdges(writer.session, async (write) => {
    const { tx } = write;
    const [repo] = await reposByName(tx, [foldedName]);
    if (!repo) throw new Refused("NOT_FOUND", ["name"], `name: there is no repo ${name.trim()}`);

    const own = await tx.orm.select({ key: errors.key }).from(errors).where(eq(errors.repoKey, repo.key));
    await deleteErrors(write, own);
    await tx.orm.delete(scannedErrors).where(eq(scannedErrors.repoName, foldedName));
    await forgetScans(write, eq(releases.repoName, foldedName));
    await tx.orm.delete(savedPages).where(eq(savedPages.repoName, foldedName));
    await tx.orm.update(repos).set({ entry: null, entryOrigin: null }).where(eq(repos.key, repo.key));
    write.touchedRepos.add(repo.key);
    write.history.source = "removeRepo";
    const before = { name: repo.name, errorCount: own.length };
    audit(write, writer, { action: "removeRepo", target: targetOf("REPO", name), before });
    return { ...emptyReport(), removed: own.length, problems: [] };
  });
}

/** Removes one error, and the scanned messages that it stands for. What users attached to it stays. */
export function removeError(writer: Writer, error: string): Promise<ImportOutcome> {
  return writeWithEdges(writer.session, async (write) => {
    const { tx } = write;
    const id = await ownErrorId(tx, writer, error, "error");
    const [stored] = await readRecords(tx, sql`id = ${id}`);
    await deleteErrors(write, await tx.orm.select({ key: errors.key }).from(errors).where(eq(errors.id, id)));
    await deleteScanned(
      write,
      sql`(id, release_key) in (select scanned_id, release_key from sites where error_id = ${id} and position = 0)`,
    );
    await tx.orm.delete(savedPages).where(eq(savedPages.errorId, id));
    write.history.source = "removeError";
    audit(write, writer, {
      action: "removeError",
      target: id,
      before: stored && toPublishedRecord(stored.record),
    });
    return { ...emptyReport(), removed: 1, problems: [] };
  });
}
