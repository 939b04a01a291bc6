import type { VNode } from "preact";
import { countOf, formatCount } from "../../record/text.js";
import { servicePath } from "../../schema/page-paths.js";
import { dayOf } from "../error-page/wording.js";
import { ask, type Visit } from "../visit.js";

export const CHARTED_DAYS = 30;
const DAY = 86_400_000;
const COLUMN_WIDTH = 100 / CHARTED_DAYS;

/** Apart from the page's own operation, which can then still be cached. */
const query = `
  query SightingsChart($errors: [ID!], $services: [String!], $by: SightingDimension!, $from: DateTime, $to: DateTime) {
    days: sightings(errors: $errors, services: $services, from: $from, to: $to, groupBy: [], interval: DAY) {
      rows { time count }
    }
    most: sightings(errors: $errors, services: $services, from: $from, to: $to, groupBy: [$by], top: 5) {
      rows { count service error { label url } }
    }
  }`;

interface Counts {
  days: { rows: { time: string; count: number }[] };
  most: { rows: { count: number; service: string | null; error: { label: string; url: string } | null }[] };
}

/** Whole days in UTC, up to the end of today. */
export function chartedRange(): { from: number; to: number } {
  const to = (Math.floor(Date.now() / DAY) + 1) * DAY;
  return { from: to - CHARTED_DAYS * DAY, to };
}

/** The last days of one error or one service, in recorded logs. Null if there was nothing. */
export async function sightingsChart(
  visit: Visit,
  of: { errors: string[] } | { services: string[] },
): Promise<VNode | null> {
  const variables = { ...of, by: "errors" in of ? "SERVICE" : "ERROR", ...chartedRange() };
  const { days, most } = await ask<Counts>(visit, { query, variables });
  const counts = days.rows.map(({ count }) => count);
  const [total, peak] = [counts.reduce((sum, count) => sum + count, 0), Math.max(...counts)];
  if (total === 0) return null;
  const busiest = dayOf(days.rows[counts.indexOf(peak)]?.time ?? "");
  return (
    <section class="chart sightings">
      <header>
        <h2>
          Seen {countOf(total, "time")} in {CHARTED_DAYS} days
        </h2>
        <span>in recorded logs</span>
      </header>
      <svg role="img" aria-label={`Count for each day. The most was ${formatCount(peak)}, on ${busiest}.`}>
        {days.rows.map(({ time, count }, at) => {
          const height = count === 0 ? 0 : Math.max(4, (100 * count) / peak);
          return (
            <rect
              x={`${(at * COLUMN_WIDTH).toFixed(2)}%`}
              y={`${(100 - height).toFixed(1)}%`}
              width={`${(COLUMN_WIDTH * 0.8).toFixed(2)}%`}
              height={`${height.toFixed(1)}%`}
            >
              <title>{`${dayOf(time)}: ${formatCount(count)}`}</title>
            </rect>
          );
        })}
      </svg>
      <p>
        <span>{dayOf(days.rows[0]?.time ?? "")}</span>
        <span>up to {formatCount(peak)} a day</span>
        <span>today, UTC</span>
      </p>
      <ol>
        {most.rows.map(({ count, service, error }) => (
          <li>
            <a href={error?.url ?? visit.root + servicePath(service ?? "")}>{error?.label ?? service}</a>
            <span>{formatCount(count)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
