// The lists of libraries, families and tags, which differ only in their words and columns.
import type { VNode } from "preact";
import { countOf, formatCount } from "../../record/text.js";
import { ChosenFacets, facetFilter } from "../parts/facets.js";
import { FilterForm } from "../parts/filter-form.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import {
  listLink,
  PAGE_ARGUMENTS,
  PAGE_INFO,
  PAGE_VARIABLES,
  type PageInfo,
  Pager,
  pageVariables,
} from "../parts/paging.js";
import { ask, PageFailure, type Visit } from "../visit.js";

const ROWS = 50;
const DEFAULT_SORT = "errors";

/** By the value of the parameter `sort`. */
const COLUMNS = {
  name: { title: "Name", order: "NAME" },
  stars: { title: "Stars", order: "STARS" },
  analysed: { title: "Analysed", order: "ANALYZED_AT" },
  libraries: { title: "Libraries", order: "REPO_COUNT" },
  errors: { title: "Errors", order: "ERROR_COUNT" },
};

type Figure = Exclude<keyof typeof COLUMNS, "name">;
type Row = { name: string; url: string; about?: string | null } & Partial<
  Record<Figure, number | string | null>
>;

interface Directory {
  section: "Libraries" | "Families" | "Tags";
  noun: string;
  lead: string;
  orderType: string;
  /** Aliased to the fields of a Row. */
  selection: string;
  figures: Figure[];
}

const DIRECTORIES: Record<"repos" | "families" | "tags", Directory> = {
  repos: {
    section: "Libraries",
    noun: "library",
    lead: "The repositories whose errors are in this graph.",
    orderType: "RepoOrder",
    selection: "name about: description stars analysed: analyzedAt",
    figures: ["stars", "analysed", "errors"],
  },
  families: {
    section: "Families",
    noun: "family",
    lead: "Kinds of failure that libraries share, however they word them.",
    orderType: "GroupOrder",
    selection: "name: slug about: summary libraries: repoCount",
    figures: ["libraries", "errors"],
  },
  tags: {
    section: "Tags",
    noun: "tag",
    lead: "The subjects that errors touch.",
    orderType: "GroupOrder",
    selection: "name libraries: repoCount",
    figures: ["libraries", "errors"],
  },
};

function Table({ visit, figures, rows }: { visit: Visit; figures: Figure[]; rows: Row[] }): VNode {
  const sort = visit.params.get("sort") || DEFAULT_SORT;
  const isReversed = visit.params.has("reverse");
  const shown = figures.filter((figure) => rows.some((row) => row[figure] !== null));
  return (
    <table class="directory">
      <thead>
        <tr>
          {["name" as const, ...shown].map((column) => {
            const direction = (column === "name") !== isReversed ? "ascending" : "descending";
            const reverse = column === sort && !isReversed ? "1" : null;
            return (
              <th scope="col" aria-sort={column === sort ? direction : undefined}>
                <a href={listLink(visit, { sort: column, reverse })}>{COLUMNS[column].title}</a>
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            <td>
              <a href={row.url}>{row.name}</a>
              {row.about && <p class="details">{row.about}</p>}
            </td>
            {shown.map((figure) => (
              <td>
                {typeof row[figure] === "number"
                  ? formatCount(row[figure])
                  : row[figure]?.slice(0, "2026-01-31".length)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function orderOf({ params }: Visit, figures: Figure[]): string {
  const sorts = ["name" as const, ...figures];
  const sort = sorts.find((name) => name === (params.get("sort") || DEFAULT_SORT));
  if (!sort) throw new PageFailure(400, `This list can be sorted by ${sorts.join(", ")}.`);
  return COLUMNS[sort].order;
}

export async function directoryPage(visit: Visit, field: keyof typeof DIRECTORIES): Promise<Page> {
  const { section, noun, lead, orderType, selection, figures } = DIRECTORIES[field];
  const operation = {
    query: `query ${section}Page($matching: String, $filter: ErrorFilter, $order: ${orderType}!, $reverse: Boolean!, ${PAGE_VARIABLES}) {
      list: ${field}(matching: $matching, filter: $filter, orderBy: $order, reverse: $reverse, ${PAGE_ARGUMENTS}) {
        totalCount ${PAGE_INFO} nodes { url ${selection} errors: errorCount }
      }
    }`,
    variables: {
      matching: visit.params.get("q")?.trim() || null,
      filter: facetFilter(visit),
      order: orderOf(visit, figures),
      reverse: visit.params.has("reverse"),
      ...pageVariables(visit, ROWS),
    },
  };
  const { list } = await ask<{ list: { totalCount: number; pageInfo: PageInfo; nodes: Row[] } }>(
    visit,
    operation,
  );
  return {
    title: section,
    section,
    operation,
    body: (
      <>
        <Heading title={section}>
          <p class="lead">{lead}</p>
        </Heading>
        <section id="list">
          <header class="list-header">
            <h2>{countOf(list.totalCount, noun)}</h2>
            <FilterForm visit={visit} label="Name contains" />
          </header>
          <ChosenFacets visit={visit} />
          {list.nodes.length > 0 ? (
            <Table visit={visit} figures={figures} rows={list.nodes} />
          ) : (
            <p class="empty">No {noun} matches.</p>
          )}
          <Pager visit={visit} pageInfo={list.pageInfo} />
        </section>
      </>
    ),
  };
}
