import type { VNode } from "preact";
import { countOf, formatCount } from "../../record/text.js";
import { type Bar, BarChart } from "../parts/bar-chart.js";
import { Details } from "../parts/blocks.js";
import { ErrorList, type ListedErrors, listQuery, listVariables, selectErrors } from "../parts/error-list.js";
import { type FacetName, spellFacet } from "../parts/facets.js";
import { Heading } from "../parts/heading.js";
import { Neighbourhood } from "../parts/neighbourhood.js";
import { listLink } from "../parts/paging.js";
import { PasteBox } from "../parts/paste-box.js";
import { sightingsChart } from "../parts/sightings-chart.js";
import { movedTo, type PageOrResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";
import { recordedServicePage } from "./recorded-service.js";

const query = listQuery(
  "ServicePage",
  ["$name: String!"],
  `service(name: $name) {
    id url name repo { name url }
    dependencies { totalCount }
    OTHER_VERSION: dependencies(coverage: OTHER_VERSION) { totalCount }
    NONE: dependencies(coverage: NONE) { totalCount }
    all: errors {
      totalCount
      package: facet(by: PACKAGE, top: 8) { value count }
      family: facet(by: FAMILY, top: 8) { value count }
      strategy: facet(by: HANDLING_STRATEGY) { value count }
    }
    ${selectErrors(["package", "family", "tag"])}
  }`,
);

type Counted = { totalCount: number };
type Charted = Extract<FacetName, "package" | "family" | "strategy">;

interface Service extends Record<"dependencies" | "OTHER_VERSION" | "NONE", Counted> {
  id: string;
  url: string;
  name: string;
  repo: { name: string; url: string } | null;
  all: Counted & Record<Charted, { value: string; count: number }[]>;
  errors: ListedErrors;
}

function Facts({ service }: { service: Service }): VNode {
  const { url, repo, all, dependencies } = service;
  const gap = (coverage: "OTHER_VERSION" | "NONE", words: string): VNode | false =>
    service[coverage].totalCount > 0 && (
      <a href={`${url}dependencies/?coverage=${coverage}`}>
        {formatCount(service[coverage].totalCount)} {words}
      </a>
    );
  return (
    <Details
      items={[
        countOf(all.totalCount, "error"),
        repo && <a href={repo.url}>{repo.name}</a>,
        <a href={`${url}dependencies/`}>{countOf(dependencies.totalCount, "dependency")}</a>,
        gap("OTHER_VERSION", "known from another version"),
        gap("NONE", "not covered"),
      ]}
    />
  );
}

export async function servicePage(visit: Visit, name: string): Promise<PageOrResponse> {
  const operation = { query, variables: { name, ...listVariables(visit) } };
  const { service } = await ask<{ service: Service | null }>(visit, operation);
  if (!service) return recordedServicePage(visit, name);
  const moved = movedTo(visit, service.url);
  if (moved) return moved;

  const bars = (facet: Charted): Bar[] =>
    service.all[facet].map(({ value, count }) => ({
      label: spellFacet(facet, value),
      url: listLink(visit, { [facet]: spellFacet(facet, value) }),
      value: count,
    }));
  return {
    title: service.name,
    section: "Services",
    operation,
    hasOwnBox: true,
    body: (
      <>
        <Heading above={<span data-kind="service">Service</span>} title={service.name}>
          <Facts service={service} />
        </Heading>
        <section>
          <PasteBox root={visit.root} service={service.name} />
        </section>
        {await sightingsChart(visit, { services: [service.name] })}
        <div class="charts">
          <BarChart title="Packages" unit="errors" kind="package" bars={bars("package")} />
          <BarChart title="Families" unit="errors" kind="family" bars={bars("family")} />
          <BarChart title="Strategies" unit="errors" kind="error" bars={bars("strategy")} />
        </div>
        <Neighbourhood root={visit.root} id={service.id} />
        <ErrorList visit={visit} errors={service.errors} />
      </>
    ),
  };
}
