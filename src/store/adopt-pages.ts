import { sql } from "drizzle-orm";
import { allRecords } from "../catalog/records.js";
import { textArray } from "../db/session.js";
import { deleteErrors } from "./delete-errors.js";
import type { GraphWrite } from "./graph-write.js";
import { insertErrors } from "./insert-errors.js";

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
    const stored = await tx.rows<{ key: number }>(
      sql`select key from errors where id = any(${textArray(pages.map(({ record }) => record.id))})`,
    );
    await deleteErrors(
      write,
      stored.map(({ key }) => key),
    );
    await insertErrors(
      write,
      pages.map((page) => ({ ...page, record: { ...page.record, backgroundTag: article.slug } })),
    );
  }
}
