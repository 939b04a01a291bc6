// The parts of an error's page and their order, for the HTML and the Markdown alike.

import { asShown, pageTitleOf } from "../../record/saved-page.js";
import { countOf } from "../../record/text.js";
import {
  type Block,
  type CodeBlock,
  headed,
  link,
  list,
  noteBlock,
  paragraph,
  paragraphs,
  type Section,
  type Span,
  sections,
  webUrl,
} from "./blocks.js";
import { borrowedFixes } from "./borrowed-fixes.js";
import { type ErrorFacts, type RelatedFacts, SITES_SHOWN, type SiteFacts } from "./facts.js";
import { modelMark } from "./model-mark.js";
import { customFields, editors } from "./team-parts.js";
import { dayOf, fullPlace, headline, inWords, shortCommit, shortPlace } from "./wording.js";

const RELEASE_IN_PATH = /\/blob\/(v?\d+\.\d+\.\d+)\//;

export interface ErrorPage {
  title: string;
  byline: Span[];
  sections: Section[];
  footer: Span[];
}

function code(error: ErrorFacts, text: string | null): CodeBlock[] {
  const extension = error.filePath?.match(/\.(\w+)$/)?.[1]?.toLowerCase() ?? "";
  return text ? [{ kind: "code", text: text.trimEnd(), extension }] : [];
}

function sourceLink({ githubUrl, analyzedSha }: ErrorFacts): Block[] {
  const url = webUrl(githubUrl);
  if (!url) return [];
  const view = link(url.hostname === "github.com" ? "View on GitHub" : `View on ${url.hostname}`, url.href);
  const isAtCommit = analyzedSha !== null && url.href.includes(shortCommit(analyzedSha));
  const pin = isAtCommit ? shortCommit(analyzedSha) : url.pathname.match(RELEASE_IN_PATH)?.[1];
  return [pin ? paragraph(view, ` (pinned to ${pin})`) : paragraph(view)];
}

/** A record with no excerpt of its own shows that of a scanned site. */
function source(record: ErrorFacts): Block[] {
  const site = record.sourceCode ? undefined : record.sites.find(({ sourceCode }) => sourceCode);
  const error = site ? { ...record, ...site, url: record.url, githubUrl: site.url } : record;
  const place = fullPlace(error);
  const numbering = { firstLine: error.sourceCodeStart, markedLine: error.lineNumber };
  return [
    ...(place ? [paragraph("Thrown at ", { kind: "code", text: place })] : []),
    ...code(error, error.sourceCode).map((block) => ({ ...block, ...numbering })),
    ...sourceLink(error),
  ];
}

function describeSite(site: SiteFacts): Span[] {
  const place = fullPlace(site) ?? "";
  const url = webUrl(site.url);
  const labelled = (label: string, text: string | null): Span[] =>
    text ? [label, { kind: "code", text }] : [];
  return [
    url ? link(place, url.href) : place,
    ...labelled(" of ", site.release?.purl ?? null),
    ...labelled(" in ", site.function),
    ...labelled(" when ", site.condition),
  ];
}

function sites({ sites, owners }: ErrorFacts): Block[] {
  const items = sites.map((site, index) =>
    index < SITES_SHOWN ? describeSite(site) : ["and more, which the API lists"],
  );
  return [
    ...headed("Where it is raised", items.length > 0 ? [{ kind: "bullets", items }] : []),
    ...paragraphs(owners.join(", "), "Owners"),
  ];
}

function services({ services: { nodes, totalCount } }: ErrorFacts): Block[] {
  if (totalCount === 0) return [];
  const more =
    totalCount > nodes.length
      ? [paragraph(`And ${totalCount - nodes.length} more, which the API lists.`)]
      : [];
  return [{ kind: "tags", links: nodes.map(({ name, url }) => link(name, url)) }, ...more];
}

function defences(error: ErrorFacts): Block[] {
  return [
    ...paragraphs(error.handlingStrategy && inWords(error.handlingStrategy), "Strategy"),
    ...headed("Validate before calling", code(error, error.validationCode)),
    ...headed("Type guard", code(error, error.typeGuard)),
    ...headed("Try / catch", code(error, error.tryCatchPattern)),
    ...headed("Prevention", list("bullets", error.preventionTips)),
  ];
}

