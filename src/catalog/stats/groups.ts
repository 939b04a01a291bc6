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

interface GroupQuery {
  source: CountSource;
  where: SQL;
  /** At least one. */
  dimensions: readonly Dimension[];
  limit: number;
  /** It takes a second round of grouping. */
  withRepoCount: boolean;
}

const list = (items: SQL[]): SQL => sql.join(items, sql`, `);
const keyColumn = (dimension: Dimension): SQL => sql`${sql.identifier(`${dimension} key`)}`;

function countGroups({ source, where, dimensions, withRepoCount }: GroupQuery): SQL {
  const keys = list(dimensions.map((dimension) => DIMENSIONS[dimension].key));
  const named = list(
    dimensions.map((dimension) => sql`${DIMENSIONS[dimension].key} as ${keyColumn(dimension)}`),
  );
  const counted = sql`${named}, ${source.count} as count from ${source.from} where ${where}`;
  if (source.repoCount) return sql`select ${source.repoCount} as repo_count, ${counted}`;
  if (!withRepoCount || dimensions.includes("repo"))
    return sql`select 1 as repo_count, ${counted} group by ${keys}`;

  // Not count(distinct), which sorts every row.
  const columns = list(dimensions.map(keyColumn));
  return sql`
    select count(*) as repo_count, ${columns}, sum(count)::int as count
    from (select ${counted} group by ${keys}, errors.repo_key) by_repo
    group by ${columns}`;
}

/** Selects the largest groups: a column for each dimension, `count`, and if asked for `repoCount`. */
function selectGroups(query: GroupQuery): SQL {
  const { dimensions, limit, withRepoCount } = query;
  const names = dimensions.map((dimension) => sql`${sql.identifier(dimension)}`);
  const labels = dimensions.map(
    (dimension) => sql`${labelOf(dimension, keyColumn(dimension))} as ${sql.identifier(dimension)}`,
  );
  const rows = sql.raw(String(limit));
  // Names settle ties, and are looked up only for the groups that might make the cut.
  return sql`
    select ${list(labels)}, count ${withRepoCount ? sql`, repo_count as "repoCount"` : sql.empty()}
    from (
      select * from (${countGroups(query)}) counted order by count desc fetch first ${rows} rows with ties
    ) largest
    order by count desc, ${list(names)} limit ${rows}`;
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
  const groups = selectGroups({ source, where, dimensions: [by], limit: top, withRepoCount: false });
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
}

export interface ErrorStats {
  rows: ErrorStat[];
  truncated: boolean;
}

interface StatsArgs {
  filter?: ErrorFilter | null | undefined;
  groupBy: readonly Dimension[];
  top: number;
}

export async function errorStats(session: Session, { filter, groupBy, top }: StatsArgs): Promise<ErrorStats> {
  const dimensions = [...new Set(groupBy)];
  if (dimensions.length > MAX_DIMENSIONS)
    throw new BadInput(`"groupBy" takes ${MAX_DIMENSIONS} dimensions at most, and has ${dimensions.length}.`);
  const limit = checkTop(top) + 1;
  const source = chooseSource(dimensions, filter);
  const where = await compileFilter(session, filter);

  const rows = await session.rows<ErrorStat>(
    dimensions.length > 0
      ? selectGroups({ source, where, dimensions, limit, withRepoCount: true })
      : sql`
          select coalesce(sum(count), 0) as count, count(*) as "repoCount"
          from (select ${source.count} as count from ${source.from} where ${where} group by errors.repo_key) by_repo`,
  );
  return { rows: rows.slice(0, top), truncated: rows.length > top };
}
