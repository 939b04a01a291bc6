// Pages and counts of errors, for many parents in one statement.
import { type SQL, sql } from "drizzle-orm";
import { countAllErrors } from "../db/error-count.js";
import { intArray, type Session, textArray } from "../db/session.js";
import { changedAtOf, SEVERITIES } from "../record/error-record.js";
import { ERROR_COLUMNS, type ErrorRow, type Selection } from "./errors.js";
import { compileFilter } from "./filter.js";
import { activeFields, CHANGED_AT, type ErrorFilter } from "./filter-input.js";
import {
  byParent,
  instantKey,
  type Order,
  orderAndLimit,
  type Page,
  type PageRequest,
  reversedIf,
  type SortKey,
  textKey,
  toPage,
  withinCursors,
} from "./paging.js";

/** The errors that a list is drawn from: those of a hub, of a repo within a family, or (if empty) all. */
export interface ErrorScope {
  /** The repo's folded name. */
  repoName?: string;
  familyKey?: number;
  tagKey?: number;
  /** How many errors that is, before any filter. Unknown only for the whole graph. */
  size?: number;
}

/** Scopes of one shape can share a statement. */
export function shapeOf({ repoName, familyKey, tagKey }: ErrorScope): string {
  return [repoName, familyKey, tagKey].map((part) => Number(part !== undefined)).join("");
}

function condition(scope: ErrorScope, repoName: unknown, familyKey: unknown, tagKey: unknown): SQL {
  const parts = [sql`true`];
  if (scope.repoName !== undefined) parts.push(sql`errors.repo_name = ${repoName}`);
  if (scope.familyKey !== undefined) parts.push(sql`errors.family_key = ${familyKey}`);
  if (scope.tagKey !== undefined) parts.push(sql`errors.tag_keys @> array[${tagKey}::int]`);
  return sql.join(parts, sql` and `);
}

function inScope(scope: ErrorScope): SQL {
  return condition(scope, scope.repoName, scope.familyKey, scope.tagKey);
}

interface NumberedScope extends ErrorScope {
  parent: number;
}

export function numberScopes(scopes: readonly ErrorScope[]): NumberedScope[] {
  return scopes.map((scope, index) => ({ ...scope, parent: index + 1 }));
}

/**
 * Runs a query once for each of the scopes, all of one shape, in one statement. `select` is given the
 * condition on `errors` that confines it to a scope, and each row gains the scope's `parent`.
 */
export function forEachScope(scopes: readonly NumberedScope[], select: (confined: SQL) => SQL): SQL {
  const [first = { parent: 0 }] = scopes;
  if (scopes.length === 1)
    return sql`select ${first.parent}::int as parent, scoped.* from (${select(inScope(first))}) scoped`;
  return sql`
    select scopes.parent, scoped.*
    from unnest(
      ${intArray(scopes.map((scope) => scope.parent))},
      ${textArray(scopes.map((scope) => scope.repoName ?? null))},
      ${intArray(scopes.map((scope) => scope.familyKey ?? null))},
      ${intArray(scopes.map((scope) => scope.tagKey ?? null))}
    ) as scopes(parent, repo_name, family_key, tag_key),
    lateral (${select(condition(first, sql`scopes.repo_name`, sql`scopes.family_key`, sql`scopes.tag_key`))}) scoped`;
}

/** Up to this many errors, sorting a scope is quicker than searching an ordered index for its rows. */
const SORTABLE_SCOPE = 3_000;

const byRepo = textKey<ErrorRow>(sql`errors.repo_name`, (error) => error.repoName);
const bySlug = textKey<ErrorRow>(sql`errors.slug`, (error) => error.slug);
const byId = textKey<ErrorRow>(sql`errors.id`, (error) => error.id);
const bySeverity: SortKey<ErrorRow> = {
  expression: sql`errors.severity`,
  of: (error) => error.severity,
  accepts: (value) => SEVERITIES.some((severity) => severity === value),
};

export type ErrorOrderName = "REPO" | "SEVERITY" | "RECENTLY_CHANGED" | "ID";

