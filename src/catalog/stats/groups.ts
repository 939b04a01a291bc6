// Counting errors in groups: by one dimension for a facet, by up to three for errorStats.
import { type SQL, sql } from "drizzle-orm";
import type { Session } from "../../db/session.js";
import { BadInput } from "../../record/faults.js";
import { type ErrorScope, forEachScope, numberScopes } from "../error-lists.js";
import { compileFilter } from "../filter.js";
import type { ErrorFilter } from "../filter-input.js";
import { byParent, checkTop } from "../paging.js";
import { DIMENSIONS, type Dimension, labelOf } from "./dimensions.js";
import { type CountSource, chooseSource } from "./sources.js";

export type StatOrder = "COUNT" | "NAME" | "SOLVED_SHARE";

interface GroupQuery {
  source: CountSource;
  where: SQL;
  dimensions: readonly Dimension[];
  limit: number;
  /** It takes a second round of grouping. */
  withRepoCount?: boolean;
  /** The source must have `has_solutions`. */
  withSolvedShare?: boolean;
  orderBy?: StatOrder;
  reverse?: boolean;
}

const list = (items: SQL[]): SQL => sql.join(items, sql`, `);
const keyColumn = (dimension: Dimension): SQL => sql`${sql.identifier(`${dimension} key`)}`;

/** With no dimensions it selects one row, of totals. */
function countGroups({ source, where, dimensions, withRepoCount, withSolvedShare }: GroupQuery): SQL {
  const keys = dimensions.map((dimension) => DIMENSIONS[dimension].key);
  const solved = withSolvedShare ? sql`${source.count} filter (where errors.has_solutions)` : sql`0`;
  const columns = list([
    ...dimensions.map((dimension) => sql`${DIMENSIONS[dimension].key} as ${keyColumn(dimension)}`),
    sql`${source.count} as count, ${solved} as solved`,
  ]);
  const counted = sql`${columns} from ${source.from} where ${where}`;
  if (source.repoCount) return sql`select ${source.repoCount} as repo_count, ${counted}`;
  if (!withRepoCount || dimensions.includes("repo"))
    return sql`select 1 as repo_count, ${counted} group by ${list(keys)}`;

  // Not count(distinct), which sorts every row.
  const groups = dimensions.map(keyColumn);
  return sql`
    select ${list([...groups, sql`count(*) as repo_count`])}, coalesce(sum(count), 0)::int as count, sum(solved) as solved
    from (select ${counted} group by ${list([...keys, sql`errors.repo_key`])}) by_repo
    group by ${groups.length > 0 ? list(groups) : sql`()`}`;
}

/** The columns that come before the names in each order, largest first. */
const LEADING: Record<StatOrder, SQL[]> = {
  COUNT: [sql`count`],
  NAME: [],
  SOLVED_SHARE: [sql`"solvedShare"`, sql`count`],
};

/** Selects the first groups: a column for each dimension, `count`, and if asked for `repoCount` and `solvedShare`. */
function selectGroups(query: GroupQuery): SQL {
  const { dimensions, limit, orderBy = "COUNT", reverse = false } = query;
  const [up, down] = reverse ? [sql`desc`, sql`asc`] : [sql`asc`, sql`desc`];
  const leading = LEADING[orderBy].map((column) => sql`${column} ${down}`);
  const order = [...leading, ...dimensions.map((dimension) => sql`${sql.identifier(dimension)} ${up}`)];
  const labels = dimensions.map(
    (dimension) => sql`${labelOf(dimension, keyColumn(dimension))} as ${sql.identifier(dimension)}`,
  );
  const rows = sql.raw(String(limit));
  // Names are looked up only for the groups that might make the cut.
  const cut =
    leading.length > 0 ? sql`order by ${list(leading)} fetch first ${rows} rows with ties` : sql.empty();
  return sql`
    select ${list([...labels, sql`count, repo_count as "repoCount", "solvedShare"`])}
    from (
      select *, coalesce(solved, 0)::float8 / greatest(count, 1) as "solvedShare" from (${countGroups(query)}) counted ${cut}
    ) first
    order by ${list([...order, sql`count`])} limit ${rows}`;
}

export interface FacetValue {
  value: string | number;
  count: number;
}

export interface FacetArgs {
  filter?: ErrorFilter | null | undefined;
  by: Dimension;
  top: number;
}

/** Selects FacetValues, largest first. */
export function selectFacet(source: CountSource, condition: SQL, by: Dimension, top: number): SQL {
  const where = sql`${condition} and ${DIMENSIONS[by].key} is not null`;
  const groups = selectGroups({ source, where, dimensions: [by], limit: top });
  return sql`select ${sql.identifier(by)} as value, count from (${groups}) groups`;
}

/** A facet for each scope. The scopes must all have one shape. */
export async function facetErrors(
  session: Session,
  scopes: readonly ErrorScope[],
  { filter, by, top }: FacetArgs,
): Promise<FacetValue[][]> {
  const source = chooseSource([by], filter, scopes[0]);
  const wanted = await compileFilter(session, filter);
  const rows = await session.rows<FacetValue & { parent: number }>(
    forEachScope(numberScopes(scopes), (confined) =>
      selectFacet(source, sql`${confined} and ${wanted}`, by, top),
    ),
  );
  return byParent(rows, scopes.length);
}

export const MAX_DIMENSIONS = 3;

export interface ErrorStat extends Partial<Record<Dimension, string | number | null>> {
  count: number;
  repoCount: number;
  solvedShare: number;
}

export interface ErrorStats {
  rows: ErrorStat[];
  truncated: boolean;
}

interface StatsArgs {
  filter?: ErrorFilter | null | undefined;
  groupBy: readonly Dimension[];
  top: number;
  orderBy: StatOrder;
  reverse: boolean;
}

/** Fewer stored counts can give `solvedShare`, so it is 0 unless it is wanted or is the order. */
export async function errorStats(
  session: Session,
  args: StatsArgs,
  wantsSolvedShare: boolean,
): Promise<ErrorStats> {
  const { filter, groupBy, top, orderBy, reverse } = args;
  const dimensions = [...new Set(groupBy)];
  if (dimensions.length > MAX_DIMENSIONS)
    throw new BadInput(`"groupBy" takes ${MAX_DIMENSIONS} dimensions at most, and has ${dimensions.length}.`);
  const limit = checkTop(top) + 1;
  const withSolvedShare = wantsSolvedShare || orderBy === "SOLVED_SHARE";
  const source = chooseSource(dimensions, filter, {}, withSolvedShare ? ["hasSolutions"] : []);
  const where = await compileFilter(session, filter);
  const rows = await session.rows<ErrorStat>(
    selectGroups({
      source,
      where,
      dimensions,
      limit,
      withRepoCount: true,
      withSolvedShare,
      orderBy,
      reverse,
    }),
  );
  return { rows: rows.slice(0, top), truncated: rows.length > top };
}
