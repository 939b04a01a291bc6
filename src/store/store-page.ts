import { isDeepStrictEqual } from "node:util";
import { eq, sql } from "drizzle-orm";
import { allRecords, readRecords } from "../catalog/records.js";
import { type Session, textArray } from "../db/session.js";
import { savedPages } from "../db/tables/errors.js";
import { queueListedTitles } from "../graph/relate/pending.js";
import type { ErrorRecord } from "../record/error-record.js";
import { foldRepoName, provisionalFamilySlug } from "../record/names.js";
import { contentHash } from "../record/precedence.js";
import type { PageFacts, SavedPage } from "../record/saved-page.js";
import { storeAnew } from "./error-rows.js";
import { type StoreOutcome, storeErrors } from "./store-errors.js";
import type { GraphWrite } from "./write-graph.js";

/** A page names its family by title only: the family with that title, else the error's own, else a new one. */
async function familySlugFor(tx: Session, id: string, title: string | null): Promise<string | null> {
  const [found] = await tx.rows<{ slug: string | null }>(sql`
    select coalesce(
      (select min(family_slug) from articles where title = ${title}),
      (select min(slug) from families where title = ${title}),
      (select background_tag from errors join error_details on error_key = key where id = ${id})
    ) as slug`);
  return found?.slug ?? (title === null ? null : provisionalFamilySlug(title));
}

/** Keeps what only a page tells, whether or not the page is the error's best version. */
export async function storePageFacts(write: GraphWrite, page: SavedPage): Promise<void> {
  const { tx } = write;
  const [stored] = await tx.orm.select().from(savedPages).where(eq(savedPages.errorId, page.errorId));
  const isOlder = page.analyzedAt !== null && page.analyzedAt < (stored?.analyzedAt ?? "");
  if (isOlder || isDeepStrictEqual(page, stored)) return;

  await tx.orm.insert(savedPages).values(page).onConflictDoUpdate({ target: savedPages.errorId, set: page });
  await queueListedTitles(tx, page.errorId);
  write.changed = true;
  const families = await tx.rows<{ key: number }>(
    sql`select family_key as key from errors where id = ${page.errorId} and family_key is not null`,
  );
  for (const { key } of families) write.touchedFamilies.add(key);
}

type Unsaid = Pick<ErrorRecord, "tags" | "errorType" | "httpStatus">;

/** No page shows these, so a page takes them from the starter entry that it outranks. */
function unsaidOf({ tags, errorType, httpStatus }: ErrorRecord): Unsaid {
  return { tags, errorType, httpStatus };
}

/** For starter entries that come after their pages: the order of imports must make no difference. */
export async function completePages(write: GraphWrite, starters: ErrorRecord[]): Promise<void> {
  const unsaid = new Map(starters.map((record) => [record.id, unsaidOf(record)]));
  for await (const pages of allRecords(
    write.tx,
    sql`origin = 'page' and id = any(${textArray([...unsaid.keys()])})`,
  )) {
    const completed = pages
      .filter(({ record }) => !isDeepStrictEqual(unsaidOf(record), unsaid.get(record.id)))
      .map((page) => ({ ...page, record: { ...page.record, ...unsaid.get(page.record.id) } }));
    if (completed.length > 0) await storeAnew(write, completed);
  }
}

export async function storePage(
  write: GraphWrite,
  record: ErrorRecord,
  page: PageFacts,
): Promise<StoreOutcome> {
  const backgroundTag = await familySlugFor(write.tx, record.id, page.familyTitle);
  const [stored] = await readRecords(write.tx, sql`id = ${record.id}`);
  const outcome = await storeErrors(write, [
    {
      record: { ...record, ...(stored && unsaidOf(stored.record)), backgroundTag },
      origin: "page",
      datasetVersion: null,
      fromDataset: false,
      contentHash: contentHash(record, page.familyTitle),
    },
  ]);
  await storePageFacts(write, {
    ...page,
    errorId: record.id,
    repoName: foldRepoName(record.repo),
    analyzedAt: record.analyzedAt,
  });
  return outcome;
}

/**
 * Pages that named an article's title learn the slug of their family: of several with that title, the first.
 * Their errors are stored anew, since the slug is a part of the record, and search reads it.
 */
export async function adoptPages(write: GraphWrite, title: string): Promise<void> {
  const { tx } = write;
  const [article] = await tx.rows<{ slug: string }>(sql`
    select family_slug as slug from articles
    where title = ${title} and exists (select from saved_pages where family_title = ${title})
    order by family_slug limit 1`);
  if (!article) return;

  const misfiled = sql`
    origin = 'page' and id in (select error_id from saved_pages where family_title = ${title})
    and (select background_tag from error_details where error_key = key) is distinct from ${article.slug}`;
  for await (const pages of allRecords(tx, misfiled)) {
    await storeAnew(
      write,
      pages.map((page) => ({ ...page, record: { ...page.record, backgroundTag: article.slug } })),
    );
  }
}
