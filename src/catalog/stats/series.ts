import { type SQL, sql } from "drizzle-orm";
import { DateTime } from "luxon";
import type { Session } from "../../db/session.js";
import { BadInput } from "../../record/faults.js";
import { compileFilter } from "../filter.js";
import { CHANGED_AT, type ErrorFilter } from "../filter-input.js";
import { checkTop } from "../paging.js";
import { DIMENSIONS, type Dimension, labelOf } from "./dimensions.js";
import { chooseSource, type Need } from "./sources.js";

export const MAX_BUCKETS = 4_000;
export const MAX_POINTS = 50_000;

export type Interval = "hour" | "day" | "week" | "month";
export type TimeField = "ANALYZED_AT" | "CONTENT_CHANGED_AT" | "ADDED_AT";

const TIMES: Record<TimeField, { time: SQL; need: Need }> = {
  ANALYZED_AT: { time: sql`errors.analyzed_at`, need: "dates" },
  CONTENT_CHANGED_AT: { time: CHANGED_AT, need: "dates" },
  ADDED_AT: { time: sql`errors.added_at`, need: "addedAt" },
};

interface SeriesArgs {
  filter?: ErrorFilter | null | undefined;
  interval: Interval;
  timeField: TimeField;
  from?: string | null | undefined;
  to?: string | null | undefined;
  groupBy?: Dimension | null | undefined;
  top: number;
}

export interface SeriesPoint {
  time: string;
  key: string | number | null;
  count: number;
}

export interface ErrorSeries {
  points: SeriesPoint[];
  truncated: boolean;
}

/** Times are epoch milliseconds. `first` and `last` are the outermost buckets of all lines, shown or not. */
interface Line {
  key: SeriesPoint["key"];
  counts: Record<number, number>;
  first: number;
  last: number;
}

/** The largest lines, and one more if there is one. */
async function readLines(session: Session, args: SeriesArgs): Promise<Line[]> {
  const { interval, from, to, groupBy, top } = args;
  const { time, need } = TIMES[args.timeField];
  const dimensions = groupBy ? [groupBy] : [];
  const source = chooseSource(dimensions, args.filter, {}, [need]);
  const key = groupBy ? DIMENSIONS[groupBy].key : sql`null::int`;
  const label = groupBy ? labelOf(groupBy, sql`line`) : sql`line`;
  return session.rows<Line>(sql`
    with days as (
      select ${key} as line, date_bin(${interval === "hour" ? sql`'1 hour'` : sql`'1 day'`}, ${time}, '0001-01-01T00:00:00Z') as day, ${source.count} as count
      from ${source.from}
      where ${await compileFilter(session, args.filter)}
        and ${time} >= ${from ?? "0001-01-01T00:00:00Z"} and ${to ? sql`${time} < ${to}` : sql`true`}
      group by 1, 2
    ), buckets as (
      select line, (date_part('epoch', date_trunc(${interval}, day)) * 1000)::bigint as start, sum(count)::int as count
      from days group by 1, 2
    ), largest as (
      select line, sum(count) as total, array_agg(start) as starts, array_agg(count) as counts
      from buckets group by line
      order by total desc fetch first ${sql.raw(String(top + 1))} rows with ties
    ), named as (
      select ${label} as key, * from largest order by total desc, key limit ${top + 1}
    )
    select key, (select min(start) from buckets) as first, (select max(start) from buckets) as last,
           (select json_object_agg(start, count) from unnest(starts, counts) as points(start, count)) as counts
    from named order by total desc, key`);
}

/** The start of each bucket from the one that holds `first` to the one that holds `last`. */
export function bucketsBetween(first: number, last: number, interval: Interval): Date[] {
  const start = DateTime.fromMillis(first, { zone: "utc" }).startOf(interval);
  const unit = `${interval}s` as const;
  const length = Math.floor(DateTime.fromMillis(last, { zone: "utc" }).diff(start, unit).get(unit)) + 1;
  if (length > MAX_BUCKETS) {
    throw new BadInput(
      `A series has ${MAX_BUCKETS} buckets at most, and this would have ${length}. Narrow "from" and "to", or take a longer "interval".`,
    );
  }
  return Array.from({ length }, (_, index) => start.plus({ [unit]: index }).toJSDate());
}

export async function errorSeries(session: Session, args: SeriesArgs): Promise<ErrorSeries> {
  const { interval, from, to, groupBy } = args;
  checkTop(args.top);
  if (from && to && from > to) throw new BadInput(`"from" (${from}) is after "to" (${to}).`);
  if (from && from === to) return { points: [], truncated: false };
  const bucketsFor = (line?: Line): Date[] => {
    const first = from ? Date.parse(from) : line?.first;
    const last = to ? Date.parse(to) - 1 : line?.last;
    return first === undefined || last === undefined ? [] : bucketsBetween(first, last, interval);
  };

  // A range that is given in full is refused before anything is read.
  const given = bucketsFor();
  const lines = await readLines(session, args);
  const buckets = given.length > 0 ? given : bucketsFor(lines[0]);
  const shown = groupBy ? lines.slice(0, args.top) : [{ key: null, counts: lines[0]?.counts ?? {} }];
  if (buckets.length * shown.length > MAX_POINTS) {
    throw new BadInput(
      `A series has ${MAX_POINTS} points at most, and this would have ${buckets.length} buckets for each of ${shown.length} keys. Lower "top", or take a longer "interval".`,
    );
  }
  const points = buckets.flatMap((start) => {
    const time = start.toISOString();
    return shown.map(({ key, counts }) => ({ time, key, count: counts[start.getTime()] ?? 0 }));
  });
  return { points, truncated: lines.length > shown.length };
}
