// Every write to the counts. None takes the graph's lock or makes a revision.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { recordedLogs } from "../db/tables/sightings.js";
import type { RecordedLog, Sighting } from "../record/sighting.js";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const MAX_COUNT = sql.raw("2147483647");
const PAGE_SIZE = 5_000;

/** Counts end a whole day at a time. This is the start of the oldest day that is kept. */
export function oldestKept(days: number): number {
  return (Math.floor(Date.now() / DAY) - days) * DAY;
}

/** Writers of counts take turns until their transaction ends, so they cannot deadlock or count one log twice. */
export async function lockCounts(tx: Session): Promise<void> {
  await tx.rows(sql`select pg_advisory_xact_lock(hashtext('errgraph sightings'))`);
}

function tableOf(rows: Sighting[]): SQL {
  return sql`unnest(
    ${textArray(rows.map(({ start }) => start))}::timestamptz[], ${textArray(rows.map(({ service }) => service))},
    ${textArray(rows.map(({ errorId }) => errorId))}, ${intArray(rows.map(({ count }) => count))}
  ) as given(start, service, error_id, count)`;
}

/** Adds the hourly rows that a query gives to their hours and their days. */
function add(hourly: SQL): SQL {
  return sql`
    insert into sightings (hours, start, service, error_id, count)
    select hours, date_bin(hours * interval '1 hour', start, '2000-01-01T00:00:00Z'), service, error_id,
           least(sum(count), ${MAX_COUNT})
    from (${hourly}) added, (values (1), (24)) spans(hours)
    group by 1, 2, 3, 4
    on conflict (hours, start, service, error_id)
    do update set count = least(sightings.count::bigint + excluded.count, ${MAX_COUNT})`;
}

/** An error may have been reworded since it was identified. Its counts go where its address leads. */
export async function addCounts(tx: Session, rows: Sighting[]): Promise<void> {
  await tx.rows(
    add(sql`
      select start, service, coalesce(redirects.error_id, given.error_id) as error_id, count
      from ${tableOf(rows)} left join redirects
        on address = given.error_id and not exists (select from errors where id = given.error_id)`),
  );
}

export async function expireCounts(tx: Session, days: number): Promise<void> {
  const oldest = new Date(oldestKept(days)).toISOString();
  await tx.rows(sql`
    with counts as (delete from sightings where hours in (1, 24) and start < ${oldest}),
    entries as (delete from audit_entries where action = 'recordLog' and time < ${oldest})
    delete from recorded_logs where recorded_at < ${oldest}`);
}

/** `successors` gives the new id for each old one. */
export async function moveCounts(tx: Session, successors: Map<string, string>): Promise<void> {
  await lockCounts(tx);
  const taken = sql`
    delete from sightings
    using unnest(${textArray(successors.keys())}, ${textArray(successors.values())}) as moves(old_id, new_id)
    where error_id = old_id
    returning hours, start, service, new_id as error_id, count`;
  await tx.rows(
    sql`with taken as (${taken}) ${add(sql`select start, service, error_id, count from taken where hours = 1`)}`,
  );
}

/** Where both have an hour, the larger count stands, so that a backup may be restored twice. */
export async function restoreCounts(tx: Session, rows: Sighting[], logs: RecordedLog[]): Promise<void> {
  if (rows.length + logs.length === 0) return;
  await lockCounts(tx);
  await tx.rows(
    add(sql`
      select given.start, given.service, given.error_id, given.count - coalesce(stored.count, 0) as count
      from ${tableOf(rows)} left join sightings stored
        on (stored.hours, stored.start, stored.service, stored.error_id) = (1, given.start, given.service, given.error_id)
      where given.count > coalesce(stored.count, 0)`),
  );
  if (logs.length > 0) await tx.orm.insert(recordedLogs).values(logs).onConflictDoNothing();
}

/** Every hour's counts, in pages. */
export async function* allSightings(session: Session): AsyncGenerator<Sighting[]> {
  for (let after = sql`true`; ; ) {
    const rows = await session.rows<Sighting>(sql`
      select start, service, error_id as "errorId", count from sightings
      where hours = 1 and ${after} order by start, service, error_id limit ${PAGE_SIZE}`);
    yield rows;
    const last = rows[PAGE_SIZE - 1];
    if (!last) return;
    after = sql`(hours, start, service, error_id) > (1, ${last.start}, ${last.service}, ${last.errorId})`;
  }
}
