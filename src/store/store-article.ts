import { isDeepStrictEqual } from "node:util";
import { eq, type SQL, sql } from "drizzle-orm";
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

function inCluster({ kind, value }: Cluster): SQL {
  if (kind === "tag") return sql`false`;
  return kind === "code" ? sql`error_code = ${value}` : sql`error_class = ${value}`;
}

/** Returns whether the article was new or changed. */
export async function storeArticle(write: GraphWrite, article: Article, origin: Origin): Promise<boolean> {
  const { aliases, ...text } = article;
  const isNewer = await storeText(write, text, origin);
  const hasNewAliases = await addAliases(write, clusterOf(text).familySlug, aliases);
  if (hasNewAliases) await applyArticleAliases(write);
  return isNewer || hasNewAliases;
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
      and (${isScan}::boolean or exists (select from repos where entry_origin = 'starter'))`);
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
  };

  const [stored] = await tx.orm.select().from(articles).where(eq(articles.familySlug, row.familySlug));
  if (stored) {
    const wins = supersedes(
      { origin, changedAt: article.generatedAt },
      { origin: stored.origin, changedAt: stored.article.generatedAt },
    );
    if (!wins || isDeepStrictEqual({ ...stored, ...row }, stored)) return false;
  }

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
