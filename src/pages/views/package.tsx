import type { VNode } from "preact";
import { namePackage } from "../../record/packages.js";
import { countOf, formatCount } from "../../record/text.js";
import { link } from "../error-page/blocks.js";
import { blockOf, Details } from "../parts/blocks.js";
import { CountTable } from "../parts/count-table.js";
import { ErrorList, type ListedErrors, listQuery, listVariables, selectErrors } from "../parts/error-list.js";
import { Heading } from "../parts/heading.js";
import { listLink } from "../parts/paging.js";
import { movedTo, type PageOrResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const query = listQuery(
  "PackagePage",
  ["$purl: String!"],
  `package(purl: $purl) {
    url name purl repo { name url }
    releases(first: 100) { purl version scanned errorCount }
    services(first: 100) { totalCount nodes { name url } }
  }
  ${selectErrors(["family", "severity", "tag"])}`,
);

interface Release {
  purl: string;
  version: string;
  scanned: boolean;
  errorCount: number;
}

interface Package {
  url: string;
  name: string;
  purl: string;
  repo: { name: string; url: string } | null;
  releases: Release[];
  services: { totalCount: number; nodes: { name: string; url: string }[] };
}

function Releases({ visit, releases }: { visit: Visit; releases: Release[] }): VNode {
  function changes(to: Release, index: number): VNode | string | undefined {
    if (!to.scanned) return "not scanned";
    const from = releases.slice(index + 1).find(({ scanned }) => scanned);
    const address = `${visit.root}/-/diff/?${new URLSearchParams({ from: from?.purl ?? "", to: to.purl })}`;
    return from && <a href={address}>Changes since {from.version}</a>;
  }
  return (
    <CountTable
      head={["Release", "Errors"]}
      rows={releases.map((release, index) => [
        <>
          <a href={listLink(visit, { package: release.purl })}>{release.version}</a>
          <Details items={[changes(release, index)]} />
        </>,
        formatCount(release.errorCount),
      ])}
    />
  );
}

export async function packagePage(
  visit: Visit,
  ecosystem: string,
  ...path: string[]
): Promise<PageOrResponse> {
  const name = path.join(ecosystem === "maven" ? ":" : "/");
  const purl = namePackage(ecosystem, name, null)?.purl ?? "";
  const { filter, ...paging } = listVariables(visit);
  // The address may narrow the list to one release.
  const operation = { query, variables: { purl, filter: { packages: [purl], anyOf: [filter] }, ...paging } };
  const { package: found, errors } = await ask<{ package: Package | null; errors: ListedErrors }>(
    visit,
    operation,
  );
  if (!found) return notFound(visit, `There is no package “${name}” here.`, { words: name });
  const moved = movedTo(visit, found.url);
  if (moved) return moved;

  const { repo, services } = found;
  return {
    title: found.name,
    section: "Libraries",
    operation,
    body: (
      <>
        <Heading above={<span data-kind="package">Package</span>} title={found.name}>
          <Details items={[found.purl, repo && <a href={repo.url}>{repo.name}</a>]} />
        </Heading>
        <section>
          <Releases visit={visit} releases={found.releases} />
        </section>
        {services.totalCount > 0 && (
          <section>
            <h2>Run by {countOf(services.totalCount, "service")}</h2>
            {blockOf({ kind: "tags", links: services.nodes.map(({ name, url }) => link(name, url)) })}
          </section>
        )}
        <ErrorList visit={visit} errors={errors} />
      </>
    ),
  };
}
