// Which slugs lead to another family: by a user's merge, or else by an article's aliases.
import { eq, sql } from "drizzle-orm";
import { familiesBySlug } from "../catalog/hubs.js";
import { intArray, type Session, textArray } from "../db/session.js";
import { familyAliases } from "../db/tables/curation.js";
import { type Claim, settleClaims } from "../families/aliases.js";
import { starterArticles } from "../families/articles.js";
import type { FamilyMerge } from "../record/curation.js";
import { refileErrors } from "./family-membership.js";
import { familyKeys } from "./hub-keys.js";
import type { GraphWrite } from "./write-graph.js";

/** The slug of the family that a slug leads to: itself, unless it is an alias. */
export async function currentSlug(tx: Session, slug: string): Promise<string> {
  const [merged] = await tx.orm.select().from(familyAliases).where(eq(familyAliases.alias, slug));
  return merged?.slug ?? slug;
}

/** Makes each slug of `from`, and each alias of those, an alias of `into`, and moves their errors there. */
export async function redirectSlugs(write: GraphWrite, { from, into }: FamilyMerge): Promise<void> {
  const { tx } = write;
  const former = (await familiesBySlug(tx, [...from, into])).filter(({ slug }) => slug !== into);
  const aliases = textArray(new Set(from));

  await tx.rows(sql`delete from family_aliases where alias = ${into} and slug <> alias`);
  await tx.rows(sql`update family_aliases set slug = ${into} where slug = any(${aliases})`);
  await tx.rows(sql`
    insert into family_aliases (alias, slug) select unnest(${aliases}), ${into}
    on conflict (alias) do update set slug = excluded.slug, by_article = false`);

  await moveErrors(write, former, [into]);
  await applyArticleAliases(write);
}

/** Derives the articles' aliases afresh, so that they do not depend on the order of imports and merges. */
export async function applyArticleAliases(write: GraphWrite): Promise<void> {
  const { tx } = write;
  // The starter's come first, as they keep the slugs that users already know.
  const starters = textArray(starterArticles().map(({ slug }) => slug));
  const claims = await tx.rows<Claim>(sql`
    select alias, family_slug as slug from articles, unnest(aliases) as alias
    order by family_slug = any(${starters}) desc, family_slug`);
  if (claims.length === 0) return;

  const concerned = textArray(claims.flatMap(({ alias, slug }) => [alias, slug]));
  const stored = await tx.orm
    .select()
    .from(familyAliases)
    .where(sql`alias = any(${concerned}) or slug = any(${concerned})`);
  const mapOf = (byArticle: boolean): Map<string, string> =>
    new Map(stored.filter((row) => row.byArticle === byArticle).map(({ alias, slug }) => [alias, slug]));
  const [before, after] = [mapOf(true), settleClaims(claims, mapOf(false))];
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (alias) => before.get(alias) !== after.get(alias),
  );
  if (changed.length === 0) return;

  const former = await familiesBySlug(tx, changed);
  await tx.rows(sql`delete from family_aliases where by_article`);
  await tx.rows(sql`
    insert into family_aliases (alias, slug, by_article)
    select *, true from unnest(${textArray(after.keys())}, ${textArray(after.values())})`);
  await moveErrors(write, former, changed);
}

/** Files the errors of the `former` families again, now that `slugs` lead elsewhere. */
async function moveErrors(write: GraphWrite, former: { key: number }[], slugs: string[]): Promise<void> {
  const formerKeys = former.map(({ key }) => key);
  const keyOf = await familyKeys(write.tx, slugs);
  for (const key of [...formerKeys, ...slugs.map(keyOf)]) write.touchedFamilies.add(key);
  await refileErrors(write, sql`family_key = any(${intArray(formerKeys)})`);
}
