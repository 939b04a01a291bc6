import type { Coverage } from "../../record/service.js";
import { countOf, formatCount } from "../../record/text.js";
import { Details } from "../parts/blocks.js";
import { CountTable } from "../parts/count-table.js";
import { Heading } from "../parts/heading.js";
import { listLink, PAGE_INFO, type PageInfo, Pager } from "../parts/paging.js";
import type { PageOrResponse } from "../respond.js";
import { ask, PageFailure, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const query = `
  query DependenciesPage($name: String!, $direct: Boolean, $coverage: Coverage, $after: String) {
    service(name: $name) {
      name url
      dependencies(direct: $direct, coverage: $coverage, first: 100, after: $after) {
        totalCount ${PAGE_INFO}
        edges { direct development coverage node { version errorCount package { name ecosystem url } } }
      }
    }
  }`;

const COVERAGES: Record<Coverage, string> = {
  EXACT: "scanned",
  OTHER_VERSION: "known from another version",
  NONE: "not covered",
};

interface Dependency {
  direct: boolean;
  development: boolean;
  coverage: Coverage;
  node: { version: string; errorCount: number; package: { name: string; ecosystem: string; url: string } };
}

interface Service {
  name: string;
  url: string;
  dependencies: { totalCount: number; pageInfo: PageInfo; edges: Dependency[] };
}

export async function dependenciesPage(visit: Visit, name: string): Promise<PageOrResponse> {
  const { params } = visit;
  const coverage = params.get("coverage") || null;
  if (coverage && !Object.hasOwn(COVERAGES, coverage))
    throw new PageFailure(400, `"coverage" takes one of ${Object.keys(COVERAGES).join(", ")}.`);
  const direct = params.has("direct") || null;
  const operation = { query, variables: { name, direct, coverage, after: params.get("after") || null } };
  const { service } = await ask<{ service: Service | null }>(visit, operation);
  if (!service) return notFound(visit, `There is no service “${name}” here.`, { words: name });

  const { totalCount, pageInfo, edges } = service.dependencies;
  const choices = [
    { text: "all", coverage: null, direct: null },
    { text: "direct", coverage: null, direct: "1" },
    ...Object.entries(COVERAGES).map(([coverage, text]) => ({ text, coverage, direct: null })),
  ];
  return {
    title: `Dependencies of ${service.name}`,
    section: "Services",
    operation,
    body: (
      <>
        <Heading above={<a href={service.url}>{service.name}</a>} title="Dependencies" />
        <section id="list">
          <header class="list-header">
            <h2>{countOf(totalCount, "dependency")}</h2>
            <Details
              items={choices.map(({ text, ...changes }) => <a href={listLink(visit, changes)}>{text}</a>)}
            />
          </header>
          <CountTable
            head={["Release", "Errors"]}
            rows={edges.map(({ direct, development, coverage, node }) => [
              <>
                <a href={node.package.url}>{node.package.name}</a> {node.version}
                <Details
                  items={[
                    node.package.ecosystem,
                    direct ? "direct" : "transitive",
                    development && "for development",
                    COVERAGES[coverage],
                  ]}
                />
              </>,
              coverage !== "NONE" && formatCount(node.errorCount),
            ])}
          />
          <Pager visit={visit} pageInfo={pageInfo} isForwardOnly />
        </section>
      </>
    ),
  };
}
