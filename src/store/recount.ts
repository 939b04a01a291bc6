// Remakes the counts of the touched repos, and moves their hubs' totals by the difference. So a write
// costs in proportion to its repos, however large the hubs are.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session } from "../db/session.js";
import type { GraphWrite } from "./write-graph.js";

interface Rollup {
  hubs: SQL;
  counts: SQL;
  bySeverity: SQL;
  hubColumn: SQL;
  /** The hub keys of a row of `errors`. */
  keysOfError: SQL;
}

const TAGS: Rollup = {
  hubs: sql`tags`,
  counts: sql`repo_tags`,
  bySeverity: sql`tag_severities`,
  hubColumn: sql`tag_key`,
  keysOfError: sql`unnest(tag_keys)`,
};
const FAMILIES: Rollup = {
  hubs: sql`families`,
  counts: sql`repo_families`,
  bySeverity: sql`family_severities`,
  hubColumn: sql`family_key`,
  keysOfError: sql`family_key`,
};

/** Returns the keys of the hubs whose counts changed. */
async function recountHubs(
  tx: Session,
  repoKeys: SQL,
  { hubs, counts, bySeverity, hubColumn, keysOfError }: Rollup,
): Promise<number[]> {
  const changed = await tx.rows<{ key: number }>(sql`
    with by_severity as (
      select repo_key, hub_key, severity, count(*)::int as count
      from (select repo_key, severity, ${keysOfError} as hub_key from errors where repo_key = any(${repoKeys})) memberships
      where hub_key is not null
      group by repo_key, hub_key, severity
    ), fresh as (
      select repo_key, hub_key, sum(count) as error_count,
             array_agg(severity order by severity) as severities, array_agg(count order by severity) as severity_counts
      from by_severity group by repo_key, hub_key
    ), stored as (
      select *, ${hubColumn} as hub_key from ${counts} where repo_key = any(${repoKeys})
    ), changes as (
      select repo_key, hub_key, coalesce(stored.error_count, 0) as before, coalesce(fresh.error_count, 0) as after,
             fresh.severities, fresh.severity_counts
      from fresh full join stored using (repo_key, hub_key)
      where (fresh.severities, fresh.severity_counts) is distinct from (stored.severities, stored.severity_counts)
    ), emptied as (
      delete from ${counts} counts using changes
      where counts.repo_key = changes.repo_key and counts.${hubColumn} = hub_key and after = 0
    ), remade as (
      insert into ${counts} (repo_key, ${hubColumn}, error_count, severities, severity_counts)
      select repo_key, hub_key, after, severities, severity_counts from changes where after > 0
      on conflict (repo_key, ${hubColumn}) do update
      set error_count = excluded.error_count, severities = excluded.severities, severity_counts = excluded.severity_counts
    ), moved as (
      insert into ${bySeverity} as totals (${hubColumn}, severity, error_count, repo_count)
      select hub_key, severity, sum(count), sum(sign(count)) from (
        select hub_key, severity, count from by_severity
        union all
        select hub_key, unnest(severities), -unnest(severity_counts) from stored
      ) steps
      group by hub_key, severity having sum(count) <> 0 or sum(sign(count)) <> 0
      on conflict (${hubColumn}, severity) do update
      set error_count = totals.error_count + excluded.error_count, repo_count = totals.repo_count + excluded.repo_count
    )
    update ${hubs} set error_count = error_count + delta.errors, repo_count = repo_count + delta.repos
    from (
      select hub_key, sum(after - before) as errors, sum(sign(after) - sign(before)) as repos
      from changes group by hub_key
    ) delta
    where key = hub_key
    returning key`);
  return changed.map(({ key }) => key);
}

/** Each table counts by repo, by severity and by these columns. */
const COUNTS_BY_COLUMNS = Object.entries({
  repo_kinds: "error_type, handling_strategy, http_status, has_solutions",
  repo_dates: "analyzed_at, content_changed_at",
  repo_classes: "error_class",
}).map(([table, columns]) => ({ table: sql.raw(table), columns: sql.raw(`repo_key, severity, ${columns}`) }));

async function recountColumns(tx: Session, repoKeys: SQL): Promise<void> {
  await tx.rows(sql`delete from repo_severities where repo_key = any(${repoKeys})`);
  // These tables have no unique key, so one statement can both empty and fill them.
  const remade = COUNTS_BY_COLUMNS.map(
    ({ table, columns }) => sql`
      old_${table} as (delete from ${table} where repo_key = any(${repoKeys})),
      new_${table} as (insert into ${table} (${columns}, error_count) select ${columns}, count(*) from own group by ${columns})`,
  );
  await tx.rows(sql`
    with own as not materialized (select * from errors where repo_key = any(${repoKeys})), ${sql.join(remade, sql`, `)}
    insert into repo_severities (repo_key, severity, error_count, without_family, without_tags)
    select repo_key, severity, count(*),
           count(*) filter (where family_key is null), count(*) filter (where tag_keys = '{}')
    from own group by 1, 2`);
}

export async function recount({ tx, touchedRepos, touchedFamilies, touchedTags }: GraphWrite): Promise<void> {
  const repoKeys = intArray(touchedRepos);
  await recountHubs(tx, repoKeys, TAGS);
  await tx.rows(sql`delete from tags where key = any(${intArray(touchedTags)}) and error_count = 0`);
  for (const key of await recountHubs(tx, repoKeys, FAMILIES)) touchedFamilies.add(key);
  await recountColumns(tx, repoKeys);
}
