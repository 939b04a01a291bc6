// Writing a backup into a folder, so that the one before it is replaced only by a whole one.
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { summarizeDataset } from "../catalog/dataset.js";
import { allRecords } from "../catalog/records.js";
import { allScannedReleases, allServices } from "../catalog/services.js";
import { allScannedErrors } from "../catalog/sites.js";
import { isAlive, keepAlive, newClaimName, parseClaim } from "../db/claims.js";
import type { Session } from "../db/session.js";
import { auditEntries } from "../db/tables/audit.js";
import { errorEdits, familyOverrides, notes } from "../db/tables/curation.js";
import { savedPages } from "../db/tables/errors.js";
import { explanations } from "../db/tables/explanations.js";
import { articles, repos } from "../db/tables/hubs.js";
import { errorLinks } from "../db/tables/relations.js";
import { redirects } from "../db/tables/scans.js";
import { recordedLogs } from "../db/tables/sightings.js";
import type { FamilyMerge } from "../record/curation.js";
import { messageOf, UserFault } from "../record/faults.js";
import { allSightings } from "../sightings/counts.js";
import { BACKUP_NAME, looksLikeBackup, writeBackup } from "./format.js";
import type { BackupItem, BackupKind, BackupSummary, BackupValues } from "./items.js";

const FILE_NAME = `${BACKUP_NAME}.ndjson`;
/** Not hidden, so that importing the folder reports a backup that was never finished. */
const UNFINISHED_NAME = new RegExp(`^${BACKUP_NAME}\\.(.*[0-9a-f-]{36})\\.unfinished$`);
const HEAD_BYTES = 100;

const PAGE_SIZE = 1_000;

interface OrderedQuery<Row> {
  limit(count: number): { offset(count: number): PromiseLike<Row[]> };
}

function itemsOf<Kind extends BackupKind>(kind: Kind, values: BackupValues[Kind][]): BackupItem[] {
  return values.map((value) => ({ kind, value }) as BackupItem);
}

async function* inPages<Row>(query: OrderedQuery<Row>): AsyncGenerator<Row[]> {
  for (let offset = 0; ; offset += PAGE_SIZE) {
    const rows = await query.limit(PAGE_SIZE).offset(offset);
    yield rows;
    if (rows.length < PAGE_SIZE) return;
  }
}

async function* rowsAs<Kind extends BackupKind>(
  kind: Kind,
  query: OrderedQuery<BackupValues[Kind]>,
): AsyncGenerator<BackupItem[]> {
  for await (const rows of inPages(query)) yield itemsOf(kind, rows);
}

function readMerges(snapshot: Session): Promise<FamilyMerge[]> {
  return snapshot.rows(sql`
    select array_agg(alias order by alias) as "from", slug as "into" from family_aliases
    where not by_article group by slug order by slug`);
}

async function readRepoEntries({ orm }: Session): Promise<BackupValues["repo"][]> {
  const rows = await orm.select().from(repos).orderBy(repos.foldedName);
  return rows.flatMap(({ name, entry, entryOrigin: origin }) =>
    entry && origin ? [{ name, origin, entry }] : [],
  );
}

