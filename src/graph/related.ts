// Reading an error's related errors: its stored lists, merged with the links that users made.
import { sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import type { LinkKind } from "../record/curation.js";
import { FULL_SCORE, REASON_BITS } from "./reasons.js";

interface Keyed {
  key: number;
  id: string;
}

export interface Relation<Source> {
  source: Source;
  targetKey: number;
  sameRepo: boolean;
  /** Out of FULL_SCORE. */
  score: number;
  /** The bits of REASON_BITS. */
  reasons: number;
  /** As read from the source. */
  link: LinkKind | null;
}

/** A stored list, or a user's link as a list of one. */
interface Row {
  source: number;
  sameRepo: boolean;
  targets: number[];
  scores: number[] | null;
  reasons: number[] | null;
  link: LinkKind | null;
  inverse: boolean | null;
}

const INVERSE_LINKS: Record<LinkKind, LinkKind> = {
  CAUSES: "CAUSED_BY",
  CAUSED_BY: "CAUSES",
  DUPLICATE_OF: "DUPLICATED_BY",
  DUPLICATED_BY: "DUPLICATE_OF",
  SEE_ALSO: "SEE_ALSO",
};

/** Links come first, by their target's id. */
function readRows(session: Session, sources: readonly Keyed[]): Promise<Row[]> {
  const ids = textArray(sources.map((source) => source.id));
  return session.preparedRows<Row>(sql`
    select source, same_repo as "sameRepo", targets, scores, reasons, link, inverse from (
      select error_key as source, same_repo, target_keys as targets, scores, reasons,
             null::link_kind as link, null::boolean as inverse, null as target_id
      from relations where error_key = any(${intArray(sources.map((source) => source.key))})
      union all
      select own.key, own.repo_key = other.repo_key, array[other.key], null, null, kind, inverse, other.id
      from (
        select from_id, to_id, kind, false from error_links where from_id = any(${ids})
        union all
        select to_id, from_id, kind, true from error_links where to_id = any(${ids})
      ) links(own_id, other_id, kind, inverse)
      join errors own on own.id = own_id
      join errors other on other.id = other_id
    ) lists order by target_id nulls last, same_repo desc`);
}

function toRelations<Source>(source: Source, rows: Row[]): Relation<Source>[] {
  const relations: Relation<Source>[] = [];
  for (const { sameRepo, targets, scores, reasons: reasonsAt, link: kind, inverse } of rows) {
    const link = kind && inverse ? INVERSE_LINKS[kind] : kind;
    targets.forEach((targetKey, index) => {
      const reasons = reasonsAt?.[index] ?? REASON_BITS.CURATED;
      const linked = link ? undefined : relations.find((relation) => relation.targetKey === targetKey);
      if (linked) linked.reasons |= reasons;
      else
        relations.push({ source, targetKey, sameRepo, score: scores?.[index] ?? FULL_SCORE, reasons, link });
    });
  }
  return relations.sort((a, b) => b.score - a.score);
}

/** For each source: users' links first, then the best scores. Of equals, those of its own repo lead. */
export async function relationsOf<Source extends Keyed>(
  session: Session,
  sources: readonly Source[],
): Promise<Relation<Source>[][]> {
  const rowsOf = new Map<number, Row[]>();
  for (const { key } of sources) rowsOf.set(key, []);
  for (const row of await readRows(session, sources)) rowsOf.get(row.source)?.push(row);
  return sources.map((source) => toRelations(source, rowsOf.get(source.key) ?? []));
}

/** A larger family is judged by so many of its errors. Ids are hashes, so the first by id are a fair sample. */
export const FAMILY_SAMPLE = 2_000;

export interface RelatedFamily {
  familyKey: number;
  score: number;
}

/** The other families that a family's edges lead to, each with its share of those that lead to any. */
export function relatedFamilies(session: Session, familyKey: number, top: number): Promise<RelatedFamily[]> {
  return session.rows(sql`
    with sample as (select key from (select key, id from errors where family_key = ${familyKey} offset 0) own order by id limit ${FAMILY_SAMPLE}),
    reached as (
      select (select family_key from errors where key = target) as family_key
      from relations, unnest(target_keys) as target where error_key = any(array(table sample)) offset 0
    )
    select key as "familyKey", count(*) / sum(count(*)) over ()::float8 as score
    from reached join families on families.key = family_key where key <> ${familyKey}
    group by key order by score desc, slug limit ${top}`);
}

export async function countRelations(session: Session): Promise<number> {
  const [row] = await session.preparedRows<{ count: number }>(
    sql`select coalesce(sum(edge_count), 0) as count from relation_counts`,
  );
  return row?.count ?? 0;
}

/** For each error, the titles that its saved page lists as related. */
export async function listedTitlesOf(session: Session, errorIds: readonly string[]): Promise<string[][]> {
  const pages = await session.rows<{ id: string; titles: string[] }>(
    sql`select error_id as id, related_titles as titles from saved_pages where error_id = any(${textArray(errorIds)})`,
  );
  const titles = new Map(pages.map((page) => [page.id, page.titles]));
  return errorIds.map((id) => titles.get(id) ?? []);
}
