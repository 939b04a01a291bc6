// Looking repos, tags and families up.
import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { intArray, type Session, selectList, textArray } from "../db/session.js";
import { articles, families, repos, tags } from "../db/tables/hubs.js";
import { counterpartOf } from "../families/articles.js";
import { FAMILY_SLUGS } from "../families/classify.js";
import type { ArticleText } from "../record/article.js";
import type { Origin } from "../record/error-record.js";

const { entry: _entry, entryOrigin: _entryOrigin, ...repoColumns } = getTableColumns(repos);

export type RepoRow = Pick<typeof repos.$inferSelect, keyof typeof repoColumns>;
export type TagRow = typeof tags.$inferSelect;
export type FamilyRow = typeof families.$inferSelect;

export const REPO_COLUMNS: SQL = selectList(repoColumns);
export const TAG_COLUMNS: SQL = selectList(getTableColumns(tags));
export const FAMILY_COLUMNS: SQL = selectList(getTableColumns(families));

export function reposByKey(session: Session, keys: readonly number[]): Promise<RepoRow[]> {
  return session.rows(sql`select ${REPO_COLUMNS} from repos where key = any(${intArray(keys)})`);
}

export function reposByName(session: Session, foldedNames: readonly string[]): Promise<RepoRow[]> {
  return session.rows(
    sql`select ${REPO_COLUMNS} from repos where folded_name = any(${textArray(foldedNames)})`,
  );
}

export function tagsByKey(session: Session, keys: readonly number[]): Promise<TagRow[]> {
  return session.rows(sql`select ${TAG_COLUMNS} from tags where key = any(${intArray(keys)})`);
}

export function tagsByName(session: Session, names: readonly string[]): Promise<TagRow[]> {
  return session.rows(sql`select ${TAG_COLUMNS} from tags where name = any(${textArray(names)})`);
}

export function familiesByKey(session: Session, keys: readonly number[]): Promise<FamilyRow[]> {
  return session.rows(sql`select ${FAMILY_COLUMNS} from families where key = any(${intArray(keys)})`);
}

/** For writers: only merges and stored aliases are followed. */
export function familiesBySlug(
  session: Session,
  slugs: readonly string[],
): Promise<(FamilyRow & { foundAs: string })[]> {
  return session.rows(sql`
    select ${FAMILY_COLUMNS}, wanted.slug as "foundAs" from unnest(${textArray(slugs)}) as wanted(slug)
    left join family_aliases on family_aliases.alias = wanted.slug
    join families on families.slug = coalesce(family_aliases.slug, wanted.slug)`);
}

/**
 * For readers: joins the rows of `wanted(slug)` to `families`. A slug that leads nowhere finds its
 * counterpart's family, as a graph may hold either without the starter's article that joins them.
 */
export function familiesNamed(slugs: readonly string[]): SQL {
  const counterparts = slugs.map((slug) => counterpartOf(slug) ?? slug);
  return sql`unnest(${textArray(slugs)}, ${textArray(counterparts)}) as wanted(slug, counterpart)
    join families on families.slug = coalesce(
      (select slug from family_aliases where alias = wanted.slug),
      (select slug from families as own where own.slug = wanted.slug),
      (select slug from family_aliases where alias = wanted.counterpart),
      wanted.counterpart)`;
}

/** The key of a family that has a bundled article, but no row yet. No error has it. */
export const UNSTORED_KEY = 0;

/** A publisher serves an article under the article's own slug, which need not be its family's. */
function familiesByArticleSlug(
  session: Session,
  slugs: string[],
): Promise<(FamilyRow & { foundAs: string })[]> {
  return session.rows(sql`
    select distinct on (own_slug) ${FAMILY_COLUMNS}, own_slug as "foundAs"
    from (select own_slug, family_slug, origin from articles where own_slug = any(${textArray(slugs)})) named
    join families on families.slug = coalesce((select slug from family_aliases where alias = family_slug), family_slug)
    order by own_slug, origin desc, family_slug`);
}

/** By its slug, else by its article's. A family that errgraph can suggest is found, empty, even if it has no row. */
export async function storedOrBundledFamilies(
  session: Session,
  slugs: readonly string[],
): Promise<(FamilyRow & { foundAs: string })[]> {
  const stored = await session.rows<FamilyRow & { foundAs: string }>(
    sql`select ${FAMILY_COLUMNS}, wanted.slug as "foundAs" from ${familiesNamed(slugs)}`,
  );
  const missing = (): string[] => slugs.filter((slug) => !stored.some(({ foundAs }) => foundAs === slug));
  if (missing().length > 0) stored.push(...(await familiesByArticleSlug(session, missing())));
  const unstored = missing().filter((slug) => FAMILY_SLUGS.includes(slug));
  const empty = {
    key: UNSTORED_KEY,
    articleSlug: null,
    title: null,
    reportedRepoCount: null,
    errorCount: 0,
    repoCount: 0,
  };
  return [...stored, ...unstored.map((slug) => ({ ...empty, slug, foundAs: slug }))];
}

export function articlesBySlug(
  session: Session,
  slugs: readonly string[],
): Promise<{ slug: string; origin: Origin; article: ArticleText }[]> {
  return session.orm
    .select({ slug: articles.familySlug, origin: articles.origin, article: articles.article })
    .from(articles)
    .where(sql`${articles.familySlug} = any(${textArray(slugs)})`);
}

export function aliasesBySlug(
  session: Session,
  slugs: readonly string[],
): Promise<{ slug: string; merged: string[] | null; byArticle: string[] | null }[]> {
  return session.rows(sql`
    select slug, array_agg(alias order by alias) filter (where not by_article) as merged,
           array_agg(alias order by alias) filter (where by_article) as "byArticle"
    from family_aliases where slug = any(${textArray(slugs)}) and alias <> slug group by slug`);
}
