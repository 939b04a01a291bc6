// The steps that lead away from hubs. A hub may hold a third of all errors, so each read has a bound.
import { type SQL, sql } from "drizzle-orm";
import { intArray } from "../../db/session.js";
import { byId, type ErrorNode, type HubNode, keysOfKind, loadErrors, type Walk } from "./walk.js";

/** How many hubs share out the room that is left, in one statement. */
const HUBS_AT_ONCE = 8;
/** Up to this size, reading a hub whole is the quickest way to any part of it. */
const SMALL_HUB = 500;

/** A condition on `errors`. */
export function inHub({ kind, key }: HubNode): SQL {
  if (kind === "TAG") return sql`tag_keys @> ${intArray([key])}`;
  return kind === "REPO" ? sql`repo_key = ${key}` : sql`family_key = ${key}`;
}

/** Each form reads an index in the order that it wants, and so stops early. */
function firstMembers(hub: HubNode, count: number, except: number[]): SQL {
  const isNew = sql`key <> all(${intArray(except)})`;
  const first = (condition: SQL): SQL =>
    sql`select key from errors where ${condition} and ${isNew} order by repo_name, slug limit ${count}`;

  if (hub.size <= SMALL_HUB) {
    return sql`
      select key from (select key, id from errors where ${inHub(hub)} offset 0) members
      where ${isNew} order by id limit ${count}`;
  }
  if (hub.kind === "FAMILY") return first(inHub(hub));
  if (hub.kind === "REPO")
    return first(sql`repo_name = (select folded_name from repos where key = ${hub.key})`);
  // The index on tags has no order, so this goes repo by repo, from where the tag is thickest.
  return sql`
    select members.key from (
      select folded_name from repo_tags join repos on repos.key = repo_key where tag_key = ${hub.key}
      order by repo_tags.error_count::float / repos.error_count desc, folded_name
    ) holders, lateral (${first(sql`repo_name = folded_name and array_position(tag_keys, ${hub.key}) > 0`)}) members
    limit ${count}`;
}

async function readMembers(
  walk: Walk,
  hubs: HubNode[],
  count: number,
  except: number[],
): Promise<number[][]> {
  const lists = hubs.map(
    (hub, place) => sql`select ${place}::int as place, array(${firstMembers(hub, count, except)}) as keys`,
  );
  const rows = await walk.tx.rows<{ keys: number[] }>(
    sql`${sql.join(lists, sql` union all `)} order by place`,
  );
  return rows.map((row) => row.keys);
}

/**
 * Up to `count` members of these hubs, other than the errors in `known`. Fewer means that there are no
 * more. The smallest hubs come first, and several large ones each get a share.
 */
export async function membersOf(
  walk: Walk,
  hubs: HubNode[],
  count: number,
  known: number[],
): Promise<ErrorNode[]> {
  const open = hubs.filter((hub) => hub.size > 0).sort((a, b) => a.size - b.size || byId(a, b));
  const found = new Set<number>();
  while (open.length > 0 && found.size < count) {
    const batch = open.splice(0, HUBS_AT_ONCE);
    const share = Math.ceil((count - found.size) / batch.length);
    const lists = await readMembers(walk, batch, share, [...known, ...found]);
    for (let place = 0; place < share; place++) {
      for (const key of lists.map((keys) => keys[place])) if (key !== undefined) found.add(key);
    }
    open.unshift(...batch.filter((_, index) => lists[index]?.length === share));
  }
  return loadErrors(walk, [...found].slice(0, count));
}

/** One error for each pair of a repo and a family in which one of these hubs takes part; `count` at most. */
export async function connectorsOf(walk: Walk, hubs: HubNode[], count: number): Promise<ErrorNode[]> {
  const rows = await walk.tx.rows<{ key: number }>(sql`
    select (select key from errors where family_key = pairs.family_key and repo_name = folded_name
            order by slug limit 1) as key
    from (
      select family_key, folded_name
      from repo_families join repos on repos.key = repo_key join families on families.key = family_key
      where repo_key = any(${intArray(keysOfKind(hubs, "REPO"))})
         or family_key = any(${intArray(keysOfKind(hubs, "FAMILY"))})
      order by repos.error_count + families.error_count, folded_name, slug limit ${count}
    ) pairs`);
  return loadErrors(
    walk,
    rows.map((row) => row.key),
  );
}
