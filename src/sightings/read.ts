import { type SQL, sql } from "drizzle-orm";
import { compileFilter } from "../catalog/filter.js";
import { activeFields, type ErrorFilter } from "../catalog/filter-input.js";
import { checkTop } from "../catalog/paging.js";
import { DIMENSIONS, labelOf } from "../catalog/stats/dimensions.js";
import { bucketsBetween, type Interval, MAX_POINTS } from "../catalog/stats/series.js";
import { type Session, textArray } from "../db/session.js";
import { BadInput } from "../record/faults.js";
import { DAY, HOUR, oldestKept } from "./counts.js";

export type SightingDimension = "error" | "service" | "family" | "repo" | "owner";

interface SightingArgs {
  filter?: ErrorFilter | null | undefined;
  /** Ids. */
  errors: string[];
  /** Folded. */
  services: string[];
  from?: string | null | undefined;
  to?: string | null | undefined;
  interval?: Interval | null | undefined;
  groupBy: SightingDimension[];
  top: number;
}

/** It has the dimensions that were asked for. `error` is an id. */
export type SightingRow = { count: number; time: string | null } & Partial<
  Record<SightingDimension, string | null>
>;

export interface Sightings {
  rows: SightingRow[];
  truncated: boolean;
}

/** One combination of the dimensions' values, with its count in each bucket, by epoch milliseconds. */
type Line = Omit<SightingRow, "time"> & { buckets: Record<number, number> };

const KEYS: Record<SightingDimension, SQL> = {
  error: sql`errors.id`,
  service: sql`seen.service`,
  family: DIMENSIONS.family.key,
  repo: DIMENSIONS.repo.key,
  owner: DIMENSIONS.owner.key,
};

/** The rows that cover a range: whole days where they can, and hours at its ends. */
function covering(from: number, to: number, hourly: boolean): SQL {
  const range = (hours: number, start: number, end: number): SQL[] => {
    if (start >= end) return [];
    const before = end === Infinity ? sql`true` : sql`start < ${new Date(end).toISOString()}`;
    return [sql`(hours = ${hours} and start >= ${new Date(start).toISOString()} and ${before})`];
  };
  const [firstDay, lastDay] = [Math.ceil(from / DAY) * DAY, Math.floor(to / DAY) * DAY];
  const ranges =
    hourly || firstDay >= lastDay
      ? range(1, from, to)
      : [...range(1, from, firstDay), ...range(24, firstDay, lastDay), ...range(1, lastDay, to)];
  return ranges.length > 0 ? sql`(${sql.join(ranges, sql` or `)})` : sql`false`;
}

/** `date_trunc` looks its time zone up for every row, and a chart by the hour reads the most rows. */
function bucketOf(interval: SightingArgs["interval"]): SQL {
  if (!interval) return sql`'epoch'::timestamptz`;
  return interval === "hour" ? sql`start` : sql`date_trunc(${interval}, start, 'UTC')`;
}

/** The largest lines, and one more if there is one. Counts are summed for each error before any is looked up. */
async function readLines(session: Session, args: SightingArgs, from: number): Promise<Line[]> {
  const { filter, errors, services, interval, top } = args;
  const groupBy = [...new Set(args.groupBy)];
  const columns = (render: (name: SQL, dimension: SightingDimension) => SQL): SQL =>
    sql.join(groupBy.map((dimension) => sql`${render(sql.raw(`by_${dimension}`), dimension)}, `));
  const label = (name: SQL, dimension: SightingDimension): SQL =>
    dimension === "error" || dimension === "service" ? name : labelOf(dimension, name);
  const isSelected =
    activeFields(filter).length === 0
      ? sql`true`
      : sql`error_id in (select id from errors where ${await compileFilter(session, filter)})`;

  return session.rows<Line>(sql`
    with seen as (
      select error_id, ${groupBy.includes("service") ? sql`service` : sql`null::text`} as service,
             ${bucketOf(interval)} as bucket,
             sum(count) as count
      from sightings
      where ${covering(from, args.to ? Date.parse(args.to) : Infinity, interval === "hour")} and ${isSelected}
        and ${errors.length > 0 ? sql`error_id = any(${textArray(errors)})` : sql`true`}
        and ${services.length > 0 ? sql`service = any(${textArray(services)})` : sql`true`}
      group by 1, 2, 3
    ), points as (
      select ${columns((name, dimension) => sql`${KEYS[dimension]} as ${name}`)}
             bucket, least(sum(seen.count), 2147483647)::int as count
      from seen join errors on errors.id = error_id
        ${groupBy.includes("owner") ? sql`left join unnest(owners) as owner on true` : sql``}
      group by ${columns((name) => name)} bucket
    )
    select ${columns((name, dimension) => sql`${label(name, dimension)} as ${sql.identifier(dimension)}`)}
           least(sum(count), 2147483647)::int as count,
           ${interval ? sql`json_object_agg((date_part('epoch', bucket) * 1000)::bigint, count)` : sql`null`} as buckets
    from points group by ${columns((name) => name)} () having count(*) > 0
    order by sum(count) desc, ${columns((_, dimension) => sql`${sql.identifier(dimension)}`)} 1
    limit ${top + 1}`);
}

function checkPoints(count: number): void {
  if (count <= MAX_POINTS) return;
  throw new BadInput(
    `Sightings have ${MAX_POINTS} rows at most, and these would have ${count}. Lower "top", or take a longer "interval".`,
  );
}

/** With a start, every bucket has a row for each line, since a chart would draw a slope across a gap. */
function overTime(
  lines: Line[],
  { from, to }: SightingArgs,
  interval: Interval,
  firstHour: number,
): SightingRow[] {
  const filled = lines.flatMap(({ buckets }) => Object.keys(buckets).map(Number));
  const times = [...new Set(filled)].sort((a, b) => a - b);
  const last = to ? Date.parse(to) - 1 : Math.max(Date.now(), times.at(-1) ?? 0);
  const starts = from && lines.length > 0 ? bucketsBetween(firstHour, last, interval).map(Number) : times;
  checkPoints(from ? starts.length * lines.length : filled.length);
  return starts.flatMap((start) => {
    const time = new Date(start).toISOString();
    return lines
      .filter(({ buckets }) => from || start in buckets)
      .map(({ buckets, ...line }) => ({ ...line, time, count: buckets[start] ?? 0 }));
  });
}

export async function readSightings(
  session: Session,
  args: SightingArgs,
  keptDays: number,
): Promise<Sightings> {
  const { from, to, interval, top } = args;
  checkTop(top);
  if (from && to && from > to) throw new BadInput(`"from" (${from}) is after "to" (${to}).`);
  const firstHour = Math.max(oldestKept(keptDays), from ? Math.floor(Date.parse(from) / HOUR) * HOUR : 0);
  const lines = from && from === to ? [] : await readLines(session, args, firstHour);
  const shown = lines.slice(0, top);
  return {
    rows: interval
      ? overTime(shown, args, interval, firstHour)
      : shown.map((line) => ({ ...line, time: null })),
    truncated: lines.length > top,
  };
}
