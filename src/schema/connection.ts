// Relay connections. Pothos's own helpers clamp a large page in silence, and page by offset.
import type { ArgBuilder, ArgumentRef } from "@pothos/core";
import { DEFAULT_PAGE_SIZE, type Listing, MAX_PAGE_SIZE, type Page } from "../catalog/paging.js";
import { builder, type Types } from "./builder.js";
import type { Context } from "./context.js";
import type { Cost } from "./policy.js";
import type { Ref } from "./refs.js";

export interface Edge<Row> {
  row: Row;
  page: Page<Row>;
}

type Soon<Value> = Value | Promise<Value>;

/** `nodes`, `edges` and `pageInfo` share one page. */
function pageOf<Row>(list: Listing<Row> & { loaded?: Soon<Page<Row>> }): Soon<Page<Row>> {
  list.loaded ??= list.page();
  return list.loaded;
}

/** Makes no promise where there is nothing to wait for: a list within a list would have many. */
function itemsInTurn<Row, Item>(
  list: Listing<Row>,
  { throttle }: Context,
  itemOf: (row: Row, page: Page<Row>) => Item,
): Soon<Item[]> {
  function inTurn(page: Page<Row>): Soon<Item[]> {
    const items = (): Item[] => page.rows.map((row) => itemOf(row, page));
    return throttle?.turnFor(page.rows.length)?.then(items) ?? items();
  }
  const page = pageOf(list);
  return page instanceof Promise ? page.then(inTurn) : inTurn(page);
}

function cursorAt<Row>(page: Page<Row>, index: number): string | null {
  const row = page.rows.at(index);
  return row === undefined ? null : page.cursorOf(row);
}

const PageInfoRef = builder.objectRef<Page<unknown>>("PageInfo").implement({
  description: "Where a page lies in its list.",
  fields: (t) => ({
    hasNextPage: t.exposeBoolean("hasNextPage", {
      description: "Whether more follow. Pass `endCursor` as `after` to get them.",
    }),
    hasPreviousPage: t.exposeBoolean("hasPreviousPage", {
      description: "Whether more come before. Pass `startCursor` as `before`, with `last`, to get them.",
    }),
    startCursor: t.string({
      nullable: true,
      description: "The cursor of the page's first item. Null on an empty page.",
      resolve: (page) => cursorAt(page, 0),
    }),
    endCursor: t.string({
      nullable: true,
      description: "The cursor of the page's last item. Null on an empty page.",
      resolve: (page) => cursorAt(page, -1),
    }),
  }),
});

interface ConnectionOptions<Row, Node> {
  /** `Repo` gives the types RepoConnection and RepoEdge. */
  name: string;
  description: string;
  node: Ref<Node>;
  nodeOf(row: Row, context: Context): Node | Promise<Node>;
  countCost?: Cost;
  /** The columns of an error that its cursors hold. */
  cursorColumns?: string[];
}

/** Returns both types, for `builder.objectFields` to add to. */
export function defineConnection<Row, Node, Shape extends Listing<Row> = Listing<Row>>({
  name,
  description,
  node,
  nodeOf,
  countCost = {},
  cursorColumns: columns = [],
}: ConnectionOptions<Row, Node>): { connection: Ref<Shape>; edge: Ref<Edge<Row>> } {
  const edge = builder.objectRef<Edge<Row>>(`${name}Edge`).implement({
    description: `One item of a \`${name}Connection\`.`,
    fields: (t) => ({
      cursor: t.string({
        description: "This item's place in the list, for `after` or `before`.",
        extensions: { columns },
        resolve: ({ row, page }) => page.cursorOf(row),
      }),
      node: t.field({
        type: node,
        description: "The item.",
        resolve: ({ row }, _args, context) => nodeOf(row, context) as never,
      }),
    }),
  });

  const connection = builder.objectRef<Shape>(`${name}Connection`).implement({
    description,
    fields: (t) => ({
      nodes: t.field({
        type: [node],
        description: "The items of this page.",
        resolve: (list, _args, context) => itemsInTurn(list, context, (row) => nodeOf(row, context)) as never,
      }),
      edges: t.field({
        type: [edge],
        description:
          "The items of this page, each with its cursor and with what belongs to its place in this list.",
        resolve: (list, _args, context) => itemsInTurn(list, context, (row, page) => ({ row, page })),
      }),
      pageInfo: t.field({
        type: PageInfoRef,
        description: "How to get the pages around this one.",
        extensions: { columns },
        resolve: (list) => pageOf(list),
      }),
      totalCount: t.int({
        description: "The exact number of items in the whole list.",
        extensions: { cost: countCost },
        resolve: (list) => list.count(),
      }),
    }),
  });
  return { connection, edge };
}

type Arg<Value> = ArgumentRef<Types, Value | null | undefined>;

export function reverseArg(arg: ArgBuilder<Types>): ArgumentRef<Types, boolean> {
  return arg.boolean({ required: true, defaultValue: false, description: "Turn the order round." });
}

export function forwardPageArgs(arg: ArgBuilder<Types>): { first: Arg<number>; after: Arg<string> } {
  return {
    first: arg.int({
      description: `The size of the page: ${DEFAULT_PAGE_SIZE} unless given, and ${MAX_PAGE_SIZE} at most.`,
    }),
    after: arg.string({ description: "Start after the item with this cursor." }),
  };
}

export function pageArgs(arg: ArgBuilder<Types>): {
  first: Arg<number>;
  after: Arg<string>;
  last: Arg<number>;
  before: Arg<string>;
} {
  return {
    ...forwardPageArgs(arg),
    last: arg.int({
      description: `In place of \`first\`: take the page from the end, ${MAX_PAGE_SIZE} items at most.`,
    }),
    before: arg.string({ description: "End before the item with this cursor." }),
  };
}
