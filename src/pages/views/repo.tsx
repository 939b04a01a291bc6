import type { VNode } from "preact";
import { countOf } from "../../record/text.js";
import { dayOf, inWords, shortCommit } from "../error-page/wording.js";
import { BarChart } from "../parts/bar-chart.js";
import { Details } from "../parts/blocks.js";
import {
  BAR_ARGUMENTS,
  BAR_PAGING,
  BAR_VARIABLES,
  type BarPage,
  barVariables,
  chartPart,
} from "../parts/chart-length.js";
import { ErrorList, type ListedErrors, listQuery, listVariables, selectErrors } from "../parts/error-list.js";
import { NO_FAMILY } from "../parts/facets.js";
import { Heading } from "../parts/heading.js";
import { Neighbourhood } from "../parts/neighbourhood.js";
import { listLink } from "../parts/paging.js";
import { movedTo, type PageOrResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const query = listQuery(
  "RepoPage",
  ["$name: String!", BAR_VARIABLES],
  `repo(name: $name) {
    id url name description language stars analyzedSha analyzedAt errorCount
    families(${BAR_ARGUMENTS}) { ${BAR_PAGING} edges { errorCount node { slug } } }
    unfiled: errors(filter: { hasFamily: false }) { totalCount }
    all: errors { severities: facet(by: SEVERITY) { value count } }
    packages { name url }
    similar(top: 6) { score repo { name url } }
    ${selectErrors(["family", "severity", "tag"])}
  }`,
);

interface Repo {
  id: string;
  url: string;
  name: string;
  description: string | null;
  language: string | null;
  stars: number | null;
  analyzedSha: string | null;
  analyzedAt: string | null;
  errorCount: number;
  families: BarPage<{ errorCount: number; node: { slug: string } }>;
  unfiled: { totalCount: number };
  all: { severities: { value: string; count: number }[] };
  similar: { score: number; repo: { name: string; url: string } }[];
  packages: { name: string; url: string }[];
  errors: ListedErrors;
}

function Charts({ visit, repo }: { visit: Visit; repo: Repo }): VNode {
  const families = [
    ...repo.families.edges.map(({ node, errorCount }) => ({
      label: node.slug,
      family: node.slug,
      value: errorCount,
    })),
    { label: "In no family", family: NO_FAMILY, value: repo.unfiled.totalCount },
  ]
    .filter(({ value }) => value > 0)
    .map(({ family, ...bar }) => ({ ...bar, url: listLink(visit, { family }) }));
  const severities = repo.all.severities.map(({ value, count }) => ({
    label: inWords(value),
    url: listLink(visit, { severity: inWords(value) }),
    value: count,
  }));
  const similar = repo.similar.map(({ score, repo: { name, url } }) => ({
    label: name,
    url,
    value: score,
    figure: `${Math.round(score * 100)}%`,
  }));
  return (
    <div class="charts">
      <BarChart
        {...chartPart(visit, "Families", repo.families)}
        unit="errors"
        kind="family"
        bars={families}
      />
      <BarChart title="Severities" unit="errors" kind="error" bars={severities} />
      <BarChart title="Similar libraries" unit="likeness" kind="repo" bars={similar} scale={1} />
    </div>
  );
}

export async function repoPage(visit: Visit, name: string): Promise<PageOrResponse> {
  const operation = { query, variables: { name, ...barVariables(visit, 6), ...listVariables(visit) } };
  const { repo } = await ask<{ repo: Repo | null }>(visit, operation);
  if (!repo) return notFound(visit, `There is no library “${name}” here.`, { repo: name });
  const moved = movedTo(visit, repo.url);
  if (moved) return moved;

  const facts = [
    countOf(repo.errorCount, "error"),
    countOf(repo.families.totalCount, "family"),
    repo.language,
    repo.stars && countOf(repo.stars, "star"),
    repo.analyzedSha && `commit ${shortCommit(repo.analyzedSha)}`,
    repo.analyzedAt && `analysed on ${dayOf(repo.analyzedAt)}`,
  ];
  return {
    title: repo.name,
    description: repo.description,
    section: "Libraries",
    operation,
    body: (
      <>
        <Heading above={<span data-kind="repo">Library</span>} title={repo.name}>
          {repo.description && <p class="lead">{repo.description}</p>}
          <Details items={facts} />
          {repo.packages.length > 0 && (
            <Details
              items={["Published as", ...repo.packages.map(({ name, url }) => <a href={url}>{name}</a>)]}
            />
          )}
        </Heading>
        <Charts visit={visit} repo={repo} />
        {repo.errorCount > 0 && <Neighbourhood root={visit.root} id={repo.id} />}
        <ErrorList visit={visit} errors={repo.errors} />
      </>
    ),
  };
}
