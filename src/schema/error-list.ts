// ErrorConnection: the one kind of list in which errors are paged, under the root and under every hub.
import type { ArgBuilder, ArgumentRef } from "@pothos/core";
import {
  countErrors,
  type ErrorOrderName,
  type ErrorScope,
  errorOrder,
  isIndexWalk,
  pageErrors,
  shapeOf,
} from "../catalog/error-lists.js";
import type { ErrorRow, Selection } from "../catalog/errors.js";
import { both, type ErrorFilter } from "../catalog/filter-input.js";
import {
  DEFAULT_PAGE_SIZE,
  type Listing,
  type Page,
  type PageArgs,
  parsePageArgs,
} from "../catalog/paging.js";
import type { Dimension } from "../catalog/stats/dimensions.js";
import { type FacetArgs, type FacetValue, facetErrors } from "../catalog/stats/groups.js";
import type { Types } from "./builder.js";
import { defineConnection, pageArgs, reverseArg } from "./connection.js";
import type { Context } from "./context.js";
import { ErrorOrderEnum } from "./enums.js";
import { ErrorFilterInput } from "./error-filter.js";
import { defineFieldLoader, MAX_JOINED_ROWS } from "./loader.js";
import { ErrorRef, type Ref } from "./refs.js";

type MaybeFilter = ErrorFilter | null | undefined;

export interface ErrorList extends Listing<ErrorRow> {
  facet(by: Dimension, top: number): Promise<FacetValue[]>;
  /** The part of it that a further filter selects, in the same order. */
  narrowed(filter: ErrorFilter, page: PageArgs): ErrorList | Promise<ErrorList>;
}

interface ErrorListArgs extends PageArgs {
  filter?: MaybeFilter;
  orderBy: ErrorOrderName;
  reverse?: boolean;
}

export const ErrorConnectionRef: Ref<ErrorList> = defineConnection<ErrorRow, ErrorRow, ErrorList>({
  name: "Error",
  description: "A page of a list of errors.",
  node: ErrorRef,
  nodeOf: (error) => error,
  countCost: { perClause: 100 },
  cursorColumns: ["repoName", "slug", "severity", "analyzedAt", "contentChangedAt"],
}).connection;

// `shape` is among the arguments so that only scopes of one shape are batched together.
const loadPage = defineFieldLoader<
  ErrorScope,
  ErrorListArgs & { shape: string; selection: Selection },
  Page<ErrorRow>
>(
  (session, scopes, args) =>
    pageErrors(session, scopes, args.filter, parsePageArgs(errorOrder(args), args), args.selection),
  (scopes, args) =>
    scopes.length * (args.first ?? args.last ?? DEFAULT_PAGE_SIZE) <= MAX_JOINED_ROWS &&
    scopes.every((scope) => isIndexWalk(scope, args.filter, errorOrder(args))),
);
const loadCount = defineFieldLoader<ErrorScope, { filter: MaybeFilter; shape: string }, number>(
  (session, scopes, { filter }) => countErrors(session, scopes, filter),
);
const loadFacet = defineFieldLoader<ErrorScope, FacetArgs & { shape: string }, FacetValue[]>(facetErrors);

export function errorList(context: Context, scope: ErrorScope, args: ErrorListArgs): ErrorList {
  // Bad arguments are refused even if the client selects no part of the page.
  parsePageArgs(errorOrder(args), args);
  const { filter, orderBy, reverse } = args;
  const shape = shapeOf(scope);
  return {
    page: () => loadPage(context, scope, { ...args, shape, selection: context.selection }),
    count: () => loadCount(context, scope, { filter, shape }),
    facet: (by, top) => loadFacet(context, scope, { filter, by, top, shape }),
    narrowed: (further, page) =>
      errorList(context, scope, { ...page, orderBy, reverse, filter: both(further, filter) }),
  };
}

export function errorListArgs(arg: ArgBuilder<Types>): ReturnType<typeof pageArgs> & {
  filter: ArgumentRef<Types, MaybeFilter>;
  orderBy: ArgumentRef<Types, ErrorOrderName>;
  reverse: ArgumentRef<Types, boolean>;
} {
  return {
    filter: arg({ type: ErrorFilterInput, description: "Keep only the errors that this selects." }),
    orderBy: arg({
      type: ErrorOrderEnum,
      required: true,
      defaultValue: "REPO",
      description: "The order of the list.",
    }),
    reverse: reverseArg(arg),
    ...pageArgs(arg),
  };
}
