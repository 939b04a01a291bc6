import type { VNode } from "preact";
import { mayWriteTo } from "../../record/rights.js";
import { curationSections } from "../editing/sections.js";
import { type Draft, submit } from "../editing/submit.js";
import { describeError, type ErrorPage } from "../error-page/describe.js";
import { ERROR_FACTS_FRAGMENT, type ErrorFacts } from "../error-page/facts.js";
import { toMarkdown } from "../error-page/to-markdown.js";
import { headline } from "../error-page/wording.js";
import { anchorOf, blockOf, inline, sectionOf } from "../parts/blocks.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { Neighbourhood } from "../parts/neighbourhood.js";
import { sightingsChart } from "../parts/sightings-chart.js";
import { movedTo, type PageOrResponse, redirect, textResponse } from "../respond.js";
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
        {visit.site.account?.canWrite && <a href="#history">History</a>}
        <a class="needs-script" href="#neighbourhood">
          Neighbourhood
        </a>
      </nav>
      <a href={linkWith(visit, { format: "markdown" })}>This page as Markdown</a>
    </div>
  );
}

/** For a form whose error was removed while it was being filled in. */
function unsavedPage({ form }: Draft): Page {
  const texts = ["documentation", "solution", "text", "url"].flatMap((name) =>
    form.getAll(name).filter(Boolean),
  );
  const title = "This error has been removed";
  const body = (
    <Heading above={404} title={title}>
      <p class="lead">Nothing was saved. This is what you wrote.</p>
      {texts.map((text) => blockOf({ kind: "message", text }))}
    </Heading>
  );
  return { title, status: 404, body };
}

export async function errorPage(
  visit: Visit,
  repo: string,
  slug: string,
  draft?: Draft,
): Promise<PageOrResponse> {
  const operation = { query, variables: { repo, slug } };
  const { error } = await ask<{ error: ErrorFacts | null }>(visit, operation);
  if (!error && draft) return unsavedPage(draft);
  if (!error) return notFound(visit, `${repo} has no error “${slug}” here.`, { words: slug, repo });
  const moved = !draft && movedTo(visit, error.url);
  if (moved) return moved;

  const page = describeError(error, visit.site.baseUrl);
  if (visit.params.get("format") === "markdown") return textResponse("text/markdown", toMarkdown(page));
  const chart = await sightingsChart(visit, { errors: [error.id] });
  const { account } = visit.site;
  const curation = await curationSections(visit, error, draft);
  return {
    ...(draft && { status: draft.problem.code === "CONFLICT" ? 409 : 422 }),
    title: `${page.title} · ${error.repo.name}`,
    description: headline(error.documentation ?? error.errorMessage),
    section: "Errors",
    operation,
    body: (
      <article>
        <Heading above={inline(page.byline)} title={page.title}>
          {account && mayWriteTo(account, error.repo.name) && (
            <p class="details">
              <a href="#improve">Improve this entry</a>
            </p>
          )}
        </Heading>
        <div class="with-aside">
          <div>
            {page.sections.slice(0, 1).map(sectionOf)}
            {chart}
            {page.sections.slice(1).map(sectionOf)}
            {curation}
          </div>
          <Contents visit={visit} page={page} />
        </div>
        <Neighbourhood root={visit.root} id={error.id} />
        <footer class="provenance">{inline(page.footer)}</footer>
      </article>
    ),
  };
}

export async function errorForm(
  visit: Visit,
  repo: string,
  slug: string,
  form: URLSearchParams,
): Promise<PageOrResponse> {
  const outcome = await submit(visit, form);
  return typeof outcome === "string"
    ? redirect(303, `${visit.root}${visit.path}#${outcome}`)
    : errorPage(visit, repo, slug, outcome);
}
