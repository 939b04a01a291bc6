// From the names of repos, tags and families to their keys, making the rows that are missing.
import { type SQL, sql } from "drizzle-orm";
import { type Session, textArray } from "../db/session.js";
import { foldRepoName } from "../record/names.js";

export type KeyOf = (name: string) => number;

async function findOrCreate(
  tx: Session,
  names: Iterable<string>,
  find: (names: SQL) => SQL,
  create: (missing: string[]) => SQL,
): Promise<KeyOf> {
  const wanted = [...new Set(names)];
  const keys = new Map<string, number>();
  const collect = async (query: SQL): Promise<void> => {
    for (const { name, key } of await tx.rows<{ name: string; key: number }>(query)) keys.set(name, key);
  };

  if (wanted.length > 0) await collect(find(textArray(wanted)));
  const missing = wanted.filter((name) => !keys.has(name));
  if (missing.length > 0) await collect(create(missing));

  return (name) => {
    const key = keys.get(name);
    if (key === undefined) throw new Error(`No key was looked up for ${name}.`);
    return key;
  };
}

export async function repoKeys(tx: Session, names: string[]): Promise<KeyOf> {
  const firstSpelling = new Map(names.toReversed().map((name) => [foldRepoName(name), name]));
  const keyOf = await findOrCreate(
    tx,
    firstSpelling.keys(),
    (folded) => sql`select folded_name as name, key from repos where folded_name = any(${folded})`,
    (missing) => sql`
      insert into repos (folded_name, name)
      select * from unnest(${textArray(missing)}, ${textArray(missing.map((name) => firstSpelling.get(name) ?? name))})
      returning folded_name as name, key`,
  );
  return (name) => keyOf(foldRepoName(name));
}

export function tagKeys(tx: Session, names: Iterable<string>): Promise<KeyOf> {
  return findOrCreate(
    tx,
    names,
    (wanted) => sql`select name, key from tags where name = any(${wanted})`,
    (missing) => sql`insert into tags (name) select unnest(${textArray(missing)}) returning name, key`,
  );
}

/** A slug that was merged gives the key of the family that it was merged into. */
export async function familyKeys(tx: Session, slugs: Iterable<string>): Promise<KeyOf> {
  const named = [...new Set(slugs)];
  const aliases = await tx.rows<{ alias: string; slug: string }>(
    sql`select alias, slug from family_aliases where alias = any(${textArray(named)})`,
  );
  const mergedInto = new Map(aliases.map(({ alias, slug }) => [alias, slug]));
  const current = (slug: string): string => mergedInto.get(slug) ?? slug;
  const keyOf = await findOrCreate(
    tx,
    named.map(current),
    (wanted) => sql`select slug as name, key from families where slug = any(${wanted})`,
    (missing) =>
      sql`insert into families (slug) select unnest(${textArray(missing)}) returning slug as name, key`,
  );
  return (slug) => keyOf(current(slug));
}
