// Records and repo entries as they were imported: with the slug and family that they named, and unknown fields.
import { getTableColumns, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { errorDetails, errors } from "../db/tables/errors.js";
import { repos } from "../db/tables/hubs.js";
import {
  type ErrorRecord,
  RECORD_FIELDS,
  type SourcedRecord,
  toPublishedRecord,
} from "../record/error-record.js";
import { foldNodeName } from "../record/node-id.js";

const PAGE_SIZE = 500;

/** The shape in which ErrLookup's API gives one record. */
interface RecordResponse {
  record: Record<string, unknown>;
  datasetVersion: string | null;
}

export interface StoredRecord extends SourcedRecord {
  /** The record with its edits. */
  shown: ErrorRecord;
}

type Row = Omit<ErrorRecord, "extra"> &
  Omit<SourcedRecord, "record"> &
  Record<"extra" | "unedited", string | null>;

/** A field is read from the column of its name, unless it is listed here. One with neither does not compile. */
const FIELD_SOURCES: Record<keyof ErrorRecord, SQLWrapper> = {
  ...getTableColumns(errors),
  ...getTableColumns(errorDetails),
  repo: sql`repos.name`,
  slug: sql`coalesce(contested_slug, slug)`,
  errorMessage: errors.message,
  tags: sql`array(
    select (select name from tags where key = tag_key)
    from unnest(tag_keys) with ordinality as tagged(tag_key, place) order by place)`,
};

const FIELDS = sql.join(
  RECORD_FIELDS.filter((field) => field !== "schemaVersion").map(
    (field) => sql`${FIELD_SOURCES[field]} as ${sql.identifier(field)}`,
  ),
  sql`, `,
);

/** The first page of the records that a condition on `errors` selects. */
export async function readRecords(session: Session, condition: SQL): Promise<StoredRecord[]> {
  const rows = await session.rows<Row>(sql`
    select ${FIELDS}, error_details.extra, unedited, origin, added_at as "addedAt",
           dataset_version as "datasetVersion", from_dataset as "fromDataset", content_hash as "contentHash"
    from (select * from errors where ${condition} order by id limit ${PAGE_SIZE}) errors
    join repos on repos.key = repo_key
    join error_details on error_details.error_key = errors.key
    join error_provenance on error_provenance.error_key = errors.key
    order by id`);
  return rows.map(
    ({ origin, datasetVersion, fromDataset, contentHash, addedAt, extra, unedited, ...fields }) => {
      const shown = { ...fields, extra: JSON.parse(extra ?? "{}") };
      const record = unedited === null ? shown : { ...shown, ...JSON.parse(unedited) };
      return { record, shown, origin, datasetVersion, fromDataset, contentHash, addedAt: addedAt ?? null };
    },
  );
}

export async function recordById(session: Session, id: string): Promise<RecordResponse | null> {
  const [found] = await readRecords(session, sql`id = ${foldNodeName("ERROR", id)}`);
  return found ? { record: toPublishedRecord(found.shown), datasetVersion: found.datasetVersion } : null;
}

/**
 * Every record that a condition on `errors` selects, in id order and a page at a time. The pages fit together
 * only in a snapshot, or under the write lock.
 */
export async function* allRecords(
  snapshot: Session,
  condition: SQL = sql`true`,
): AsyncGenerator<StoredRecord[]> {
  let lastId: string | undefined = "";
  while (lastId !== undefined) {
    const page = await readRecords(snapshot, sql`${condition} and id > ${lastId}`);
    if (page.length > 0) yield page;
    lastId = page[PAGE_SIZE - 1]?.record.id;
  }
}

/** The names of the fields that errgraph does not know, over the records that a condition on `errors` selects. */
export async function allExtraNames(snapshot: Session, condition: SQL): Promise<string[]> {
  const names = new Set<string>();
  // Read here and not in SQL, whose JSON functions refuse some strings that JSON allows.
  for (let lastKey: number | undefined = 0; lastKey !== undefined; ) {
    const page: { key: number; extra: string }[] = await snapshot.rows(sql`
      select error_key as key, extra from error_details join errors on key = error_key
      where ${condition} and extra is not null and error_key > ${lastKey} order by error_key limit ${PAGE_SIZE}`);
    for (const name of page.flatMap(({ extra }) => Object.keys(JSON.parse(extra)))) names.add(name);
    lastKey = page[PAGE_SIZE - 1]?.key;
  }
  return [...names].sort();
}

/** Every repo in name order, as its entry was published. What has no entry is worked out from its errors. */
export async function publishedRepoEntries(session: Session): Promise<Record<string, unknown>[]> {
  const rows = await session.orm.select().from(repos).orderBy(repos.foldedName);
  return rows.map(({ entry, ...row }) => ({
    repo: row.name,
    description: row.description,
    language: row.language,
    stars: row.stars,
    sourceFiles: entry?.sourceFiles ?? null,
    defaultBranch: entry?.defaultBranch ?? null,
    analyzedSha: row.analyzedSha,
    analyzedAt: row.analyzedAt,
    errorCount: entry?.errorCount ?? row.errorCount,
    ...entry?.extra,
  }));
}
