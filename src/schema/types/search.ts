import { type ErrorRow, OPTIONAL_PROPERTIES } from "../../catalog/errors.js";
import type { Page } from "../../catalog/paging.js";
import type { Correction } from "../../search/correct.js";
import { MAX_QUERY_LENGTH } from "../../search/query.js";
import { TOP_RANK } from "../../search/ranking.js";
import { type SearchHit, type SearchResult, searchErrors } from "../../search/search.js";
import { snippetOf, type TextSpan } from "../../search/snippet.js";
import { builder } from "../builder.js";
import { defineConnection, pageArgs } from "../connection.js";
import type { Context } from "../context.js";
import { ErrorFilterInput } from "../error-filter.js";
import type { ErrorList } from "../error-list.js";
import { FACET_DESCRIPTION, FacetValueRef, facetArgs, facetOf } from "../facet.js";
import { loadDetails, loadError, required } from "../nodes.js";
import { WHOLE_GRAPH } from "../policy.js";
import { ErrorRef } from "../refs.js";

const TextSpanRef = builder.objectRef<TextSpan>("TextSpan").implement({
  description: "A piece of a snippet.",
  fields: (t) => ({
    text: t.exposeString("text", { description: "Plain text, never HTML: escape it before you show it." }),
    matched: t.exposeBoolean("matched", { description: "Whether it is a word that the query asked for." }),
  }),
});

const CorrectionRef = builder.objectRef<Correction>("Correction").implement({
  description: "A word of a query that no error has, and what was searched for in its place.",
  fields: (t) => ({
    typed: t.exposeString("typed", { description: "The word in the query." }),
    searched: t.exposeString("searched", { description: "A near spelling, or the parts of an identifier." }),
  }),
});

const { connection, edge } = defineConnection<SearchHit, ErrorRow, SearchResult>({
  name: "Search",
  description: "A page of the errors that a search found, best first.",
  node: ErrorRef,
  nodeOf: ({ errorKey }, context) => required(loadError(context, errorKey)),
  countCost: { points: 500 },
});

function asErrorList(context: Context, result: SearchResult): ErrorList {
  return {
    ...result,
    async page(): Promise<Page<ErrorRow>> {
      const page = await result.page();
      const hits = new Map(page.rows.map((hit) => [hit.errorKey, hit]));
      const rows = await Promise.all(page.rows.map(({ errorKey }) => required(loadError(context, errorKey))));
      return { ...page, rows, cursorOf: ({ key }) => page.cursorOf(hits.get(key) as SearchHit) };
    },
    narrowed: async (filter, page) => asErrorList(context, await result.narrowed(filter, page)),
  };
}

builder.objectFields(connection, (t) => ({
  facet: t.field({
    type: [FacetValueRef],
    description: FACET_DESCRIPTION,
    args: facetArgs(t.arg),
    extensions: { cost: { points: 500 } },
    resolve: (result, args, context) => facetOf(asErrorList(context, result), args),
  }),
  corrections: t.expose("corrections", {
    type: [CorrectionRef],
    description: "The words that were taken for typing slips. Put a word in quotes to keep it as it is.",
  }),
}));

builder.objectFields(edge, (t) => ({
  score: t.float({
    description: "How well the error fits, from 0 to 1. Compare scores only within one search.",
    resolve: ({ row }) => row.score / TOP_RANK,
  }),
  snippet: t.field({
    type: [TextSpanRef],
    description:
      "The passage of the error that shows the most of the query's words. Join the spans to read it.",
    extensions: { columns: OPTIONAL_PROPERTIES },
    resolve: async ({ row }, _args, context) => {
      const [error, details] = await Promise.all([
        required(loadError(context, row.errorKey)),
        required(loadDetails(context, row.errorKey)),
      ]);
      return snippetOf(error, details, row.query);
    },
  }),
}));

builder.queryField("search", (t) =>
  t.field({
    type: connection,
    description:
      "Finds errors by the words of their message, code, class, repo, tags, file and prose. The message and the code count most. For a line from a log, use `identify`.",
    args: {
      query: t.arg.string({
        required: true,
        description: `Words, all of which must occur, "phrases" and -exclusions. It finds the parts of CamelCase and SNAKE_CASE names, and survives a typing slip. Any text of up to ${MAX_QUERY_LENGTH} characters is a valid query.`,
      }),
      filter: t.arg({ type: ErrorFilterInput, description: "Keep only the errors that this selects." }),
      ...pageArgs(t.arg),
    },
    extensions: { cost: WHOLE_GRAPH },
    resolve: (_root, args, { session }) => searchErrors(session, args),
  }),
);
