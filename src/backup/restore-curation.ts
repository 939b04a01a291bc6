// Curation from a backup. It only adds: where the graph's users have decided otherwise, theirs stands.
import { sql } from "drizzle-orm";
import { currentSlug, redirectSlugs } from "../curation/families.js";
import { textArray } from "../db/session.js";
import { familyOverrides, notes } from "../db/tables/curation.js";
import type { FamilyMerge, FamilyOverride, Link, Note } from "../record/curation.js";
import { refileErrors } from "../store/family-membership.js";
import type { GraphWrite } from "../store/graph-write.js";

export async function restoreMerge(write: GraphWrite, merge: FamilyMerge): Promise<void> {
  const into = await currentSlug(write.tx, merge.into);
  const unmerged = await write.tx.rows<{ slug: string }>(sql`
    select wanted.slug from unnest(${textArray(merge.from)}) as wanted(slug)
    where wanted.slug <> ${into} and not exists (select from family_aliases where alias = wanted.slug)`);
  if (unmerged.length > 0) await redirectSlugs(write, { from: unmerged.map(({ slug }) => slug), into });
}

export async function restoreOverrides(write: GraphWrite, overrides: FamilyOverride[]): Promise<void> {
  if (overrides.length === 0) return;
  const added = await write.tx.orm
    .insert(familyOverrides)
    .values(overrides)
    .onConflictDoNothing()
    .returning();
  await refileErrors(write, sql`id = any(${textArray(added.map(({ errorId }) => errorId))})`);
}

export async function restoreNotes(write: GraphWrite, restored: Note[]): Promise<void> {
  if (restored.length === 0) return;
  const added = await write.tx.orm
    .insert(notes)
    .values(restored)
    .onConflictDoNothing()
    .returning({ id: notes.id });
  write.changed ||= added.length > 0;
}

export async function restoreLinks(write: GraphWrite, links: Link[]): Promise<void> {
  if (links.length === 0) return;
  const added = await write.tx.rows(sql`
    insert into error_links (from_id, to_id, kind)
    select from_id, to_id, kind::link_kind from unnest(
      ${textArray(links.map(({ fromId }) => fromId))},
      ${textArray(links.map(({ toId }) => toId))},
      ${textArray(links.map(({ kind }) => kind))}
    ) as restored(from_id, to_id, kind)
    where not exists (select from error_links where from_id = restored.to_id and to_id = restored.from_id)
    on conflict do nothing
    returning from_id`);
  write.changed ||= added.length > 0;
}
