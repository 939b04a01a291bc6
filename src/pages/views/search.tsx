import type { VNode } from "preact";
import { type Listed, Results } from "../parts/error-list.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { ALL_FACETS, facetFilter, selectFacets } from "../parts/facets.js";
import { FilterForm } from "../parts/filter-form.js";
import { Heading } from "../parts/heading.js";
import { PAGE_ARGUMENTS, PAGE_INFO, PAGE_VARIABLES, pageVariables } from "../parts/paging.js";
import { type PageOrResponse, redirect } from "../respond.js";
import { ask, linkWith, type Visit } from "../visit.js";

const query = `
  query SearchPage($words: String!, $filter: ErrorFilter, ${PAGE_VARIABLES}) {
    search(query: $words, filter: $filter, ${PAGE_ARGUMENTS}) {
      totalCount ${PAGE_INFO}
      corrections { typed searched }
      edges { snippet { text matched } node { ...ErrorRow } }
      ${selectFacets(ALL_FACETS)}
    }
  }
  ${ERROR_ROW_FRAGMENT}`;

const printedQuery = `
  query Printed($words: String!) { identify(text: $words) { verdict matches { error { ...ErrorRow } } } }
  ${ERROR_ROW_FRAGMENT}`;

interface Printed {
  identify: { verdict: string; matches: { error: ListedError }[] };
}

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

/** A message as it was printed holds values, which no record has among its words. */
async function errorsThatPrint(visit: Visit, words: string): Promise<ListedError[]> {
  const { identify } = await ask<Printed>(visit, { query: printedQuery, variables: { words } });
  return identify.verdict === "UNKNOWN" ? [] : identify.matches.map(({ error }) => error);
}

export async function searchPage(visit: Visit): Promise<PageOrResponse> {
  const words = visit.params.get("q")?.trim();
  if (!words) return redirect(303, linkWith({ ...visit, path: "/-/errors/" }, { q: null }));

  const variables = { words, filter: facetFilter(visit), ...pageVariables(visit) };
  const operation = { query, variables };
  const { search } = await ask<{ search: Found }>(visit, operation);
  const isMiss = search.totalCount === 0 && Object.keys(variables.filter).length === 0;
  const printing = isMiss ? await errorsThatPrint(visit, words) : [];
  const rows = isMiss ? printing.map((error) => <ErrorRow error={error} />) : search.edges.map(rowOf);
  const list = isMiss ? { ...search, totalCount: printing.length } : search;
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
          {printing.length > 0 && (
            <p class="lead">No error has all these words, but these can print such a message.</p>
          )}
        </Heading>
        <Results visit={visit} list={list} form={form} rows={rows} />
      </>
    ),
  };
}
