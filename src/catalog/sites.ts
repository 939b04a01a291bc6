// Reading what scans stored: sites, scanned records, and the addresses that errors had before.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { type ErrorRecord, parseRecord } from "../record/error-record.js";
import { foldRepoName } from "../record/names.js";
import type { Scanned } from "../record/same-error.js";
import type { ReleasedError, ScannedSite, StoredSite } from "../record/scan.js";

const PAGE_SIZE = 500;

/** One message of one scan, without its record. */
export interface StoredScanned extends Scanned {
  repoName: string;
  releaseKey: number;
  release: { purl: string; version: string } | null;
  contentHash: string;
  owners: string[];
  sites: (Scanned["sites"][number] & { errorId: string; releaseKey: number; position: number })[];
}

const SITES_OF_SCANNED = sql`from sites where scanned_id = id and sites.release_key = scanned_errors.release_key`;

/** For each error, its first sites: those in the repo's own source first, and in each scan the one with the excerpt. */
export async function sitesOf(
  session: Session,
  errorIds: readonly string[],
  first: number,
): Promise<StoredSite[][]> {
  const rows = await session.rows<StoredSite & { id: string }>(sql`
    select id, site.* from unnest(${textArray(new Set(errorIds))}) as wanted(id), lateral (
      select file_path as "filePath", line_number as "lineNumber", function, condition, url,
             release_key as "releaseKey", case when position = 0 then scanned_id end as "scannedId"
      from sites left join releases on key = release_key where error_id = wanted.id
      order by purl is not null, position > 0, purl desc, file_path, line_number limit ${first}
    ) site`);
  const byError = new Map(errorIds.map((id): [string, StoredSite[]] => [id, []]));
  for (const row of rows) byError.get(row.id)?.push(row);
  return errorIds.map((id) => byError.get(id) ?? []);
}

/** The rows of `scanned_errors` that meet the condition. */
export function readScanned(session: Session, condition: SQL): Promise<StoredScanned[]> {
  return session.rows(sql`
    select id, repo_name as "repoName", release_key as "releaseKey", message, error_code as "errorCode",
      error_class as "errorClass", content_hash as "contentHash", owners,
      (select json_build_object('purl', purl, 'version', version) from releases where key = release_key) as release,
      (select json_agg(json_build_object('errorId', error_id, 'releaseKey', release_key, 'position', position,
         'filePath', file_path, 'lineNumber', line_number, 'function', function, 'condition', condition) order by position)
       ${SITES_OF_SCANNED}) as sites
    from scanned_errors where ${condition} order by id`);
}

function toRecord(json: string): ErrorRecord {
  const parsed = parseRecord(JSON.parse(json));
  if (!parsed.ok)
    throw new Error(`A scanned record is damaged: ${parsed.problem.field}: ${parsed.problem.cause}`);
  return parsed.value;
}

/** In the order asked for, with null for each that is gone. */
export async function scannedRecords(
  session: Session,
  wanted: readonly { id: string; releaseKey: number }[],
): Promise<({ record: ErrorRecord; contentHash: string } | null)[]> {
  const rows = await session.rows<{ record: string | null; contentHash: string }>(sql`
    select record, content_hash as "contentHash"
    from unnest(${textArray(wanted.map(({ id }) => id))}, ${intArray(wanted.map(({ releaseKey }) => releaseKey))})
      with ordinality as wanted(id, release_key, place)
    left join scanned_errors using (id, release_key) order by place`);
  return rows.map(({ record, contentHash }) => (record ? { record: toRecord(record), contentHash } : null));
}

/** The scanned errors that meet the condition, whole and in pages. */
export async function* allScannedErrors(
  session: Session,
  condition: SQL = sql`true`,
): AsyncGenerator<ReleasedError[]> {
  type Row = { id: string; releaseKey: number; release: string | null; record: string; sites: ScannedSite[] };
  for (let last: Row | undefined; ; ) {
    const rows: Row[] = await session.rows<Row>(sql`
      select id, release_key as "releaseKey", (select purl from releases where key = release_key) as release, record,
        (select json_agg(json_build_object('filePath', file_path, 'lineNumber', line_number, 'function', function,
                                           'condition', condition, 'url', url, 'owners', sites.owners) order by position)
         ${SITES_OF_SCANNED}) as sites
      from scanned_errors where ${condition} and (id, release_key) > (${last?.id ?? ""}, ${last?.releaseKey ?? 0})
      order by id, release_key limit ${PAGE_SIZE}`);
    yield rows.map(({ release, record, sites }) => ({ release, error: { record: toRecord(record), sites } }));
    if (rows.length < PAGE_SIZE) return;
    last = rows.at(-1);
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
