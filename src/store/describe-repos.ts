import { eq, sql } from "drizzle-orm";
import { intArray } from "../db/session.js";
import { repos } from "../db/tables/hubs.js";
import { dominantLanguage } from "../record/language.js";
import type { GraphWrite } from "./graph-write.js";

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
