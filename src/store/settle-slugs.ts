// A slug is unique in its repo. This decides which of several errors keeps the one that they all want.

import { sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { compareSlugClaims, type SlugClaim } from "../record/precedence.js";
import type { GraphWrite } from "./write-graph.js";

const SUFFIX_LENGTH = 6;

interface Contestant extends SlugClaim {
  wantedSlug: string;
}

/** The slug that an error gets when another holds the one that it wants. */
function fallbackSlug({ wantedSlug, id }: Contestant, taken: Set<string>): string {
  let slug = `${wantedSlug}-${id.slice(0, SUFFIX_LENGTH)}`;
  while (taken.has(slug)) slug += `-${id}`;
  return slug;
}

/** Gives each of a repo's errors a slug of its own. Returns the slugs by id. */
function awardSlugs(contestants: Contestant[]): Map<string, string> {
  const taken = new Set(contestants.map((contestant) => contestant.wantedSlug));
  const won = new Set<string>();
  const slugs = new Map<string, string>();
  for (const contestant of contestants.toSorted(compareSlugClaims)) {
    const slug = won.has(contestant.wantedSlug) ? fallbackSlug(contestant, taken) : contestant.wantedSlug;
    won.add(contestant.wantedSlug);
    taken.add(slug);
    slugs.set(contestant.id, slug);
  }
  return slugs;
}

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
