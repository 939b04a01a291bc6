import type { VNode } from "preact";
import { type Link, link } from "../error-page/blocks.js";
import { blockOf } from "../parts/blocks.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { PasteBox } from "../parts/paste-box.js";
import { ask, type Visit } from "../visit.js";

const MAX_CLUE_LENGTH = 60;

const errorsQuery = `
  query SuggestedErrors($words: String!, $repos: [String!], $hasRepo: Boolean!) {
    own: search(query: $words, filter: { repos: $repos }, first: 5) @include(if: $hasRepo) { nodes { ...ErrorRow } }
    search(query: $words, first: 5) { nodes { ...ErrorRow } }
  }
  ${ERROR_ROW_FRAGMENT}`;

const namesQuery = `
  query SuggestedNames($name: String!) {
    repos(matching: $name, first: 5) { nodes { label url } }
    families(matching: $name, first: 5) { nodes { label url } }
    tags(matching: $name, first: 5) { nodes { label url } }
    services(matching: $name, first: 5) { nodes { label url } }
  }`;

const spellingQuery =
  "query Spelling($name: String!) { search(query: $name, first: 0) { corrections { typed searched } } }";

type Found = { nodes: ListedError[] };
type Names = Record<string, { nodes: { label: string; url: string }[] }>;
type Spelling = { search: { corrections: { typed: string; searched: string }[] } };

/** What the address says about the page that was meant. */
interface Clues {
  words?: string;
  repo?: string;
}

async function suggestErrors(visit: Visit, { words: slug, repo }: Clues): Promise<ListedError[]> {
  const words = slug
    ?.slice(0, MAX_CLUE_LENGTH)
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ");
  if (!words) return [];
  const variables = { words, repos: repo ? [repo] : null, hasRepo: Boolean(repo) };
  const { own, search } = await ask<{ own?: Found; search: Found }>(visit, { query: errorsQuery, variables });
  // In a large graph, other libraries' errors would crowd out the one that was meant.
  return own?.nodes.length ? own.nodes : search.nodes;
}

async function withName(visit: Visit, name: string): Promise<Link[]> {
  const lists = await ask<Names>(visit, { query: namesQuery, variables: { name } });
  return Object.values(lists).flatMap(({ nodes }) => nodes.map(({ label, url }) => link(label, url)));
}

/** Tries the name, then the name with a typing slip mended, and last the owner, since a repo may have moved. */
async function suggestNames(visit: Visit, { words = "", repo }: Clues): Promise<Link[]> {
  const [owner, name = words.slice(0, MAX_CLUE_LENGTH)] =
    repo?.split("/").map((part) => part.slice(0, MAX_CLUE_LENGTH)) ?? [];
  const asTyped = await withName(visit, name);
  if (asTyped.length > 0) return asTyped;
  const { search } = await ask<Spelling>(visit, { query: spellingQuery, variables: { name } });
  const mended = search.corrections.reduce(
    (text, { typed, searched }) => text.replace(typed, searched),
    name,
  );
  const asMended = mended === name ? [] : await withName(visit, mended);
  return asMended.length > 0 || !owner ? asMended : withName(visit, `${owner}/`);
}

async function suggest(visit: Visit, clues: Clues): Promise<VNode | null> {
  const [links, errors] = [await suggestNames(visit, clues), await suggestErrors(visit, clues)];
  if (links.length + errors.length === 0) return null;
  return (
    <section>
      <h2>Did you mean one of these?</h2>
      {links.length > 0 && blockOf({ kind: "tags", links })}
      {errors.length > 0 && (
        <ul class="rows">
          {errors.map((error) => (
            <ErrorRow error={error} />
          ))}
        </ul>
      )}
    </section>
  );
}

export async function notFound(visit: Visit, explanation: string, clues?: Clues): Promise<Page> {
  return {
    title: "Not found",
    status: 404,
    hasOwnBox: true,
    body: (
      <div class="narrow">
        <Heading above="404" title="Not found">
          <p class="lead">{explanation}</p>
        </Heading>
        {clues && (await suggest(visit, clues))}
        <section>
          <h2>Look it up</h2>
          <PasteBox root={visit.root} />
        </section>
      </div>
    ),
  };
}

/** For an address that no route takes. One such as /favicon.ico asks for a file, and gets no suggestions. */
export function noSuchPage(visit: Visit, path: string): Promise<Page> {
  const [first, name, slug] = path.split("/").filter((part) => part !== "" && part !== "-");
  const clues = name && slug ? { repo: `${first}/${name}`, words: slug } : { words: name ?? first ?? "" };
  return notFound(visit, "There is no page at this address.", /\.\w+$/.test(path) ? undefined : clues);
}
