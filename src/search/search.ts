import { type SQL, sql } from "drizzle-orm";
import { compileFilter } from "../catalog/filter.js";
import { activeFields, both, type ErrorFilter } from "../catalog/filter-input.js";
import {
  countKey,
  type Listing,
  type Order,
  orderAndLimit,
  type Page,
  type PageArgs,
  parsePageArgs,
  textKey,
  toPage,
  withinCursors,
} from "../catalog/paging.js";
import type { Dimension } from "../catalog/stats/dimensions.js";
import { type FacetValue, selectFacet } from "../catalog/stats/groups.js";
import { scanErrors } from "../catalog/stats/sources.js";
import type { Session } from "../db/session.js";
import { storedCount } from "./common-terms.js";
import { type Correction, correctQuery } from "./correct.js";
import { hasPhrases } from "./phrases.js";
import { isLong, matchQuery, parseQuery, type SearchQuery } from "./query.js";
import { tiersOf } from "./ranking.js";
import { throughIndex } from "./search-index.js";

export interface SearchHit {
  errorKey: number;
  errorId: string;
  score: number;
  query: SearchQuery;
}

export interface SearchResult extends Listing<SearchHit> {
  corrections: Correction[];
  facet(by: Dimension, top: number): Promise<FacetValue[]>;
  /** The same search, among the errors that a further filter selects. */
  narrowed(filter: ErrorFilter, page: PageArgs): Promise<SearchResult>;
}

interface SearchArgs extends PageArgs {
  query: string;
  filter?: ErrorFilter | null | undefined;
}

const BEST_FIRST: Order<SearchHit> = {
  name: "search",
  keys: [countKey(sql`score`, (hit) => hit.score), textKey(sql`error_id`, (hit) => hit.errorId)],
};

export async function searchErrors(session: Session, args: SearchArgs): Promise<SearchResult> {
  const request = parsePageArgs(BEST_FIRST, args);
  const { corrections, ...query } = await correctQuery(session, parseQuery(args.query));
  const wanted = await compileFilter(session, args.filter);

  const [phrases, excluded] = [query.phrases.filter(isLong), query.exclusions.filter(isLong)];
  const isFiltered = activeFields(args.filter).length > 0;
  const matches = (tsquery: string): SQL => sql`
    search_documents
    where terms @@ ${tsquery}::tsquery and ${hasPhrases("all", phrases)} and not ${hasPhrases("any", excluded)}`;
  // OFFSET 0 keeps the match in the index: in a join, the planner might test each error's terms instead.
  const joined = (tsquery: string): SQL => sql`
    (select error_key, error_id, message_length, headline from ${matches(tsquery)} offset 0) matches
    join errors on errors.key = matches.error_key`;
  const hits = (tsquery: string): SQL =>
    isFiltered ? sql`${joined(tsquery)} where ${wanted}` : matches(tsquery);
  const all = matchQuery(query);

  return {
    corrections,
    async page(): Promise<Page<SearchHit>> {
      const found: SearchHit[] = [];
      const tiers = tiersOf(query);
      for (const { tsquery, score } of request.backwards ? tiers.reverse() : tiers) {
        if (found.length > request.size) break;
        const rows = await throughIndex<Omit<SearchHit, "query">>(
          session,
          sql`
            select error_key as "errorKey", error_id as "errorId", score
            from (select error_key, error_id, ${score} as score from ${hits(tsquery)} offset 0) scored
            where ${withinCursors(request)} ${orderAndLimit(request)}`,
        );
        found.push(...rows.map((row) => ({ ...row, query })));
      }
      return toPage(request, found);
    },
    async count(): Promise<number> {
      const isPlain = !isFiltered && phrases.length + excluded.length === 0;
      const stored = isPlain ? storedCount(sql`${all}`) : sql`null`;
      const [row] = await throughIndex<{ count: number }>(
        session,
        sql`select coalesce(${stored}, (select count(*) from ${hits(all)})) as count`,
      );
      return row?.count ?? 0;
    },
    facet: (by, top) => throughIndex(session, selectFacet(scanErrors([by], joined(all)), wanted, by, top)),
    narrowed: (filter, page) =>
      searchErrors(session, { ...page, query: args.query, filter: both(filter, args.filter) }),
  };
}
