// Which family an error is in. The one rule, for new errors and for those whose circumstances changed.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { requeueRelating } from "../graph/relate/pending.js";
import type { ErrorRecord } from "../record/error-record.js";
import { familyKeys } from "./hub-keys.js";
import type { GraphWrite } from "./write-graph.js";

const REFILE_BATCH_SIZE = 10_000;

type Member = Pick<ErrorRecord, "id" | "backgroundTag" | "errorCode" | "errorClass">;

function clusterKeyOf({ errorCode, errorClass }: Member): string | null {
  if (errorCode !== null) return `code:${errorCode}`;
  return errorClass === null ? null : `class:${errorClass}`;
}

/** A user's override, else the family that the record names, else an article on its code or class. */
export async function familiesOf(tx: Session, members: Member[]): Promise<(number | null)[]> {
  const rules = await tx.rows<{ subject: string; slug: string }>(sql`
    select error_id as subject, family_slug as slug from family_overrides
    where error_id = any(${textArray(members.map((member) => member.id))})
    union all
    select cluster_key, family_slug from articles
    where cluster_key = any(${textArray(new Set(members.map(clusterKeyOf)))})`);
  const ruled = new Map<string | null, string>(rules.map(({ subject, slug }) => [subject, slug]));

  const slugs = members.map(
    (member) => ruled.get(member.id) ?? member.backgroundTag ?? ruled.get(clusterKeyOf(member)) ?? null,
  );
  const keyOf = await familyKeys(
    tx,
    slugs.filter((slug) => slug !== null),
  );
  return slugs.map((slug) => (slug === null ? null : keyOf(slug)));
}

type StoredMember = Member & { key: number; repoKey: number; familyKey: number | null };

/** Puts the errors that a condition on `errors` selects into the families that they now belong to. */
export async function refileErrors(write: GraphWrite, condition: SQL): Promise<void> {
  const { tx } = write;
  const keys = (await tx.rows<{ key: number }>(sql`select key from errors where ${condition}`)).map(
    ({ key }) => key,
  );

  for (let start = 0; start < keys.length; start += REFILE_BATCH_SIZE) {
    const members = await tx.rows<StoredMember>(sql`
      select key, id, repo_key as "repoKey", family_key as "familyKey", background_tag as "backgroundTag",
             error_code as "errorCode", error_class as "errorClass"
      from errors join error_details on error_key = key
      where key = any(${intArray(keys.slice(start, start + REFILE_BATCH_SIZE))})`);
    const families = await familiesOf(tx, members);
    const moves = members
      .map((member, index) => ({ ...member, to: families[index] ?? null }))
      .filter(({ familyKey, to }) => familyKey !== to);
    if (moves.length === 0) continue;

    await tx.rows(sql`
      update errors set family_key = moved.family_key
      from unnest(${intArray(moves.map((move) => move.key))}, ${intArray(moves.map((move) => move.to))})
        as moved(key, family_key)
      where errors.key = moved.key`);
    await requeueRelating(tx, moves);
    for (const { repoKey, familyKey } of moves) {
      write.touchedRepos.add(repoKey);
      if (familyKey !== null) write.touchedFamilies.add(familyKey);
    }
  }
}