const ERROR_ORDERS: Record<ErrorOrderName, Order<ErrorRow>> = {
  REPO: { name: "repo", keys: [byRepo, bySlug] },
  SEVERITY: { name: "severity", keys: [bySeverity, byRepo, bySlug] },
  RECENTLY_CHANGED: {
    name: "recency",
    keys: [instantKey<ErrorRow>(CHANGED_AT, changedAtOf), byId],
    descending: true,
  },
  ID: { name: "id", keys: [byId] },
};

export function errorOrder(args: { orderBy: ErrorOrderName; reverse?: boolean }): Order<ErrorRow> {
  return reversedIf(args.reverse, ERROR_ORDERS[args.orderBy]);
}

function hasOwnIndex(scope: ErrorScope, order: Order<ErrorRow>): boolean {
  return order.keys === ERROR_ORDERS.REPO.keys && scope.tagKey === undefined;
}

/** Whether a page reads no more rows than it returns. */
export function isIndexWalk(
  scope: ErrorScope,
  filter: ErrorFilter | null | undefined,
  order: Order<ErrorRow>,
): boolean {
  return hasOwnIndex(scope, order) && activeFields(filter).length === 0;
}

/** A page for each scope. The scopes must all have one shape. */
export async function pageErrors(
  session: Session,
  scopes: readonly ErrorScope[],
  filter: ErrorFilter | null | undefined,
  request: PageRequest<ErrorRow>,
  selection: Selection,
): Promise<Page<ErrorRow>[]> {
  const columns = ERROR_COLUMNS.of(selection);
  const wanted = sql`${await compileFilter(session, filter)} and ${withinCursors(request)}`;
  const walkIndex = (confined: SQL): SQL =>
    sql`select ${columns} from errors where ${confined} and ${wanted} ${orderAndLimit(request)}`;
  // OFFSET 0 stops the planner from walking the whole graph in order, in the hope of meeting the scope.
  const gatherAndSort = (confined: SQL): SQL =>
    sql`select ${columns} from (select * from errors where ${confined} and ${wanted} offset 0) errors ${orderAndLimit(request)}`;

  const numbered = numberScopes(scopes);
  const small = numbered.filter(({ size }) => size !== undefined && size <= SORTABLE_SCOPE);
  const large = numbered.filter(({ size }) => size === undefined || size > SORTABLE_SCOPE);
  // The best plan for a large scope depends on which it is, so each gets a branch of its own.
  const branches = scopes.every((scope) => hasOwnIndex(scope, request.order))
    ? [forEachScope(numbered, walkIndex)]
    : [
        ...(small.length > 0 ? [forEachScope(small, gatherAndSort)] : []),
        ...large.map((scope) => forEachScope([scope], walkIndex)),
      ];

  const query = sql.join(branches, sql` union all `);
  const rows = await (scopes.every((scope) => isIndexWalk(scope, filter, request.order))
    ? session.preparedRows<ErrorRow & { parent: number }>(query)
    : session.rows<ErrorRow & { parent: number }>(query));
  return byParent(rows, scopes.length).map((page) => toPage(request, page));
}

/** Those of the errors' keys that the filter selects. */
export async function selectedAmong(
  session: Session,
  keys: readonly number[],
  filter: ErrorFilter,
): Promise<Set<number>> {
  const rows = await session.rows<{ key: number }>(
    sql`select key from errors where key = any(${intArray(keys)}) and ${await compileFilter(session, filter)}`,
  );
  return new Set(rows.map(({ key }) => key));
}

/** A count for each scope. The scopes must all have one shape. */
export async function countErrors(
  session: Session,
  scopes: readonly ErrorScope[],
  filter: ErrorFilter | null | undefined,
): Promise<number[]> {
  if (activeFields(filter).length === 0) {
    const all = scopes.some(({ size }) => size === undefined) ? await countAllErrors(session) : 0;
    return scopes.map(({ size }) => size ?? all);
  }
  const wanted = await compileFilter(session, filter);
  const rows = await session.rows<{ parent: number; count: number }>(
    forEachScope(
      numberScopes(scopes),
      (confined) => sql`select count(*) from errors where ${confined} and ${wanted}`,
    ),
  );
  return byParent(rows, scopes.length).map(([row]) => row?.count ?? 0);
}
