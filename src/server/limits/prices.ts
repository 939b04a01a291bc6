// What fields cost, in points. A point is about the work of putting one object into an answer.

export interface Price {
  /** For each time the field is resolved, on top of what it returns. */
  points?: number;
  /** More for each clause of the filter that it, or the list it belongs to, was given. */
  perClause?: number;
  /** More for each item, or character, of one of its arguments. */
  per?: [argument: string, points: number];
  /** The length to expect of a list that no argument sizes, or the argument that is as long as it. */
  items?: number | string;
}

export const OBJECT_POINTS = 1;
export const SCALAR_POINTS = 0.1;
/** The length to expect of any other list, such as an error's tags. */
export const USUAL_ITEMS = 5;

const LOOK_UP: Price = { points: 1 };
const LIST: Price = { points: 5 };
const NESTED_LIST: Price = { points: 1, perClause: 5 };
const WRITE: Price = { points: 200 };

/** Every root field, and every field that takes a size, has a line here. A test sees to that. */
export const PRICES: Record<string, Price> = {
  "Query.__schema": { points: 1_000 },
  "Query.__type": { points: 20 },
  "Query.dataset": LIST,
  "Query.node": LOOK_UP,
  "Query.nodes": { points: 1, items: "ids" },
  "Query.error": LOOK_UP,
  "Query.repo": LOOK_UP,
  "Query.tag": LOOK_UP,
  "Query.family": LOOK_UP,
  "Query.errors": { points: 5, perClause: 50 },
  "Query.repos": LIST,
  "Query.tags": LIST,
  "Query.families": LIST,
  "Query.imports": LIST,
  "Query.search": { points: 1_000, perClause: 50 },
  "Query.errorStats": { points: 1_000, perClause: 50 },
  "Query.errorSeries": { points: 1_000, perClause: 50 },
  "Query.compareRepos": { points: 100 },
  "Query.subgraph": { points: 500, per: ["roots", 1] },
  "Query.path": { points: 1_000 },
  "Query.identify": { points: 500, per: ["text", 0.002] },
  "Query.triage": { points: 1_000, per: ["text", 0.01] },
  "Query._entities": { points: 1, items: "representations" },
  "Query._service": { points: 1_000 },

  "ErrorConnection.totalCount": { perClause: 100 },
  "ErrorConnection.facet": { points: 200, perClause: 50 },
  "SearchConnection.totalCount": { points: 500 },
  "SearchConnection.facet": { points: 500 },
  "ErrorRecord.related": LOOK_UP,
  "ErrorRecord.notes": { items: 1 },
  "ErrorRecord.markdown": { points: 20 },
  "Repo.errors": NESTED_LIST,
  "Repo.families": LOOK_UP,
  "Repo.similar": { points: 300 },
  "Tag.errors": NESTED_LIST,
  "Tag.coOccurring": { points: 300 },
  "Family.errors": NESTED_LIST,
  "Family.repos": LOOK_UP,
  "Family.tags": { points: 100 },
  "FamilyRepoEdge.errors": LOOK_UP,
  "RepoFamilyEdge.errors": LOOK_UP,
  "Import.changes": LOOK_UP,
  "ErrorSeries.points": { items: 1_000 },
  "Path.nodes": { items: 10 },
  "Path.edges": { items: 10 },
  "Identification.chain": { items: USUAL_ITEMS },
  "Triage.groups": { items: 100 },

  "Mutation.importRecords": { points: 1_000, per: ["records", 5] },
  "Mutation.removeRepo": { points: 1_000 },
  "Mutation.mergeFamilies": { points: 1_000 },
  "Mutation.linkErrors": WRITE,
  "Mutation.unlinkErrors": WRITE,
  "Mutation.addNote": WRITE,
  "Mutation.removeNote": WRITE,
  "Mutation.assignFamily": WRITE,
};
