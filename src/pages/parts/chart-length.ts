// A chart shows its largest bars. With `chart=long` in the address it shows them all, a page at a time.
import { linkWith, type Visit } from "../visit.js";

/** The largest page that the schema gives. */
const MOST_BARS = 100;

export const BAR_VARIABLES = "$bars: Int, $barsAfter: String";
export const BAR_ARGUMENTS = "first: $bars, after: $barsAfter";
export const BAR_PAGING = "totalCount pageInfo { hasNextPage endCursor }";

export interface BarPage<Edge = unknown> {
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  edges: Edge[];
}

function isLong({ params }: Visit): boolean {
  return params.get("chart") === "long";
}

export function barVariables(visit: Visit, usual: number): { bars: number; barsAfter: string | null } {
  return { bars: isLong(visit) ? MOST_BARS : usual, barsAfter: visit.params.get("bars") || null };
}

/** The title of a chart, which says when it is only a part, and the link to more of it. */
export function chartPart(
  visit: Visit,
  name: string,
  { totalCount, pageInfo, edges }: BarPage,
): { title: string; more?: { text: string; url: string } } {
  const part = visit.params.get("bars") ? `${edges.length} more of ${totalCount}` : `the top ${edges.length}`;
  const title = edges.length < totalCount ? `${name}: ${part}` : name;
  if (!pageInfo.hasNextPage) return { title };
  if (isLong(visit))
    return { title, more: { text: "Show the next", url: linkWith(visit, { bars: pageInfo.endCursor }) } };
  const text = totalCount > MOST_BARS ? `Show the top ${MOST_BARS}` : `Show all ${totalCount}`;
  return { title, more: { text, url: linkWith(visit, { chart: "long" }) } };
}
