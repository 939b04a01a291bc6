import { isDeepStrictEqual } from "node:util";
import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import { textArray } from "../db/session.js";
import { articles } from "../db/tables/hubs.js";
import { starterArticles } from "../families/articles.js";
import { type Article, type ArticleText, type Cluster, clusterOf } from "../record/article.js";
import type { Origin } from "../record/error-record.js";
import { supersedes } from "../record/precedence.js";
import { applyArticleAliases } from "./family-aliases.js";
import { refileErrors } from "./family-membership.js";
import { familyKeys } from "./hub-keys.js";
import { adoptPages } from "./store-page.js";
import type { GraphWrite } from "./write-graph.js";

const SEEDED = sql`select from repos where entry_origin = 'starter' limit 1`;

function inCluster({ kind, value }: Cluster): SQL {
  if (kind === "tag") return sql`false`;
  return kind === "code" ? sql`error_code = ${value}` : sql`error_class = ${value}`;
}

type StoredArticle = typeof articles.$inferSelect;

function outranks(article: ArticleText, origin: Origin, stored: StoredArticle): boolean {
  return supersedes(
    { origin, changedAt: article.generatedAt },
    { origin: stored.origin, changedAt: stored.article.generatedAt },
  );
}

/** Takes an article from the family that it has left, and gives the aliases that go with it. */
async function withdraw(write: GraphWrite, stored: StoredArticle): Promise<string[]> {
  const { tx } = write;
  const described = await tx.rows<{ key: number }>(
    sql`update families set article_slug = null where article_slug = ${stored.familySlug} returning key`,
  );
  for (const { key } of described) write.touchedFamilies.add(key);
  await tx.orm.delete(articles).where(eq(articles.familySlug, stored.familySlug));
  await refileErrors(write, inCluster(clusterOf(stored)));

  // If it had replaced a starter article, that one returns, with its own aliases.
  const starter = starterArticles().find(({ slug }) => slug === stored.familySlug);
  if (!starter || (await tx.rows(SEEDED)).length === 0) return stored.aliases;
  await storeArticle(write, starter, "starter");
  return stored.aliases.filter((alias) => !starter.aliases.includes(alias));
}

/** Returns whether the article was new or changed. One with another `clusterKey` than before moves. */
export async function storeArticle(write: GraphWrite, article: Article, origin: Origin): Promise<boolean> {
  const { aliases, ...text } = article;
  const { familySlug } = clusterOf(text);
  const elsewhere = await write.tx.orm
    .select()
    .from(articles)
    .where(
      and(eq(articles.ownSlug, text.slug), eq(articles.origin, origin), ne(articles.familySlug, familySlug)),
    );
  if (!elsewhere.every((stored) => outranks(text, origin, stored))) return false;

  const inherited: string[] = [];
  for (const stored of elsewhere) inherited.push(...(await withdraw(write, stored)));
  const isNewer = await storeText(write, text, origin);
  const hasNewAliases = await addAliases(write, familySlug, [...aliases, ...inherited]);
  const hasMoved = elsewhere.length > 0;
  if (hasNewAliases || hasMoved) await applyArticleAliases(write);
  return isNewer || hasNewAliases || hasMoved;
}

/**
 * Stores the starter articles whose aliases these slugs are, so that arriving errors join the starter's
 * family. A database that an earlier release seeded has the articles without their aliases. One that was
 * never seeded gets them only for a scan, so that what it imports keeps its publisher's slugs.
 */
export async function storeArticlesAliasing(
  write: GraphWrite,
  slugs: (string | null)[],
  { isScan }: { isScan: boolean },
): Promise<void> {
  const named = new Set(slugs.filter((slug) => slug !== null));
  if (named.size === 0) return;
  const claimed = starterArticles().flatMap(({ aliases }) => aliases.filter((alias) => named.has(alias)));
  if (claimed.length === 0) return;
  const waiting = await write.tx.rows<{ alias: string }>(sql`
    select alias from unnest(${textArray(claimed)}) as claimed(alias)
    where not exists (select from family_aliases where alias = claimed.alias)
      and (${isScan}::boolean or exists (${SEEDED}))`);
  for (const article of starterArticles()) {
    if (waiting.some(({ alias }) => article.aliases.includes(alias)))
      await storeArticle(write, article, "starter");
  }
}

/** Aliases add up over an article's versions, even those that lose: each is an address that must go on working. */
async function addAliases(write: GraphWrite, familySlug: string, named: string[]): Promise<boolean> {
  if (named.length === 0) return false;
  const itsRow = eq(articles.familySlug, familySlug);
  const [stored] = await write.tx.orm.select({ aliases: articles.aliases }).from(articles).where(itsRow);
  const aliases = [...new Set([...(stored?.aliases ?? []), ...named])].sort();
  if (aliases.length === stored?.aliases.length) return false;
  await write.tx.orm.update(articles).set({ aliases }).where(itsRow);
  write.changed = true;
  return true;
}

async function storeText(write: GraphWrite, article: ArticleText, origin: Origin): Promise<boolean> {
  const { tx } = write;
  const cluster = clusterOf(article);
  const row = {
    familySlug: cluster.familySlug,
    clusterKey: article.clusterKey,
    title: article.title,
    repoCount: article.repoCount,
    origin,
    article,
    ownSlug: article.slug,
  };

  const [stored] = await tx.orm.select().from(articles).where(eq(articles.familySlug, row.familySlug));
  if (stored && (!outranks(article, origin, stored) || isDeepStrictEqual({ ...stored, ...row }, stored)))
    return false;

  await tx.orm.insert(articles).values(row).onConflictDoUpdate({ target: articles.familySlug, set: row });
  write.touchedFamilies.add((await familyKeys(tx, [row.familySlug]))(row.familySlug));
  if (stored?.clusterKey !== row.clusterKey) {
    await refileErrors(
      write,
      sql`${inCluster(cluster)} or ${inCluster(stored ? clusterOf(stored) : cluster)}`,
    );
  }
  await adoptPages(write, row.title);
  return true;
}
