import type { VNode } from "preact";
import { link } from "../error-page/blocks.js";
import { blockOf } from "../parts/blocks.js";
import { ERROR_ROW_FRAGMENT, ErrorRow, type ListedError } from "../parts/error-row.js";
import { Heading } from "../parts/heading.js";
import type { Page } from "../parts/layout.js";
import { PasteBox } from "../parts/paste-box.js";
import { ask, type Visit } from "../visit.js";

const MAX_CLUE_LENGTH = 60;

const query = `
  query Suggestions($words: String!, $name: String!, $hasWords: Boolean!, $repos: [String!], $hasBoth: Boolean!) {
    own: search(query: $words, filter: { repos: $repos }, first: 5) @include(if: $hasBoth) { nodes { ...ErrorRow } }
    search(query: $words, first: 5) @include(if: $hasWords) { nodes { ...ErrorRow } }
    repos(matching: $name, first: 5) { nodes { label url } }
    families(matching: $name, first: 5) { nodes { label url } }
    tags(matching: $name, first: 5) { nodes { label url } }
  }
  ${ERROR_ROW_FRAGMENT}`;

interface Suggestions {
  own?: { nodes: ListedError[] };
  search?: { nodes: ListedError[] };
  repos: { nodes: { label: string; url: string }[] };
  families: { nodes: { label: string; url: string }[] };
  tags: { nodes: { label: string; url: string }[] };
}

/** What the address says about the page that was meant. */
interface Clues {
  words?: string;
  repo?: string;
}

async function suggest(visit: Visit, clues: Clues): Promise<VNode | null> {
  const words =
    clues.words
      ?.slice(0, MAX_CLUE_LENGTH)
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? "";
  // Without its owner, which is what changes when a repo moves.
  const name = (clues.repo?.split("/")[1] ?? clues.words ?? "").slice(0, MAX_CLUE_LENGTH);
  const hasWords = words !== "";
  const inRepos = clues.repo ? [clues.repo] : null;
  const variables = { words, name, hasWords, repos: inRepos, hasBoth: hasWords && inRepos !== null };
  const { own, search, repos, families, tags } = await ask<Suggestions>(visit, { query, variables });
  const links = [...repos.nodes, ...families.nodes, ...tags.nodes].map(({ label, url }) => link(label, url));
  // In a large graph, other libraries' errors would crowd out the one that was meant.
  const errors = own?.nodes.length ? own.nodes : (search?.nodes ?? []);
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
