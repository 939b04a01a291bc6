import { sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { awardSlugs, type Contestant } from "../record/slug-contest.js";
import type { GraphWrite } from "./write-graph.js";

async function settleRepo(tx: Session, repoKey: number): Promise<void> {
  const errors = await tx.rows<Contestant & { slug: string }>(sql`
    select id, slug, coalesce(contested_slug, slug) as "wantedSlug", origin,
           coalesce(content_changed_at, analyzed_at) as "changedAt",
           (select dataset_version from error_provenance where error_key = key) as "datasetVersion"
    from errors where repo_key = ${repoKey}`);
  const slugs = awardSlugs(errors);
  const renamed = errors.filter(({ id, slug }) => slugs.get(id) !== slug);
  if (renamed.length === 0) return;
  await tx.rows(sql`
    update errors set slug = renamed.slug, contested_slug = nullif(renamed.wanted, renamed.slug)
    from unnest(
      ${textArray(renamed.map(({ id }) => id))},
      ${textArray(renamed.map(({ id }) => slugs.get(id) ?? null))},
      ${textArray(renamed.map(({ wantedSlug }) => wantedSlug))}
    ) as renamed(id, slug, wanted)
    where errors.id = renamed.id`);
}

/** Errors are stored under the slugs that they want. This makes them unique before the commit checks it. */
export async function settleSlugs({ tx, touchedRepos }: GraphWrite): Promise<void> {
  const contested = await tx.rows<{ key: number }>(sql`
    select distinct repo_key as key from errors
    where repo_key = any(${intArray(touchedRepos)})
    group by repo_key, slug
    having count(*) > 1 or count(contested_slug) > 0`);
  for (const { key } of contested) await settleRepo(tx, key);
}
