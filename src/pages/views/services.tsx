// The list of services, which a family or a package narrows to those that can meet its errors.

import { countOf, formatCount } from "../../record/text.js";
import { Code } from "../parts/code.js";
import { CountTable } from "../parts/count-table.js";
import { ChosenFacets, facetFilter } from "../parts/facets.js";
import { FilterForm } from "../parts/filter-form.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { PAGE_INFO, type PageInfo, Pager } from "../parts/paging.js";
import { ask, type Visit } from "../visit.js";
import { recordedServices } from "./recorded-service.js";

const query = `
  query ServicesPage($matching: String, $filter: ErrorFilter, $after: String) {
    services(matching: $matching, filter: $filter, first: 50, after: $after) {
      totalCount ${PAGE_INFO}
      nodes { name url repo { name } dependencies { totalCount } }
    }
  }`;

interface Services {
  totalCount: number;
  pageInfo: PageInfo;
  nodes: { name: string; url: string; repo: { name: string } | null; dependencies: { totalCount: number } }[];
}

export async function servicesPage(visit: Visit): Promise<Page> {
  const { params } = visit;
  const variables = {
    matching: params.get("q"),
    filter: facetFilter(visit),
    after: params.get("after") || null,
  };
  const operation = { query, variables };
  const { services } = await ask<{ services: Services }>(visit, operation);
  const isFiltered = Object.keys(variables.filter).length > 0;
  const kept = new URLSearchParams([...params].filter(([name]) => name !== "q" && name !== "after"));
  return {
    title: "Services",
    section: "Services",
    operation,
    body: (
      <>
        <Heading title="Services">
          <p class="lead">
            {isFiltered
              ? "Those that can meet such an error."
              : "The programs that you run, with their dependencies."}
          </p>
        </Heading>
        <section id="list">
          <header class="list-header">
            <h2>{countOf(services.totalCount, "scanned service")}</h2>
            <FilterForm visit={visit} label="Name contains" />
          </header>
          <ChosenFacets visit={visit} />
          {services.nodes.length > 0 && (
            <CountTable
              head={["Name", "Dependencies"]}
              rows={services.nodes.map(({ name, url, repo, dependencies }) => [
                <>
                  <a href={isFiltered ? `${url}?${kept}#list` : url}>{name}</a>
                  {repo && <p class="details">{repo.name}</p>}
                </>,
                formatCount(dependencies.totalCount),
              ])}
            />
          )}
          {services.totalCount === 0 && params.size === 0 && (
            <Code kind="code" text="errgraph scan . --service NAME --dependencies" extension="sh" />
          )}
          <Pager visit={visit} pageInfo={services.pageInfo} isForwardOnly />
        </section>
        {params.size === 0 && (await recordedServices(visit))}
      </>
    ),
  };
}
