// Keyset paging, for every list. A cursor holds the sort key of its row, so a page costs the same
// wherever it lies, and rows that come or go meanwhile never shift it.
import { type SQL, sql } from "drizzle-orm";
import { parseInstant } from "../record/dates.js";
import { BadInput } from "../record/faults.js";
import { MAX_INTEGER } from "../record/fields.js";
import { toStorableText } from "../record/text.js";

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 100;
export const MAX_TOP = 1_000;

type KeyValue = string | number;

export interface SortKey<Row> {
  expression: SQL;
  of(row: Row): KeyValue;
  /** Whether a value from a cursor could be one of this key's. */
  accepts(value: unknown): boolean;
}

/** The keys all run one way, so that one row comparison can use an index. The last must be unique. */
export interface Order<Row> {
  /** Written into cursors, so that one is not taken for another order's. */
  name: string;
  keys: SortKey<Row>[];
  descending?: boolean;
}

export function reversedIf<Row>(reverse: boolean | undefined, order: Order<Row>): Order<Row> {
  return reverse
    ? { name: `${order.name} reversed`, keys: order.keys, descending: !order.descending }
    : order;
}

export function textKey<Row>(expression: SQL, of: (row: Row) => string): SortKey<Row> {
  return { expression, of, accepts: (value) => typeof value === "string" && toStorableText(value) === value };
}

export function integerKey<Row>(expression: SQL, of: (row: Row) => number): SortKey<Row> {
  return {
    expression,
    of,
    accepts: (value) => Number.isInteger(value) && Math.abs(Number(value)) <= MAX_INTEGER,
  };
}

/** Largest first, in an order that otherwise ascends. */
export function countKey<Row>(expression: SQL, of: (row: Row) => number): SortKey<Row> {
  return integerKey(sql`-${expression}`, (row) => -of(row));
}

/** `expression` must give `-infinity` where `of` gives null. */
export function instantKey<Row>(expression: SQL, of: (row: Row) => string | null): SortKey<Row> {
  return {
    expression,
    of: (row) => of(row) ?? "-infinity",
    accepts: (value) => value === "-infinity" || (typeof value === "string" && parseInstant(value) === value),
  };
}

/** Newest first and unknown last, in an order that otherwise ascends. */
export function newestFirstKey<Row>(column: SQL, of: (row: Row) => string | null): SortKey<Row> {
  const unknown = Number.MAX_SAFE_INTEGER;
  return {
    expression: sql`coalesce(-(extract(epoch from ${column}) * 1000)::bigint, ${unknown}::bigint)`,
    of: (row) => {
      const instant = of(row);
      return instant === null ? unknown : -Date.parse(instant);
    },
    accepts: Number.isSafeInteger,
  };
}

export interface PageArgs {
  first?: number | null | undefined;
  after?: string | null | undefined;
  last?: number | null | undefined;
  before?: string | null | undefined;
}

export interface PageRequest<Row> {
  order: Order<Row>;
  size: number;
  backwards: boolean;
  after: KeyValue[] | null;
  before: KeyValue[] | null;
}

export interface Page<Row> {
  rows: Row[];
  hasNextPage: boolean;
  hasPreviousPage: boolean;
  cursorOf(row: Row): string;
}

/** A list whose parts each run a statement only when they are asked for. */
export interface Listing<Row> {
  page(): Page<Row> | Promise<Page<Row>>;
  count(): number | Promise<number>;
}

/** Refuses a size outside its range. It is never clamped: the client would take a part for the whole. */
export function checkSize(argument: string, size: number, max: number): number {
  if (size < 0 || size > max) throw new BadInput(`"${argument}" must be from 0 to ${max}, and is ${size}.`);
  return size;
}

export function checkTop(top: number): number {
  return checkSize("top", top, MAX_TOP);
}

function encodeCursor<Row>(order: Order<Row>, row: Row): string {
  return Buffer.from(JSON.stringify([order.name, ...order.keys.map((key) => key.of(row))])).toString(
    "base64url",
  );
}

