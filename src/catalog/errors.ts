// Looking errors up, with only the columns that an operation shows. The rest would take a quarter of a list's time.
import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { intArray, renderColumn, type Session, textArray } from "../db/session.js";
import { errorDetails, errorProvenance, errors } from "../db/tables/errors.js";
import { foldRepoName } from "../record/names.js";

/** The properties that are wanted of a row, beyond those that it always has. Null wants them all. */
export type Selection = readonly string[] | null;

interface SelectableColumns {
  optional: string[];
  /** A select list. What it leaves out is missing from the rows, whatever their type says. */
  of(selection: Selection): SQL;
}

function selectable<Property extends string>(
  columns: Record<Property, PgColumn>,
  always: NoInfer<Property>[],
): SelectableColumns {
  const items = Object.entries<PgColumn>(columns).map(([property, column]) => ({
    property,
    text: renderColumn(property, column),
    isOptional: !always.some((name) => name === property),
  }));
  return {
    optional: items.filter((item) => item.isOptional).map((item) => item.property),
    of(selection): SQL {
      const wanted = items.filter(
        ({ property, isOptional }) => !isOptional || selection?.includes(property) !== false,
      );
      return sql.raw(wanted.map((item) => item.text).join(", "));
    },
  };
}

const { contestedSlug: _contestedSlug, ...rowColumns } = getTableColumns(errors);
const {
  unedited: _unedited,
  backgroundTag: _backgroundTag,
  ...detailColumns
} = getTableColumns(errorDetails);

/** An error without its prose and code. */
export type ErrorRow = Pick<typeof errors.$inferSelect, keyof typeof rowColumns>;

export type ErrorDetails = Pick<
  typeof errorDetails.$inferSelect,
  Exclude<keyof typeof detailColumns, "extra">
> & {
  /** JSON. */
  extra: string | null;
  datasetVersion: string | null;
};

/** Selects an ErrorRow from `errors`. */
export const ERROR_COLUMNS: SelectableColumns = selectable(rowColumns, [
  "key",
  "id",
  "repoKey",
  "familyKey",
  "tagKeys",
  "message",
]);
const DETAIL_COLUMNS = selectable({ ...detailColumns, datasetVersion: errorProvenance.datasetVersion }, [
  "errorKey",
]);

export const OPTIONAL_PROPERTIES: readonly string[] = [...ERROR_COLUMNS.optional, ...DETAIL_COLUMNS.optional];

const MAX_SOLVED_REPOS = 20;

interface ErrorAddress {
  repo: string;
  slug: string;
}

export function errorsByKey(
  session: Session,
  keys: readonly number[],
  selection: Selection,
): Promise<ErrorRow[]> {
  return session.preparedRows(
    sql`select ${ERROR_COLUMNS.of(selection)} from errors where key = any(${intArray(keys)})`,
  );
}

export function errorsById(
  session: Session,
  ids: readonly string[],
  selection: Selection,
): Promise<ErrorRow[]> {
  return session.preparedRows(
    sql`select ${ERROR_COLUMNS.of(selection)} from errors where id = any(${textArray(ids)})`,
  );
}

export function errorsByAddress(session: Session, addresses: readonly ErrorAddress[]): Promise<ErrorRow[]> {
  const repos = textArray(addresses.map(({ repo }) => foldRepoName(repo)));
  const slugs = textArray(addresses.map(({ slug }) => slug));
  return session.rows(sql`
    select ${ERROR_COLUMNS.of(null)} from errors where (repo_name, slug) in (select * from unnest(${repos}, ${slugs}))`);
}

export function detailsByKey(
  session: Session,
  keys: readonly number[],
  selection: Selection,
): Promise<ErrorDetails[]> {
  return session.preparedRows(sql`
    select ${DETAIL_COLUMNS.of(selection)} from error_details join error_provenance using (error_key)
    where error_key = any(${intArray(keys)})`);
}

/** All errors of a family that have solutions, repo by repo. */
export function solvedInFamily(
  session: Session,
  familyKey: number,
): Promise<{ key: number; repoKey: number }[]> {
  return session.rows(
    sql`select key, repo_key as "repoKey" from errors where family_key = ${familyKey} and has_solutions order by repo_key`,
  );
}

/** For each family, an error that has solutions from each of its best-known repos. */
export function solvedInFamilies(
  session: Session,
  familyKeys: readonly number[],
): Promise<{ familyKey: number; keys: number[] }[]> {
  return session.rows(sql`
    select wanted.key as "familyKey", array(
      select solved.key from repo_families
      join repos on repos.key = repo_families.repo_key,
      lateral (
        select key from errors
        where family_key = wanted.key and repo_name = repos.folded_name and has_solutions
        order by slug limit 1
      ) solved
      where repo_families.family_key = wanted.key
      order by repos.stars desc nulls last, repos.folded_name limit ${MAX_SOLVED_REPOS}
    ) as keys
    from unnest(${intArray(familyKeys)}) as wanted(key)`);
}
