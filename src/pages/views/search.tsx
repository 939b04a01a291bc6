import type { VNode } from "preact";
import { type Listed, Results } from "../parts/error-list.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { ALL_FACETS, facetFilter, selectFacets } from "../parts/facets.js";
import { FilterForm } from "../parts/filter-form.js";
import { Heading } from "../parts/heading.js";
import { PAGE_INFO, PAGE_SIZE } from "../parts/paging.js";
import { type PageOrResponse, redirect } from "../respond.js";
import { ask, linkWith, type Visit } from "../visit.js";

const query = `
  query SearchPage($words: String!, $filter: ErrorFilter, $after: String) {
    search(query: $words, filter: $filter, first: ${PAGE_SIZE}, after: $after) {
      totalCount ${PAGE_INFO}
      corrections { typed searched }
      edges { snippet { text matched } node { ...ErrorRow } }
      ${selectFacets(ALL_FACETS)}
    }
  }
  ${ERROR_ROW_FRAGMENT}`;

interface Hit {
  snippet: { text: string; matched: boolean }[];
  node: ListedError;
}

interface Found extends Listed {
  corrections: { typed: string; searched: string }[];
  edges: Hit[];
}

function rowOf({ snippet, node }: Hit): VNode {
  const marked = snippet.map(({ text, matched }) => (matched ? <mark>{text}</mark> : text));
  const plain = snippet.map(({ text }) => text).join("");
  if (plain === node.errorMessage) return <ErrorRow error={node} title={marked} />;
  return <ErrorRow error={node}>{plain && <p class="snippet">{marked}</p>}</ErrorRow>;
}

export async function searchPage(visit: Visit): Promise<PageOrResponse> {
  const words = visit.params.get("q")?.trim();
  if (!words) return redirect(303, linkWith({ ...visit, path: "/-/errors/" }, { q: null }));

  const variables = { words, filter: facetFilter(visit), after: visit.params.get("after") || null };
  const operation = { query, variables };
  const { search } = await ask<{ search: Found }>(visit, operation);
  const form = <FilterForm visit={visit} label="Words to search for" button="Search" />;
  return {
    title: `Search for ${words}`,
    section: "Errors",
    operation,
    body: (
      <>
        <Heading above="Search" title={words}>
          {search.corrections.map(({ typed, searched }) => (
            <p class="lead">
              No error has “{typed}”, so these are the results for “{searched}”.
            </p>
          ))}
        </Heading>
        <Results visit={visit} list={search} form={form} rows={search.edges.map(rowOf)} forwardOnly />
      </>
    ),
  };
}
