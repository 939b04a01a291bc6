// The errors that most need a person's attention, and accepting many suggested families at once.
import type { VNode } from "preact";
import { mayWriteTo } from "../../record/rights.js";
import { countOf, formatCount } from "../../record/text.js";
import type { NamedFamily } from "../editing/forms.js";
import type { Problem } from "../editing/submit.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import {
  listLink,
  PAGE_ARGUMENTS,
  PAGE_INFO,
  PAGE_VARIABLES,
  type PageInfo,
  Pager,
  pageVariables,
} from "../parts/paging.js";
import { type PageOrResponse, redirect } from "../respond.js";
import { ask, linkWith, PageFailure, type Visit } from "../visit.js";

/** A page has so many errors, and the first page as many of the most sighted before them. */
const ERRORS_SHOWN = 50;

/** By the value of the parameter `lacks`. */
const LACKS = new Map([
  ["family", { hasFamily: false }],
  ["solution", { hasSolutions: false }],
]);

const SCOPES = { repo: "Library", owner: "Owner" };

const query = `
  query WorkList($filter: ErrorFilter, ${PAGE_VARIABLES}) {
    sightings(filter: $filter, top: ${ERRORS_SHOWN}) { rows { count error { ...Work } } }
    errors(filter: $filter, ${PAGE_ARGUMENTS}) {
      totalCount ${PAGE_INFO} nodes { ...Work }
      repo: facet(by: REPO, top: 8) { value count }
      owner: facet(by: OWNER, top: 8) { value count }
    }
  }
  fragment Work on ErrorRecord { id ...ErrorRow suggestedFamilies(top: 1) { family { slug title } } }
  ${ERROR_ROW_FRAGMENT}`;

interface Work extends ListedError {
  id: string;
  suggestedFamilies: { family: NamedFamily }[];
  sighted?: number;
}

type Counts = Record<keyof typeof SCOPES, { value: string; count: number }[]>;

interface Data {
  sightings: { rows: { count: number; error: Work | null }[] };
  errors: Counts & { totalCount: number; pageInfo: PageInfo; nodes: Work[] };
}

/** A sighted error leads the first page, and is left out where its name would put it. */
function inOrder({ sightings, errors }: Data): Work[] {
  const sighted = sightings.rows.flatMap(({ count, error }) => (error ? { ...error, sighted: count } : []));
  const ids = new Set(sighted.map(({ id }) => id));
  return [
    ...(errors.pageInfo.hasPreviousPage ? [] : sighted),
    ...errors.nodes.filter(({ id }) => !ids.has(id)),
  ];
}

/** The value by which a form accepts the error's suggestion, if it has one and the visitor may. */
function offerOf(
  { site: { account } }: Visit,
  { id, repo, suggestedFamilies: [first] }: Work,
): string | undefined {
  return first && account && mayWriteTo(account, repo.name) ? `${id} ${first.family.slug}` : undefined;
}

function Row({ error, lacks, offer }: { error: Work; lacks: string; offer: string | undefined }): VNode {
  const title = lacks === "family" && error.suggestedFamilies[0]?.family.title;
  return (
    <ErrorRow error={error}>
      {error.sighted && <span class="sighted">seen {countOf(error.sighted, "time")}</span>}
      {title && !offer && <p class="snippet">Suggested: {title}</p>}
      {offer && (
        <label class="snippet tick">
          <input type="checkbox" name="ticked" value={offer} /> Suggested: {title}
          <input type="hidden" name="all" value={offer} />
        </label>
      )}
    </ErrorRow>
  );
}

function Scopes({ visit, counts }: { visit: Visit; counts: Counts }): VNode {
  return (
    <nav class="facets" aria-label="Narrow the list">
      {Object.entries(SCOPES).map(([name, title]) => {
        const values = counts[name as keyof Counts];
        return (
          values.length > 0 && (
            <div>
              <h3>{title}</h3>
              {values.map(({ value, count }) => (
                <a href={listLink(visit, { [name]: value })}>
                  {value} <span>{formatCount(count)}</span>
                </a>
              ))}
            </div>
          )
        );
      })}
    </nav>
  );
}

