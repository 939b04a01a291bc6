import { countOf } from "../../record/text.js";
import { type Block, list, paragraph, paragraphs, prose, sections } from "../error-page/blocks.js";
import { headline } from "../error-page/wording.js";
import { BarChart } from "../parts/bar-chart.js";
import { Details, inline, sectionOf } from "../parts/blocks.js";
import {
  BAR_ARGUMENTS,
  BAR_PAGING,
  BAR_VARIABLES,
  type BarPage,
  barVariables,
  chartPart,
} from "../parts/chart-length.js";
import { ErrorList, type ListedErrors, listQuery, listVariables, selectErrors } from "../parts/error-list.js";
import { Heading } from "../parts/heading.js";
import { Neighbourhood } from "../parts/neighbourhood.js";
import { listLink } from "../parts/paging.js";
import { movedTo, type PageOrResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const query = listQuery(
  "FamilyPage",
  ["$slug: String!", BAR_VARIABLES],
  `services { totalCount }
  family(slug: $slug) {
    id url slug title summary background commonCauses { cause detail } fixes hasBundledArticle
    errorCount repoCount reportedRepoCount
    repos(${BAR_ARGUMENTS}) { ${BAR_PAGING} edges { errorCount node { name } } }
    ${selectErrors(["repo", "severity", "language", "tag"])}
  }`,
);

interface Family {
  id: string;
  url: string;
  slug: string;
  title: string;
  summary: string | null;
  background: string | null;
  commonCauses: { cause: string; detail: string }[];
  fixes: string[];
  hasBundledArticle: boolean;
  errorCount: number;
  repoCount: number;
  reportedRepoCount: number | null;
  repos: BarPage<{ errorCount: number; node: { name: string } }>;
  errors: ListedErrors;
}

function causes({ commonCauses }: Family): Block[] {
  return commonCauses.map(({ cause, detail }) =>
    paragraph({ kind: "strong", text: cause }, "\n", ...prose(detail)),
  );
}

export async function familyPage(visit: Visit, slug: string): Promise<PageOrResponse> {
  const operation = { query, variables: { slug, ...barVariables(visit, 12), ...listVariables(visit) } };
  const { family, services } = await ask<{ family: Family | null; services: { totalCount: number } }>(
    visit,
    operation,
  );
  if (!family) return notFound(visit, `There is no family “${slug}” here.`, { words: slug });
  const moved = movedTo(visit, family.url);
  if (moved) return moved;

  const { errorCount, repoCount, reportedRepoCount } = family;
  const article = sections({
    Background: paragraphs(family.background),
    "Common causes": causes(family),
    "What usually helps": list("steps", family.fixes),
  });
  const bars = family.repos.edges.map(({ node, errorCount: value }) => ({
    label: node.name,
    url: listLink(visit, { repo: node.name }),
    value,
  }));
  const facts = [
    `${countOf(errorCount, "error")} in ${countOf(repoCount, "library")}`,
    (reportedRepoCount ?? 0) > repoCount && `its publisher counts ${reportedRepoCount} libraries`,
    errorCount > 0 && services.totalCount > 0 && (
      <a href={`${visit.root}/-/services/?${new URLSearchParams({ family: family.slug })}`}>
        which services can meet it
      </a>
    ),
    family.slug,
    family.hasBundledArticle && "the article is model-written",
  ];
  return {
    title: family.title,
    description: family.summary && headline(family.summary),
    section: "Families",
    operation,
    body: (
      <>
        <Heading above={<span data-kind="family">Family</span>} title={family.title}>
          {family.summary && <p class="lead prose">{inline(prose(family.summary))}</p>}
          <Details items={facts} />
        </Heading>
        <div class={article.length > 0 ? "with-aside wide-aside" : "charts"}>
          {article.length > 0 && <article>{article.map(sectionOf)}</article>}
          <BarChart {...chartPart(visit, "By library", family.repos)} unit="errors" kind="repo" bars={bars} />
        </div>
        {errorCount > 0 && <Neighbourhood root={visit.root} id={family.id} />}
        <ErrorList visit={visit} errors={family.errors} />
      </>
    ),
  };
}
