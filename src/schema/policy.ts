// What a field says about itself in its `extensions`. The server's plugins read it before anything runs.

/** In points. A point is about the work of putting one object into an answer. */
export interface Cost {
  /** For each time the field is resolved, on top of what it returns. */
  points?: number;
  /** More for each clause of the filter that it, or the list it belongs to, was given. */
  perClause?: number;
  /** More for each item, or character, of one of its arguments. */
  per?: [argument: string, points: number];
  /** The length to expect of a list that no argument sizes, or the argument that is as long as it. */
  items?: number | string;
}

declare module "graphql" {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** Every root field, and every field that takes a size, has one. A test sees to that. */
    cost?: Cost;
    /** The columns of an error that its resolver reads. An exposed property need not be listed. */
    columns?: readonly string[];
    /** Only callers who may write may ask for it. */
    scope?: "write";
    /** Its value changes without a new revision, so an operation that asks for it is never cached. */
    volatile?: true;
  }
}

export const LOOK_UP: Cost = { points: 1 };
export const LIST: Cost = { points: 5 };
export const HUB_LIST: Cost = { points: 5, perClause: 200 };
export const NESTED_LIST: Cost = { points: 1, perClause: 5 };
/** For the errors of a service or a release, which take statements of their own for each parent. */
export const REACH: Cost = { points: 100, perClause: 5 };
/** For a field that may visit every error. */
export const WHOLE_GRAPH: Cost = { points: 1_000, perClause: 50 };
