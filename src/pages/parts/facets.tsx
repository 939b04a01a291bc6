// The ways to narrow a list of errors: from the address to an ErrorFilter, and from counts to links.
import type { VNode } from "preact";
import { HANDLING_STRATEGIES } from "../../record/error-record.js";
import { formatCount } from "../../record/text.js";
import { inWords } from "../error-page/wording.js";
import { PageFailure, type Visit } from "../visit.js";
import { listLink } from "./paging.js";

const VALUES_SHOWN = 6;
const SEVERITIES = ["critical", "error", "warning", "info"];

/** By the name of the parameter. Of one that is counted, that is in capitals the name of the dimension. */
const FACETS = {
  repo: { title: "Library", field: "repos" },
  family: { title: "Family", field: "families" },
  severity: { title: "Severity", field: "severities" },
  language: { title: "Language", field: "languages" },
  tag: { title: "Tag", field: "tags" },
  package: { title: "Package", field: "packages" },
  strategy: { title: "Strategy", field: "handlingStrategies" },
  service: { title: "Service", field: "services" },
};

/** By the value of the parameter `only`. They have no counts. */
const SELECTIONS = new Map([
  ["4xx", { title: "HTTP 4xx", filter: { httpStatusFrom: 400, httpStatusTo: 499 } }],
  ["5xx", { title: "HTTP 5xx", filter: { httpStatusFrom: 500, httpStatusTo: 599 } }],
  ["notes", { title: "With notes", filter: { hasNotes: true } }],
  ["undocumented", { title: "Undocumented", filter: { hasDocumentation: false } }],
  ["unsolved", { title: "With no solution", filter: { hasSolutions: false } }],
]);

/** As the parameter `family`. No slug has brackets. */
export const NO_FAMILY = "(none)";

export type FacetName = keyof typeof FACETS;
export type FacetCounts = Partial<Record<FacetName, { value: string; count: number }[]>>;

const NAMES = Object.keys(FACETS) as FacetName[];

/** Those that are counted over the whole graph. */
export const ALL_FACETS: FacetName[] = ["repo", "family", "severity", "language", "tag"];

/** A value as it stands in a link and in its address. */
export function spellFacet(name: FacetName, value: string): string {
  if (name === "package") return decodeURIComponent(value.slice("pkg:".length));
  return name === "severity" || name === "strategy" ? inWords(value) : value;
}

function toFilterValue(name: string, text: string): string {
  if (name === "package") return text.startsWith("pkg:") ? text : `pkg:${text}`;
  if (name === "strategy")
    return toEnumValue(
      name,
      HANDLING_STRATEGIES.map((one) => one.replaceAll("-", " ")),
      text,
    );
  return name === "severity" ? toEnumValue(name, SEVERITIES, text) : text;
}

export function selectFacets(names: FacetName[]): string {
  return names
    .map((name) => `${name}: facet(by: ${name.toUpperCase()}, top: ${VALUES_SHOWN}) { value count }`)
    .join(" ");
}

function toEnumValue(name: string, values: string[], text: string): string {
  if (values.includes(text.toLowerCase())) return text.toUpperCase().replaceAll(" ", "_");
  throw new PageFailure(400, `"${text}" is not a ${name}. Use one of ${values.join(", ")}.`);
}

function selectionOf({ params }: Visit): { title: string; filter: object } | undefined {
  const name = params.get("only");
  if (name && !SELECTIONS.has(name))
    throw new PageFailure(400, `"only" takes one of ${[...SELECTIONS.keys()].join(", ")}.`);
  return SELECTIONS.get(name ?? "");
}

export function facetFilter(visit: Visit): Record<string, unknown> {
  const { params } = visit;
  const filter: Record<string, unknown> = { ...selectionOf(visit)?.filter };
  for (const [name, { field }] of Object.entries(FACETS)) {
    const value = params.get(name);
    if (name === "family" && value === NO_FAMILY) filter.hasFamily = false;
    else if (value) filter[field] = [toFilterValue(name, value)];
  }
  return filter;
}

/** Stands right above the list: on a phone, the facets run off the side of the screen. */
export function ChosenFacets({ visit }: { visit: Visit }): VNode | null {
  const chosen = [
    ...NAMES.map(
      (name) => [name, visit.params.get(name) && `${FACETS[name].title}: ${visit.params.get(name)}`] as const,
    ),
    ["only", selectionOf(visit)?.title] as const,
  ].filter(([, text]) => text);
  if (chosen.length === 0) return null;
  return (
    <ul class="tags chosen" aria-label="Filters">
      {chosen.map(([name, text]) => (
        <li>
          <a href={listLink(visit, { [name]: null })} aria-label={`Remove the filter ${text}`}>
            {text} ×
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Facets({ visit, counts }: { visit: Visit; counts: FacetCounts }): VNode | null {
  const open = NAMES.filter((name) => !visit.params.get(name) && counts[name]?.length);
  if (open.length === 0) return null;
  return (
    <nav class="facets" aria-label="Narrow the list">
      {open.map((name) => (
        <div>
          <h3>{FACETS[name].title}</h3>
          {counts[name]?.map(({ value, count }) => {
            const text = spellFacet(name, value);
            return (
              <a href={listLink(visit, { [name]: text })}>
                {text} <span>{formatCount(count)}</span>
              </a>
            );
          })}
        </div>
      ))}
      {!selectionOf(visit) && (
        <div>
          <h3>Only</h3>
          {[...SELECTIONS].map(([only, { title }]) => (
            <a href={listLink(visit, { only })}>{title}</a>
          ))}
        </div>
      )}
    </nav>
  );
}
