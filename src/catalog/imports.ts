// Reading the history of imports.
import { getTableColumns, sql } from "drizzle-orm";
import { intArray, type Session, selectList } from "../db/session.js";
import { IDS_PER_CHUNK, imports } from "../db/tables/history.js";
import {
  byParent,
  integerKey,
  type Listing,
  MAX_PAGE_SIZE,
  type Order,
  orderAndLimit,
  type Page,
  type PageArgs,
  parsePageArgs,
  toPage,
  withinCursors,
} from "./paging.js";

export type ChangeKind = "ADDED" | "UPDATED" | "REMOVED";
export type ImportRow = typeof imports.$inferSelect;

export interface ChangeRow {
  /** In its import's list, from 1. */
  position: number;
  kind: ChangeKind;
  errorId: string;
}

const IMPORT_COLUMNS = selectList(getTableColumns(imports));

const NEWEST_FIRST: Order<ImportRow> = {
  name: "imports",
  keys: [integerKey(sql`number`, (row) => row.number)],
  descending: true,
};
const BY_POSITION: Order<ChangeRow> = {
  name: "changes",
  keys: [integerKey(sql`position`, (row) => row.position)],
};

export function listImports(
  session: Session,
  args: PageArgs & { since?: number | null | undefined },
): Listing<ImportRow> {
  const request = parsePageArgs(NEWEST_FIRST, args);
  const selected = sql`from imports where number > ${args.since ?? 0}`;
  return {
    page: async () =>
      toPage(
        request,
        await session.rows(
          sql`select ${IMPORT_COLUMNS} ${selected} and ${withinCursors(request)} ${orderAndLimit(request)}`,
        ),
      ),
    count: async () => {
      const [row] = await session.rows<{ count: number }>(sql`select count(*) ${selected}`);
      return row?.count ?? 0;
    },
  };
}

export async function lastImportNumber(session: Session): Promise<number> {
  const [row] = await session.preparedRows<{ number: number | null }>(
    sql`select max(number) as number from imports`,
  );
  return row?.number ?? 0;
}

/** Oldest first, up to the newest that there is. */
export async function* importsAfter(session: Session, number: number): AsyncGenerator<ImportRow> {
  for (let last: number | undefined = number; last !== undefined; ) {
    const rows: ImportRow[] = await session.preparedRows(
      sql`select ${IMPORT_COLUMNS} from imports where number > ${last} order by number limit ${MAX_PAGE_SIZE}`,
    );
    yield* rows;
    last = rows[MAX_PAGE_SIZE - 1]?.number;
  }
}

export function countChanges({ added, updated, removed }: ImportRow): number {
  return added + updated + removed;
}

function kindAt({ added, updated }: ImportRow, position: number): ChangeKind {
  if (position <= added) return "ADDED";
  return position <= added + updated ? "UPDATED" : "REMOVED";
}

/** A page for each import, from one statement that opens only the chunks which the page lies in. */
export async function pagesOfChanges(
  session: Session,
  parents: readonly ImportRow[],
  args: Pick<PageArgs, "first" | "after">,
): Promise<Page<ChangeRow>[]> {
  const request = parsePageArgs(BY_POSITION, args);
  const skipped = Number(request.after?.[0] ?? 0);
  const chunkOf = (offset: number): number => Math.floor(offset / IDS_PER_CHUNK);
  const rows = await session.rows<{ parent: number; position: number; errorId: string }>(sql`
    select parent, page.*
    from unnest(${intArray(parents.map(({ number }) => number))}) with ordinality as parents(number, parent),
    lateral (
      select * from (
        select chunk * ${IDS_PER_CHUNK} + place as position, id as "errorId"
        from import_changes, unnest(error_ids) with ordinality as ids(id, place)
        where import_number = number and chunk between ${chunkOf(skipped)} and ${chunkOf(skipped + request.size)}
      ) changes
      where ${withinCursors(request)} ${orderAndLimit(request)}
    ) page
    order by parent, position`);
  const groups = byParent(rows, parents.length);
  return parents.map((parent, index) =>
    toPage(
      request,
      (groups[index] ?? []).map((row) => ({ ...row, kind: kindAt(parent, row.position) })),
    ),
  );
}