function failureClass({ family }: ErrorFacts): Block[] {
  if (!family) return [];
  const { title, url, repoCount, reportedRepoCount } = family;
  const span = Math.max(repoCount, reportedRepoCount ?? 0);
  const imported = span > repoCount ? `, ${repoCount} of them in this graph` : "";
  const reach = ` — this error's family across ${countOf(span, "library")}${imported}.`;
  return [paragraph("Background: ", link(title, url), reach)];
}

function whyRelated({ reasons, link: linkKind, sharedTags }: RelatedFacts): string {
  const inOwnWords: Record<string, string> = {
    SHARED_TAGS: `shared tags (${sharedTags.map((tag) => tag.name).join(", ")})`,
    LISTED: "listed by the publisher",
    CURATED: `linked by the team (${inWords(linkKind ?? "SEE_ALSO")})`,
  };
  return reasons.map((reason) => inOwnWords[reason] ?? inWords(reason)).join(", ");
}

/** The titles on its saved page that no edge stands for yet. One that is listed twice means two errors. */
function awaitedTitles({ listedTitles, related }: ErrorFacts): string[] {
  const linked = related.edges
    .filter(({ reasons }) => reasons.includes("LISTED"))
    .map(({ node }) => pageTitleOf(node));
  return listedTitles.filter((title) => {
    const at = linked.indexOf(asShown(title));
    if (at !== -1) linked.splice(at, 1);
    return at === -1;
  });
}

function related(error: ErrorFacts, inSameRepo: boolean): Block[] {
  const items = error.related.edges
    .filter(({ node }) => (node.repo.name === error.repo.name) === inSameRepo)
    .map((edge) => ({
      title: link(headline(edge.node.errorMessage), edge.node.url),
      details: [inSameRepo ? shortPlace(edge.node) : edge.node.repo.name, whyRelated(edge)].filter(
        (detail) => detail !== null,
      ),
    }));
  const details = ["listed by the publisher, and not in this graph yet"];
  const all = [...items, ...(inSameRepo ? awaitedTitles(error) : []).map((title) => ({ title, details }))];
  return all.length > 0 ? [{ kind: "errors", items: all }] : [];
}

function tags(error: ErrorFacts): Block[] {
  const links = error.tags.map(({ name, url }) => link(name, url));
  return links.length > 0 ? [{ kind: "tags", links }] : [];
}

function footer(error: ErrorFacts, baseUrl: string): Span[] {
  const isAiAssisted = error.origin !== "RECORD" || error.datasetVersion !== null;
  const method = error.origin === "SCAN" ? "Scan" : isAiAssisted ? "AI-assisted analysis" : "Analysis";
  const commit = error.analyzedSha ? `@${shortCommit(error.analyzedSha)}` : "";
  const day = error.analyzedAt ? ` (${dayOf(error.analyzedAt)})` : "";
  const jsonPath = `/api/errors/${error.id}`;
  return [
    `${method} of ${error.repo.name}${commit}${day}.${editors(error)} Data as JSON: `,
    link(jsonPath, baseUrl + jsonPath),
    ".",
  ];
}

export function describeError(error: ErrorFacts, baseUrl: string): ErrorPage {
  const status = error.httpStatus && `HTTP ${error.httpStatus}`;
  const kind = [inWords(error.severity), error.errorClass, status].filter(Boolean);
  return {
    title: error.errorCode ?? headline(error.errorMessage),
    byline: [link(error.repo.name, error.repo.url), ` · ${kind.join(" · ")}`],
    sections: sections({
      "Error message": [{ kind: "message", text: error.errorMessage }],
      "What it means": [...paragraphs(error.documentation), ...modelMark(error)],
      Source: [...source(error), ...sites(error)],
      Solutions: list("steps", error.solutions),
      "Example fix": code(error, error.exampleFix),
      "More details": customFields(error),
      "Team notes": error.notes.map(noteBlock),
      "What usually helps": borrowedFixes(error),
      "When it happens": [
        ...paragraphs(error.triggerScenarios, "Trigger"),
        ...paragraphs(error.commonSituations, "Common situations"),
      ],
      "Services that can meet it": services(error),
      "Defensive patterns": defences(error),
      "Understand the failure class": failureClass(error),
      Tags: tags(error),
      "Related errors": [
        ...headed("In this library", related(error, true)),
        ...headed("In other libraries", related(error, false)),
      ],
    }),
    footer: footer(error, baseUrl),
  };
}
