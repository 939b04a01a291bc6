import { isDeepStrictEqual } from "node:util";
import { eq, type SQL, sql } from "drizzle-orm";
import { articles } from "../db/tables/hubs.js";
import { type Article, type Cluster, clusterOf } from "../record/article.js";
import type { Origin } from "../record/error-record.js";
import { supersedes } from "../record/precedence.js";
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
    if (!wins || isDeepStrictEqual(row, stored)) return false;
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
