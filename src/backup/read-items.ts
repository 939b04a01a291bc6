// Everything that a backup holds, in the order in which it is best restored.
import { sql } from "drizzle-orm";
import { summarizeDataset } from "../catalog/dataset.js";
import { allRecords } from "../catalog/records.js";
import type { Session } from "../db/session.js";
import { familyOverrides, notes } from "../db/tables/curation.js";
import { savedPages } from "../db/tables/errors.js";
import { articles, repos } from "../db/tables/hubs.js";
import { errorLinks } from "../db/tables/relations.js";
import type { BackupItem, BackupKind, BackupValues } from "../record/backup-item.js";
import type { FamilyMerge } from "../record/curation.js";

const PAGE_SIZE = 1_000;

interface OrderedQuery<Row> {
  limit(count: number): { offset(count: number): PromiseLike<Row[]> };
}

function itemsOf<Kind extends BackupKind>(kind: Kind, values: BackupValues[Kind][]): BackupItem[] {
  return values.map((value) => ({ kind, value }) as BackupItem);
}

async function* inPages<Kind extends BackupKind>(
  kind: Kind,
  query: OrderedQuery<BackupValues[Kind]>,
): AsyncGenerator<BackupItem[]> {
  for (let offset = 0; ; offset += PAGE_SIZE) {
    const rows = await query.limit(PAGE_SIZE).offset(offset);
    yield itemsOf(kind, rows);
    if (rows.length < PAGE_SIZE) return;
  }
}

function readMerges(snapshot: Session): Promise<FamilyMerge[]> {
  return snapshot.rows(sql`
    select array_agg(alias order by alias) as "from", slug as "into" from family_aliases group by slug order by slug`);
}

async function readRepoEntries({ orm }: Session): Promise<BackupValues["repo"][]> {
  const rows = await orm.select().from(repos).orderBy(repos.foldedName);
  return rows.flatMap(({ name, entry, entryOrigin: origin }) =>
    entry && origin ? [{ name, origin, entry }] : [],
  );
}

/** What decides an error's family comes before the errors, so that each is filed only once. */
export async function* allBackupItems(snapshot: Session): AsyncGenerator<BackupItem[]> {
  const { orm } = snapshot;
  const { datasetVersion } = await summarizeDataset(snapshot);
  if (datasetVersion !== null) yield itemsOf("dataset", [{ version: datasetVersion }]);
  yield itemsOf("merge", await readMerges(snapshot));
  yield* inPages("override", orm.select().from(familyOverrides).orderBy(familyOverrides.errorId));
  yield itemsOf("repo", await readRepoEntries(snapshot));
  yield* inPages(
    "article",
    orm
      .select({ origin: articles.origin, article: articles.article })
      .from(articles)
      .orderBy(articles.familySlug),
  );
  for await (const records of allRecords(snapshot)) yield itemsOf("error", records);
  yield* inPages("page", orm.select().from(savedPages).orderBy(savedPages.errorId));
  yield* inPages("note", orm.select().from(notes).orderBy(notes.id));
  yield* inPages("link", orm.select().from(errorLinks).orderBy(errorLinks.fromId, errorLinks.toId));
}
