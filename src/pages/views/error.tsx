import type { VNode } from "preact";
import { describeError, type ErrorPage } from "../error-page/describe.js";
import { ERROR_FACTS_FRAGMENT, type ErrorFacts } from "../error-page/facts.js";
import { toMarkdown } from "../error-page/to-markdown.js";
import { headline } from "../error-page/wording.js";
import { anchorOf, inline, sectionOf } from "../parts/blocks.js";
import { Heading } from "../parts/heading.js";
import { Neighbourhood } from "../parts/neighbourhood.js";
import { sightingsChart } from "../parts/sightings-chart.js";
import { movedTo, type PageOrResponse, textResponse } from "../respond.js";
import { ask, linkWith, type Visit } from "../visit.js";
import { notFound } from "./not-found.js";

const query = `
  query ErrorPage($repo: String!, $slug: String!) { error(repo: $repo, slug: $slug) { ...ErrorFacts } }
  ${ERROR_FACTS_FRAGMENT}`;

function Contents({ visit, page }: { visit: Visit; page: ErrorPage }): VNode {
  return (
    <div class="contents">
      <nav aria-label="On this page">
        {page.sections.map(({ heading }) => (
          <a href={`#${anchorOf(heading)}`}>{heading}</a>
        ))}
        <a class="needs-script" href="#neighbourhood">
          Neighbourhood
        </a>
      </nav>
      <a href={linkWith(visit, { format: "markdown" })}>This page as Markdown</a>
    </div>
  );
}

export async function errorPage(visit: Visit, repo: string, slug: string): Promise<PageOrResponse> {
  const operation = { query, variables: { repo, slug } };
  const { error } = await ask<{ error: ErrorFacts | null }>(visit, operation);
  if (!error) return notFound(visit, `${repo} has no error “${slug}” here.`, { words: slug, repo });
  const moved = movedTo(visit, error.url);
  if (moved) return moved;

  const page = describeError(error, visit.site.baseUrl);
  if (visit.params.get("format") === "markdown") return textResponse("text/markdown", toMarkdown(page));
  const chart = await sightingsChart(visit, { errors: [error.id] });
  return {
    title: `${page.title} · ${error.repo.name}`,
    description: headline(error.documentation ?? error.errorMessage),
    section: "Errors",
    operation,
    body: (
      <article>
        <Heading above={inline(page.byline)} title={page.title} />
        <div class="with-aside">
          <div>
            {page.sections.slice(0, 1).map(sectionOf)}
            {chart}
            {page.sections.slice(1).map(sectionOf)}
          </div>
          <Contents visit={visit} page={page} />
        </div>
        <Neighbourhood root={visit.root} id={error.id} />
        <footer class="provenance">{inline(page.footer)}</footer>
      </article>
    ),
  };
}
