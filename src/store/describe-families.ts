import { eq, sql } from "drizzle-orm";
import { intArray } from "../db/session.js";
import { families } from "../db/tables/hubs.js";
import { provisionalFamilySlug } from "../record/names.js";
import type { GraphWrite } from "./graph-write.js";

interface Description {
  articleSlug: string | null;
  title: string | null;
  reportedRepoCount: number | null;
}

interface Sources extends Description {
  key: number;
  slug: string;
  bestArticleSlug: string | null;
  articleTitle: string | null;
  articleRepoCount: number | null;
  pageTitle: string | null;
  pageRepoCount: number | null;
}

function describe(sources: Sources): Description {
  const { slug, pageTitle } = sources;
  const isNamedByPage = pageTitle !== null && provisionalFamilySlug(pageTitle) === slug;
  return {
    articleSlug: sources.bestArticleSlug,
    title: sources.articleTitle ?? (isNamedByPage ? pageTitle : null),
    reportedRepoCount: sources.articleRepoCount ?? sources.pageRepoCount,
  };
}

/** Remakes each touched family's title from its article or pages, and drops those that nothing keeps. */
export async function describeFamilies({ tx, touchedFamilies }: GraphWrite): Promise<void> {
  if (touchedFamilies.size === 0) return;
  const keys = intArray(touchedFamilies);
  const touched = await tx.rows<Sources>(sql`
    with pages as (
      select distinct on (family_key) family_key, family_title, family_repo_count
      from saved_pages, lateral (select family_key from errors where id = error_id limit 1) error
      where family_title is not null
      order by family_key, analyzed_at desc nulls last, error_id
    )
    select key, slug, article_slug as "articleSlug", families.title, reported_repo_count as "reportedRepoCount",
           best.family_slug as "bestArticleSlug", best.title as "articleTitle", best.repo_count as "articleRepoCount",
           pages.family_title as "pageTitle", pages.family_repo_count as "pageRepoCount"
    from families
    left join pages on pages.family_key = families.key
    left join lateral (
      select family_slug, title, repo_count from articles
      where family_slug = any(families.slug || array(select alias from family_aliases where slug = families.slug))
      order by origin desc, family_slug = families.slug desc, family_slug
      limit 1
    ) best on true
    where key = any(${keys})`);

  for (const family of touched) {
    const description = describe(family);
    const isSame = Object.entries(description).every(
      ([field, value]) => family[field as keyof Description] === value,
    );
    if (!isSame) await tx.orm.update(families).set(description).where(eq(families.key, family.key));
  }

  await tx.rows(sql`
    delete from families
    where key = any(${keys}) and error_count = 0 and (
      slug in (select alias from family_aliases)
      or article_slug is null and slug not in (select slug from family_aliases)
    )`);
}