function decodeCursor<Row>(
  order: Order<Row>,
  argument: string,
  cursor: string | null | undefined,
): KeyValue[] | null {
  if (!cursor) return null;
  try {
    const [name, ...values] = JSON.parse(Buffer.from(cursor, "base64url").toString());
    const fits =
      values.length === order.keys.length && order.keys.every((key, index) => key.accepts(values[index]));
    if (name === order.name && fits) return values;
  } catch {
    // Refused below, like any other cursor that is not ours.
  }
  throw new BadInput(
    `"${argument}" is not a cursor of this list in this order. Take one from its pageInfo or edges.`,
  );
}

export function parsePageArgs<Row>(order: Order<Row>, args: PageArgs): PageRequest<Row> {
  const first = args.first ?? null;
  const last = args.last ?? null;
  if (first !== null && last !== null) throw new BadInput('Give "first" or "last", not both.');
  return {
    order,
    size: checkSize(last === null ? "first" : "last", last ?? first ?? DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE),
    backwards: last !== null || (first === null && Boolean(args.before) && !args.after),
    after: decodeCursor(order, "after", args.after),
    before: decodeCursor(order, "before", args.before),
  };
}

/** The condition that keeps the rows between the request's cursors. */
export function withinCursors<Row>({ order, after, before }: PageRequest<Row>): SQL {
  const keys = sql.join(
    order.keys.map((key) => key.expression),
    sql`, `,
  );
  const [later, earlier] = order.descending ? [sql`<`, sql`>`] : [sql`>`, sql`<`];
  return sql`${after ? sql`(${keys}) ${later} ${after}` : sql`true`} and ${before ? sql`(${keys}) ${earlier} ${before}` : sql`true`}`;
}

/** What follows ORDER BY: the order in which the page's rows are read, from its near end. */
function readingOrder<Row>({ order, backwards }: PageRequest<Row>): SQL {
  const direction = Boolean(order.descending) === backwards ? sql`asc` : sql`desc`;
  return sql.join(
    order.keys.map((key) => sql`${key.expression} ${direction}`),
    sql`, `,
  );
}

/** Reads one row more than the page holds, which tells whether another page follows. */
export function orderAndLimit<Row>(request: PageRequest<Row>): SQL {
  return sql`order by ${readingOrder(request)} limit ${sql.raw(String(request.size + 1))}`;
}

/** `rows` are those that `orderAndLimit` selected, in its order. */
export function toPage<Row>(
  { order, size, backwards, after, before }: PageRequest<Row>,
  rows: Row[],
): Page<Row> {
  const more = rows.length > size;
  const kept = rows.slice(0, size);
  return {
    rows: backwards ? kept.reverse() : kept,
    hasNextPage: backwards ? before !== null : more,
    hasPreviousPage: backwards ? more : after !== null,
    cursorOf: (row) => encodeCursor(order, row),
  };
}

/** Splits the rows of one statement for many parents. `parent` counts from 1, as WITH ORDINALITY does. */
export function byParent<Row extends { parent: number }>(rows: Row[], parentCount: number): Row[][] {
  const groups = Array.from({ length: parentCount }, (): Row[] => []);
  for (const row of rows) groups[row.parent - 1]?.push(row);
  return groups;
}

interface Ranking<Row> {
  /** Written into cursors. */
  name: string;
  /** A whole number. The rows come highest first. */
  scoreOf(row: Row): number;
  keyOf(row: Row): number;
}

/** Pages forwards through short lists that are read whole. If a cursor's row has gone, its score gives the place. */
export function defineRankedList<Row>({
  name,
  scoreOf,
  keyOf,
}: Ranking<Row>): (rows: Row[], args: Pick<PageArgs, "first" | "after">) => Page<Row> {
  const order = { name, keys: [integerKey(sql.empty(), scoreOf), integerKey(sql.empty(), keyOf)] };

  function rowsAfter(rows: Row[], [score, key]: unknown[]): Row[] {
    const place = rows.findIndex((row) => keyOf(row) === key);
    return place >= 0 ? rows.slice(place + 1) : rows.filter((row) => scoreOf(row) < Number(score));
  }

  return (rows, args) => {
    const request = parsePageArgs(order, args);
    return toPage(request, request.after ? rowsAfter(rows, request.after) : rows);
  };
}