function Choices({ visit, lacks }: { visit: Visit; lacks: string }): VNode {
  return (
    <form class="work-choices" action={visit.root + visit.path}>
      <select name="lacks" aria-label="What is missing">
        {[...LACKS.keys()].map((name) => (
          <option value={name} selected={name === lacks}>
            No {name}
          </option>
        ))}
      </select>
      {Object.entries(SCOPES).map(([name, title]) => (
        <input
          type="search"
          name={name}
          value={visit.params.get(name) ?? ""}
          placeholder={title}
          aria-label={title}
        />
      ))}
      <button type="submit">Show</button>
    </form>
  );
}

export async function workPage(visit: Visit): Promise<Page> {
  const { params } = visit;
  const lacks = params.get("lacks") || "family";
  if (!LACKS.has(lacks)) throw new PageFailure(400, `"lacks" takes ${[...LACKS.keys()].join(" or ")}.`);
  const accepted = Number(params.get("accepted"));
  params.delete("accepted");
  const chosen = (name: string): string[] => [params.get(name)?.trim() ?? ""].filter(Boolean);
  const filter = { ...LACKS.get(lacks), repos: chosen("repo"), owners: chosen("owner") };
  const operation = { query, variables: { filter, ...pageVariables(visit, ERRORS_SHOWN) } };
  const data = await ask<Data>(visit, operation);
  const rows = inOrder(data).map((error) => ({
    error,
    offer: lacks === "family" ? offerOf(visit, error) : undefined,
  }));
  const offerCount = rows.filter(({ offer }) => offer).length;
  return {
    title: "Work list",
    section: "Work",
    operation,
    body: (
      <>
        <Heading title="Work list">
          <p class="lead">
            Errors that lack a family or a solution. Those that your logs show most come first.
          </p>
        </Heading>
        <section id="list" class="with-aside">
          <div>
            {accepted > 0 && <p role="status">{countOf(accepted, "suggestion")} accepted.</p>}
            <header class="list-header">
              <h2>
                {countOf(data.errors.totalCount, "error")} with no {lacks}
              </h2>
              <Choices visit={visit} lacks={lacks} />
            </header>
            {rows.length === 0 && <p class="empty">Nothing is left to do here.</p>}
            <form
              method="post"
              action={linkWith(visit, { after: params.get("after"), before: params.get("before") })}
            >
              <ul class="rows">
                {rows.map((row) => (
                  <Row {...row} lacks={lacks} />
                ))}
              </ul>
              {offerCount > 0 && (
                <p class="accept">
                  <button type="submit" name="accept" value="ticked" class="primary">
                    Accept the ticked
                  </button>
                  <button type="submit" name="accept" value="all">
                    Accept all {offerCount} on this page
                  </button>
                </p>
              )}
            </form>
            <Pager visit={visit} pageInfo={data.errors.pageInfo} />
          </div>
          <Scopes visit={visit} counts={data.errors} />
        </section>
      </>
    ),
  };
}

/** Somebody may have chosen a family since the list was opened, and a suggestion must not replace that. */
async function stillOpen(visit: Visit, offers: string[]): Promise<string[]> {
  const { nodes } = await ask<{ nodes: ({ family?: object | null } | null)[] }>(visit, {
    query: "query Filed($ids: [ID!]!) { nodes(ids: $ids) { ... on ErrorRecord { family { slug } } } }",
    variables: { ids: offers.map((offer) => offer.split(" ")[0]) },
  });
  return offers.filter((_, index) => !nodes[index]?.family);
}

export async function acceptSuggestions(visit: Visit, form: URLSearchParams): Promise<PageOrResponse> {
  const offers = await stillOpen(visit, form.getAll(form.get("accept") === "all" ? "all" : "ticked"));
  const stay = { after: visit.params.get("after"), before: visit.params.get("before") };
  if (offers.length === 0) return redirect(303, linkWith(visit, stay));
  const fields = offers.map((offer, index) => {
    const [error, family] = [offer.split(" ")[0], offer.split(" ")[1] ?? ""].map((text) =>
      JSON.stringify(text),
    );
    return `a${index}: assignFamily(error: ${error}, family: ${family}) { problems { message } }`;
  });
  const payloads = await ask<Record<string, { problems: Problem[] }>>(visit, {
    query: `mutation Accept { ${fields} }`,
  });
  const problems = Object.values(payloads).flatMap((payload) => payload.problems);
  const accepted = offers.length - problems.length;
  if (!problems[0]) return redirect(303, linkWith(visit, { ...stay, accepted: String(accepted) }));
  throw new PageFailure(422, `${accepted} of ${offers.length} were accepted. ${problems[0].message}`);
}
