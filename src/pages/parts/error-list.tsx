// A list of errors that pages and filters: the whole catalogue's, or a repo's, family's or tag's.
import type { VNode } from "preact";
import { countOf } from "../../record/text.js";
import type { Visit } from "../visit.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "./error-row.js";
import {
  ChosenFacets,
  type FacetCounts,
  type FacetName,
  Facets,
  facetFilter,
  selectFacets,
} from "./facets.js";
import { FilterForm } from "./filter-form.js";
import { PAGE_ARGUMENTS, PAGE_INFO, PAGE_VARIABLES, type PageInfo, Pager, pageVariables } from "./paging.js";

const LIST_VARIABLES = `$filter: ErrorFilter, ${PAGE_VARIABLES}`;

export interface Listed extends FacetCounts {
  totalCount: number;
  pageInfo: PageInfo;
}

export interface ListedErrors extends Listed {
  nodes: ListedError[];
}

/** A query that declares what `selectErrors` needs, besides its own variables. */
export function listQuery(name: string, variables: string[], selection: string): string {
  return `query ${name}(${[...variables, LIST_VARIABLES].join(", ")}) { ${selection} } ${ERROR_ROW_FRAGMENT}`;
}

/** The `errors` field, for a `listQuery`. */
export function selectErrors(facets: FacetName[]): string {
  return `errors(filter: $filter, ${PAGE_ARGUMENTS}) {
    totalCount ${PAGE_INFO} nodes { ...ErrorRow } ${selectFacets(facets)}
  }`;
}

export function listVariables(visit: Visit): Record<string, unknown> {
  const messageContains = visit.params.get("q")?.trim();
  return {
    filter: { ...facetFilter(visit), ...(messageContains && { messageContains }) },
    ...pageVariables(visit),
  };
}

interface ResultsProps {
  visit: Visit;
  list: Listed;
  form: VNode;
  rows: VNode[];
}

export function Results({ visit, list, form, rows }: ResultsProps): VNode {
  return (
    <section id="list" class="with-aside">
      <div>
        <header class="list-header">
          <h2>{countOf(list.totalCount, "error")}</h2>
          {form}
        </header>
        <ChosenFacets visit={visit} />
        {rows.length > 0 ? (
          <ul class="rows">{rows}</ul>
        ) : (
          <p class="empty">No error matches. Try fewer words, or remove a filter.</p>
        )}
        <Pager visit={visit} pageInfo={list.pageInfo} />
      </div>
      <Facets visit={visit} counts={list} />
    </section>
  );
}

export function ErrorList({ visit, errors }: { visit: Visit; errors: ListedErrors }): VNode {
  const form = <FilterForm visit={visit} label="Message contains" />;
  const rows = errors.nodes.map((error) => <ErrorRow error={error} />);
  return <Results visit={visit} list={errors} form={form} rows={rows} />;
}
