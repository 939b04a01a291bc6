import { type SQL, sql } from "drizzle-orm";
import { DIMENSIONS, type Dimension, labelOf } from "./dimensions.js";
import type { CountSource } from "./sources.js";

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
export function selectGroups(query: GroupQuery): SQL {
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
