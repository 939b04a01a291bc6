// For a name that matches nothing: the names in the graph that it may have meant.
import { type SQL, sql } from "drizzle-orm";
import { type Session, textArray } from "../db/session.js";
import { toStorableText } from "../record/text.js";
import { containsInAnyCase } from "./like.js";

const SUGGESTIONS = 3;

const NAMES = {
  repo: sql`select name from repos`,
  language: sql`select distinct language from repos`,
  family: sql`select slug from families`,
  tag: sql`select name from tags`,
  service: sql`select name from services`,
  package: sql`select purl from packages`,
} satisfies Record<string, SQL>;

export type NameKind = keyof typeof NAMES;

/** Those of the lower-case names that some repo is written in. */
export function languagesNamed(session: Session, names: readonly string[]): Promise<{ name: string }[]> {
  return session.rows(sql`
    select distinct lower(language collate "C") as name from repos
    where lower(language collate "C") = any(${textArray(names.map(toStorableText))})`);
}

/** Those of the folded patterns, each `owner/*`, that select some repo. */
export function ownersNamed(session: Session, patterns: readonly string[]): Promise<{ name: string }[]> {
  const pattern = sql`split_part(folded_name, '/', 1) || '/*'`;
  return session.rows(
    sql`select distinct ${pattern} as name from repos where ${pattern} = any(${textArray(patterns)})`,
  );
}

/** The shortest names that hold its last part: `axios/axios` for `axios` or `axio/*`, and `pkg:npm/zod` for `zod@3`. */
export async function namesLike(session: Session, kind: NameKind, given: string): Promise<string[]> {
  const part = given
    .replace(/(?<=\w)@.*|\/\*$/, "")
    .split("/")
    .at(-1)
    ?.trim();
  if (!part) return [];
  const rows = await session.rows<{ name: string }>(sql`
    select name from (${NAMES[kind]}) known(name) where ${containsInAnyCase(sql`name`, part)}
    order by length(name), name collate "C" limit ${SUGGESTIONS}`);
  return rows.map(({ name }) => name);
}
