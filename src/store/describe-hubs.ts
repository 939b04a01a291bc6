// Remakes what is shown of the repos and families that a write touched.
import { eq, sql } from "drizzle-orm";
import { intArray } from "../db/session.js";
import { families, repos } from "../db/tables/hubs.js";
import { dominantLanguage } from "../record/language.js";
import { provisionalFamilySlug } from "../record/names.js";
import type { GraphWrite } from "./write-graph.js";

/** Remakes what is shown of each touched repo, from its entry and else from its errors. */
export async function describeRepos({ tx, touchedRepos }: GraphWrite): Promise<void> {
  const touched = await tx.orm
    .select({
      key: repos.key,
      entry: repos.entry,
      extensions: sql<[string, number][] | null>`(
        select json_agg(json_build_array(extension, count)) from (
          select split_part(coalesce(file_path, ''), '.', -1) as extension, count(*)
          from errors where repo_key = repos.key group by 1
        ) counted)`,
      newest: sql<{ sha: string | null; at: string | null } | null>`(
        select json_build_object('sha', analyzed_sha, 'at', newest.analyzed_at) from (
          select key, analyzed_at from errors where repo_key = repos.key
          order by analyzed_at desc nulls last, id limit 1
        ) newest join error_details on error_key = newest.key)`,
    })
    .from(repos)
    .where(sql`key = any(${intArray(touchedRepos)})`);

  for (const { key, entry, extensions, newest } of touched) {
    if (!entry && !extensions) {
      await tx.orm.delete(repos).where(eq(repos.key, key));
      continue;
    }
    await tx.orm
      .update(repos)
      .set({
        description: entry?.description ?? null,
        stars: entry?.stars ?? null,
        language: entry?.language ?? dominantLanguage(extensions ?? []),
        analyzedSha: entry?.analyzedSha ?? newest?.sha ?? null,
        analyzedAt: entry?.analyzedAt ?? newest?.at ?? null,
        errorCount: (extensions ?? []).reduce((sum, [, count]) => sum + count, 0),
      })
      .where(eq(repos.key, key));
  }
}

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
      slug in (select alias from family_aliases where alias <> slug)
      or article_slug is null and slug not in (select slug from family_aliases where alias <> slug)
    )`);
}
