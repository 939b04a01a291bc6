// What to do about a pasted failure: the team's notes on a known one, and the ways on from an unknown one.
import type { VNode } from "preact";
import { noteBlock, prose } from "../error-page/blocks.js";
import type { ErrorFacts } from "../error-page/facts.js";
import { EXPLANATION_FIELDS } from "../error-page/model-mark.js";
import { blockOf } from "./blocks.js";

export const ADVICE_FIELDS = `solutions ${EXPLANATION_FIELDS} notes { text url author byAgent createdAt }`;
export const SUGGESTION_FIELDS = "suggestedFamilies { family { title url fixes hasBundledArticle } }";

export type Advised = Pick<ErrorFacts, "solutions" | "explanation" | "edits" | "notes">;

export interface Suggested {
  suggestedFamilies: {
    family: { title: string; url: string; fixes: string[]; hasBundledArticle: boolean };
  }[];
}

export function Notes({ notes }: Pick<Advised, "notes">): VNode {
  return <>{notes.map((note) => blockOf(noteBlock(note)))}</>;
}

export function LikelyFamily({ suggestedFamilies }: Suggested): VNode | null {
  const family = suggestedFamilies[0]?.family;
  if (!family) return null;
  return (
    <section class="root-cause">
      <h2>Likely kind of failure</h2>
      <a href={family.url}>{family.title}</a>
      <p class="details">
        Going by its words. The fixes are from {family.hasBundledArticle ? "a model-written" : "the family’s"}{" "}
        article.
      </p>
      {family.fixes.length > 0 && blockOf({ kind: "steps", items: family.fixes.map(prose) })}
    </section>
  );
}

/** A form and not a link: the words come from the visitor's text, so they reach an address only once read. */
export function PreparedSearch({ root, words }: { root: string; words: string }): VNode {
  return (
    <section>
      <h2>Search for errors like it</h2>
      <form class="prepared-search" action={`${root}/-/search/`}>
        <input type="search" name="q" value={words} aria-label="Words to search for" />
        <button type="submit">Search</button>
      </form>
    </section>
  );
}

export function HowToScan(): VNode {
  return (
    <section>
      <h2>Add the code that raised it</h2>
      <p class="prose">
        Run <code>errgraph scan .</code> in that project’s folder, with{" "}
        <code>--service NAME --dependencies</code> if one of its libraries raised it. The same text then leads
        to its line of source.
      </p>
    </section>
  );
}
