// The one compiler from ErrorFilter to SQL. Lists, counts, facets, search and statistics all use it,
// so they cannot disagree.
import { type SQL, sql } from "drizzle-orm";
import { type Session, textArray } from "../db/session.js";
import { toTagName } from "../record/names.js";
import { toStorableText } from "../record/text.js";
import { activeFields, type ErrorFilter, FILTER_FIELDS, type HubKeys, withNested } from "./filter-input.js";
import { familiesNamed } from "./hubs.js";
import { NO_REACH, type Reach, reachOfPackages, reachOfServices } from "./reach.js";

async function resolveHubKeys(session: Session, filter: ErrorFilter): Promise<HubKeys> {
  const parts = withNested(filter);
  const tags = parts.flatMap((part) => [...(part.tags ?? []), ...(part.allTags ?? [])]).map(toTagName);
  const families = parts.flatMap((part) => part.families ?? []).map(toTagName);
  const languages = parts.flatMap((part) => part.languages ?? []).map(toStorableText);

  const found =
    tags.length + families.length + languages.length === 0
      ? []
      : await session.rows<{ name: string; keys: number[] }>(sql`
          select 'tag ' || name as name, array[key] as keys from tags where name = any(${textArray(tags)})
          union all
          select 'family ' || wanted.slug, array[key] from ${familiesNamed(families)}
          union all
          select 'language ' || wanted.name, array(select key from repos where lower(language collate "C") = lower(wanted.name collate "C"))
          from unnest(${textArray(languages)}) as wanted(name)`);
  const keysByName = new Map(found.map(({ name, keys }) => [name, keys]));
  const lookUp = (kind: string, names: readonly string[]): number[] =>
    names.flatMap((name) => keysByName.get(`${kind} ${name}`) ?? []);

  const reaches = new Map<readonly string[], Reach>();
  for (const { services, packages } of parts) {
    if (services?.length) reaches.set(services, await reachOfServices(session, services));
    if (packages?.length) reaches.set(packages, await reachOfPackages(session, packages));
  }

  return {
    reach: (names) => reaches.get(names) ?? NO_REACH,
    tags: (names) => lookUp("tag", names.map(toTagName)),
    families: (slugs) => lookUp("family", slugs.map(toTagName)),
    reposIn: (names) => lookUp("language", names),
  };
}

function join(conditions: SQL[], operator: "and" | "or"): SQL {
  return sql`(${sql.join(conditions, sql.raw(` ${operator} `))})`;
}

function compile(filter: ErrorFilter, hubs: HubKeys): SQL {
  const compileInner = (inner: ErrorFilter): SQL => compile(inner, hubs);
  const conditions = activeFields(filter).map((field) => {
    // SQL's NOT would lose the errors for which the inner condition is null.
    if (field === "not") return sql`${compileInner(filter.not ?? {})} is not true`;
    if (field === "anyOf") return join((filter.anyOf ?? []).map(compileInner), "or");
    return FILTER_FIELDS[field].where(filter[field] as never, hubs);
  });
  return conditions.length === 0 ? sql`true` : join(conditions, "and");
}

/**
 * A condition on the table `errors`, under that name. The names in the filter are looked up first,
 * because the planner chooses well only when it sees their keys.
 */
export async function compileFilter(session: Session, filter: ErrorFilter | null | undefined): Promise<SQL> {
  return filter ? compile(filter, await resolveHubKeys(session, filter)) : sql`true`;
}