/** Edits, and what decides an error's family, come before the errors, so that each is stored only once. */
async function* allBackupItems(snapshot: Session): AsyncGenerator<BackupItem[]> {
  const { orm } = snapshot;
  const { datasetVersion } = await summarizeDataset(snapshot);
  if (datasetVersion !== null) yield itemsOf("dataset", [{ version: datasetVersion }]);
  yield itemsOf("merge", await readMerges(snapshot));
  yield* rowsAs("override", orm.select().from(familyOverrides).orderBy(familyOverrides.errorId));
  yield* rowsAs("edit", orm.select().from(errorEdits).orderBy(errorEdits.errorId, errorEdits.field));
  yield* rowsAs("explanation", orm.select().from(explanations).orderBy(explanations.errorId));
  yield itemsOf("repo", await readRepoEntries(snapshot));
  for await (const rows of inPages(orm.select().from(articles).orderBy(articles.familySlug))) {
    yield itemsOf(
      "article",
      rows.map(({ origin, article, aliases }) => ({ origin, article: { ...article, aliases } })),
    );
  }
  for await (const records of allRecords(snapshot)) {
    yield itemsOf(
      "error",
      records.map(({ shown: _, ...imported }) => imported),
    );
  }
  yield itemsOf("release", await allScannedReleases(snapshot));
  for await (const errors of allScannedErrors(snapshot)) yield itemsOf("scanned", errors);
  for await (const service of allServices(snapshot)) yield itemsOf("service", [service]);
  yield* rowsAs("redirect", orm.select().from(redirects).orderBy(redirects.address));
  yield* rowsAs("page", orm.select().from(savedPages).orderBy(savedPages.errorId));
  yield* rowsAs("note", orm.select().from(notes).orderBy(notes.id));
  yield* rowsAs("link", orm.select().from(errorLinks).orderBy(errorLinks.fromId, errorLinks.toId));
  for await (const rows of allSightings(snapshot)) yield itemsOf("sighting", rows);
  yield* rowsAs(
    "recordedLog",
    orm.select().from(recordedLogs).orderBy(recordedLogs.service, recordedLogs.digest),
  );
  yield* rowsAs("audit", orm.select().from(auditEntries).orderBy(auditEntries.time, auditEntries.id));
}

async function* tally(
  pages: AsyncIterable<BackupItem[]>,
  counts: BackupSummary["counts"],
): AsyncGenerator<BackupItem[]> {
  for await (const items of pages) {
    for (const { kind } of items) counts[kind] = (counts[kind] ?? 0) + 1;
    yield items;
  }
}

async function checkReplaceable({ path, counts }: BackupSummary): Promise<void> {
  if (!existsSync(path)) return;
  if (!looksLikeBackup(await text(createReadStream(path, { end: HEAD_BYTES }))))
    throw new UserFault(`${path} is no backup, and was left as it is. Move it, or choose another folder.`);
  if (Object.keys(counts).length === 0) {
    throw new UserFault(
      `The database is empty, so the backup ${path} was left as it is. Check DATABASE_URL and ERRGRAPH_DATA_DIR.`,
    );
  }
}

/** Makes a rename outlast a power cut. Not every system can. */
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => null);
  await handle?.sync().catch(() => {});
  await handle?.close();
}

/** What killed backups left. The file of one that is still running stays. */
async function removeLeftovers(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const [, claim] = UNFINISHED_NAME.exec(name) ?? [];
    const path = join(folder, name);
    if (claim && !(await isAlive(path, parseClaim(claim)))) await rm(path, { force: true });
  }
}

async function replaceBackup(session: Session, folder: string): Promise<BackupSummary> {
  const summary: BackupSummary = { path: join(folder, FILE_NAME), counts: {} };
  const unfinished = join(folder, `${BACKUP_NAME}.${await newClaimName()}.unfinished`);
  await mkdir(folder, { recursive: true });
  await removeLeftovers(folder);

  const file = await open(unfinished, "wx");
  const stopHeartbeat = keepAlive(unfinished);
  try {
    await session.transaction(
      (snapshot) => writeFile(file, writeBackup(tally(allBackupItems(snapshot), summary.counts))),
      "snapshot",
    );
    await file.sync();
    await file.close();
    await checkReplaceable(summary);
    await rename(unfinished, summary.path);
  } catch (error) {
    await file.close();
    await rm(unfinished, { force: true });
    throw error;
  } finally {
    stopHeartbeat();
  }
  await flushFolder(folder);
  return summary;
}

/** Backs up the graph as it stands at one moment. No other file in the folder is touched. */
export function backUp(session: Session, folder: string): Promise<BackupSummary> {
  return replaceBackup(session, folder).catch((error: unknown) => {
    const isOfFiles = error instanceof Error && "syscall" in error;
    throw isOfFiles ? new UserFault(`Cannot write a backup in ${folder}: ${messageOf(error)}.`) : error;
  });
}
