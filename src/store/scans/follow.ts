// When one error takes the place of another, what users attached follows, and the old address leads on.
import { sql } from "drizzle-orm";
import { textArray } from "../../db/session.js";
import type { Redirect } from "../../record/scan.js";
import { moveCounts } from "../../sightings/counts.js";
import { showAnew } from "../error-rows.js";
import { refileErrors } from "../family-membership.js";
import type { GraphWrite } from "../write-graph.js";

/** `successors` gives the new id for each old one. Where both have a family, a link or an edit, the new one's stays. */
export async function moveCuration(write: GraphWrite, successors: Map<string, string>): Promise<void> {
  if (successors.size === 0) return;
  const { tx } = write;
  const oldIds = textArray(successors.keys());
  const moves = sql`unnest(${oldIds}, ${textArray(successors.values())}) as moves(old_id, new_id)`;

  await tx.rows(sql`update notes set error_id = new_id from ${moves} where error_id = old_id`);
  await tx.rows(sql`update redirects set error_id = new_id from ${moves} where error_id = old_id`);
  await tx.rows(sql`
    with taken as (delete from error_links where from_id = any(${oldIds}) or to_id = any(${oldIds}) returning *),
    moved as (
      select coalesce((select new_id from ${moves} where old_id = from_id), from_id) as from_id,
             coalesce((select new_id from ${moves} where old_id = to_id), to_id) as to_id, kind
      from taken
    )
    insert into error_links (from_id, to_id, kind)
    select distinct on (least(from_id, to_id), greatest(from_id, to_id)) * from moved
    where from_id <> to_id and not exists (select from error_links where from_id = moved.to_id and to_id = moved.from_id)
    on conflict do nothing`);
  await moveCounts(tx, successors);
  const overridden = await tx.rows<{ id: string }>(sql`
    with taken as (delete from family_overrides using ${moves} where error_id = old_id returning new_id, family_slug)
    insert into family_overrides (error_id, family_slug) select * from taken on conflict do nothing
    returning error_id as id`);
  await refileErrors(write, sql`id = any(${textArray(overridden.map(({ id }) => id))})`);
  const edited = await tx.rows<{ id: string }>(sql`
    with taken as (delete from error_edits using ${moves} where error_id = old_id returning *)
    insert into error_edits (error_id, field, value, author, by_agent, edited_at)
    select new_id, field, value, author, by_agent, edited_at from taken order by edited_at desc on conflict do nothing
    returning error_id as id`);
  const explained = await tx.rows<{ id: string }>(sql`
    with taken as (delete from explanations using ${moves} where error_id = old_id returning *)
    insert into explanations (error_id, model, written_at, code_hash, prose)
    select new_id, model, written_at, code_hash, prose from taken order by written_at desc on conflict do nothing
    returning error_id as id`);
  await showAnew(
    write,
    [...edited, ...explained].map(({ id }) => id),
  );
}

/** `replace` is false for a backup, which only adds. */
export async function storeRedirects(
  write: GraphWrite,
  redirects: Redirect[],
  replace: boolean,
): Promise<void> {
  if (redirects.length === 0) return;
  const stored = await write.tx.rows(sql`
    insert into redirects (address, error_id)
    select * from unnest(
      ${textArray(redirects.map(({ address }) => address))}, ${textArray(redirects.map(({ errorId }) => errorId))})
    on conflict (address) do update set error_id = excluded.error_id where ${sql.raw(String(replace))}
    returning address`);
  write.changed ||= stored.length > 0;
}
