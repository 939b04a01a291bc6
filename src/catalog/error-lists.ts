// Pages and counts of errors, for many parents in one statement.
import { type SQL, sql } from "drizzle-orm";
import { countAllErrors } from "../db/error-count.js";
import type { Session } from "../db/session.js";
import { changedAtOf, SEVERITIES } from "../record/error-record.js";
import { type ErrorScope, forEachScope, numberScopes } from "./error-scope.js";
import { ERROR_COLUMNS, type ErrorRow } from "./errors.js";
import { compileFilter } from "./filter.js";
import { activeFields, CHANGED_AT, type ErrorFilter } from "./filter-input.js";
import {
  byParent,
  instantKey,
  type Order,
  orderAndLimit,
  type Page,
  type PageRequest,
  type SortKey,
  textKey,
  toPage,
  withinCursors,
} from "./paging.js";
import type { Selection } from "./selection.js";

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

export const ERROR_ORDERS: Record<ErrorOrderName, Order<ErrorRow>> = {
  REPO: { name: "repo", keys: [byRepo, bySlug] },
  SEVERITY: { name: "severity", keys: [bySeverity, byRepo, bySlug] },
  RECENTLY_CHANGED: {
    name: "recency",
    keys: [instantKey<ErrorRow>(CHANGED_AT, changedAtOf), byId],
    descending: true,
  },
  ID: { name: "id", keys: [byId] },
};

function hasOwnIndex(scope: ErrorScope, order: Order<ErrorRow>): boolean {
  return order === ERROR_ORDERS.REPO && scope.tagKey === undefined;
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
