// Reading what scans stored: sites, scanned records, and the addresses that errors had before.
import { sql } from "drizzle-orm";
import { type Session, textArray } from "../db/session.js";
import { type ErrorRecord, parseRecord } from "../record/error-record.js";
import { foldRepoName } from "../record/names.js";
import type { ScannedError, Site, StoredSite } from "../record/scan.js";

const PAGE_SIZE = 500;

/** For each error, its first sites: the one with the excerpt, then by file and line. */
export async function sitesOf(
  session: Session,
  errorIds: readonly string[],
  first: number,
): Promise<StoredSite[][]> {
  const rows = await session.rows<StoredSite & { id: string }>(sql`
    select id, site.* from unnest(${textArray(new Set(errorIds))}) as wanted(id), lateral (
      select file_path as "filePath", line_number as "lineNumber", function, condition, url,
             case when position = 0 then scanned_id end as "scannedId"
      from sites where error_id = wanted.id order by position > 0, file_path, line_number limit ${first}
    ) site`);
  const byError = new Map(errorIds.map((id): [string, StoredSite[]] => [id, []]));
  for (const row of rows) byError.get(row.id)?.push(row);
  return errorIds.map((id) => byError.get(id) ?? []);
}

function toRecord(json: string): ErrorRecord {
  const parsed = parseRecord(JSON.parse(json));
  if (!parsed.ok)
    throw new Error(`A scanned record is damaged: ${parsed.problem.field}: ${parsed.problem.cause}`);
  return parsed.value;
}

export async function scannedErrorsById(
  session: Session,
  ids: readonly string[],
): Promise<{ record: ErrorRecord; contentHash: string }[]> {
  const rows = await session.rows<{ record: string; contentHash: string }>(sql`
    select record, content_hash as "contentHash" from scanned_errors where id = any(${textArray(ids)}) order by id`);
  return rows.map(({ record, contentHash }) => ({ record: toRecord(record), contentHash }));
}

/** Every scanned error, in pages. */
export async function* allScannedErrors(session: Session): AsyncGenerator<ScannedError[]> {
  for (let after = ""; ; ) {
    const rows = await session.rows<{ id: string; record: string; sites: Site[] }>(sql`
      select id, record,
        (select json_agg(json_build_object('filePath', file_path, 'lineNumber', line_number, 'function', function,
                                           'condition', condition, 'url', url) order by position)
         from sites where scanned_id = id) as sites
      from scanned_errors where id > ${after} order by id limit ${PAGE_SIZE}`);
    yield rows.map(({ record, sites }) => ({ record: toRecord(record), sites }));
    if (rows.length < PAGE_SIZE) return;
    after = rows.at(-1)?.id ?? "";
  }
}

export function slugAddress(repo: string, slug: string): string {
  return `${foldRepoName(repo)}/${slug}`;
}

/** For each former id or `slugAddress`, the id of the error that took its place. */
export async function followRedirects(
  session: Session,
  addresses: readonly string[],
): Promise<(string | null)[]> {
  const rows = await session.rows<{ address: string; id: string }>(sql`
    select address, error_id as id from redirects where address = any(${textArray(addresses)})`);
  const ids = new Map(rows.map(({ address, id }) => [address, id]));
  return addresses.map((address) => ids.get(address) ?? null);
}
