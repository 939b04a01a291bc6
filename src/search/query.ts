// From what a user typed to tsquery text. Terms hold no character that needs quoting.
import { BadInput } from "../record/faults.js";
import { titleTerm, type Word, wordsIn } from "./words.js";

export const MAX_QUERY_LENGTH = 1_000;

export interface SearchQuery {
  /** All are required, anywhere in the record. */
  words: Word[];
  phrases: Word[][];
  /** Words or phrases. */
  exclusions: Word[][];
}

/** A phrase or a run without spaces. A minus excludes, but not in `-1` or `--force`. */
const CLAUSE = /(?<minus>(?<!\S)-(?=[\p{L}"“]))?(?:["“”](?<quoted>[^"“”]*)["“”]|(?<bare>[^\s"“”]+))/gu;

export function parseQuery(text: string): SearchQuery {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new BadInput(
      `A search takes ${MAX_QUERY_LENGTH} characters at most, and this has ${text.length}. Give a log or a stack trace to identify.`,
    );
  }
  const query: SearchQuery = { words: [], phrases: [], exclusions: [] };
  for (const { groups: { minus, quoted, bare } = {} } of text.matchAll(CLAUSE)) {
    const words = wordsIn(quoted ?? bare ?? "");
    if (words.length === 0) continue;
    if (minus) query.exclusions.push(words);
    else if (quoted) query.phrases.push(words);
    else query.words.push(...words);
  }
  const telling = query.words.filter((word) => !word.isStopWord);
  return telling.length > 0 || query.phrases.length > 0 ? { ...query, words: telling } : query;
}

/** The words that a match has, in phrases or not. Stop words count only if there are no others. */
export function tellingWords({ words, phrases }: SearchQuery): Word[] {
  const all = [...words, ...phrases.flat()];
  const telling = all.filter((word) => !word.isStopWord);
  return telling.length > 0 ? telling : all;
}

/** An identifier is also found inside a longer one. */
export function matchWord({ whole, pairs }: Pick<Word, "whole" | "pairs">): string {
  return pairs.length > 1 ? `(${whole} | ${pairs.join(" & ")})` : whole;
}

/** What the index can say of a query. With nothing wanted this is the empty query, which matches nothing. */
export function matchQuery({ words, phrases, exclusions }: SearchQuery): string {
  const wanted = [
    ...words.map(matchWord),
    ...phrases.flatMap((phrase) => phrase.map((word) => (isLong(phrase) ? word.whole : matchWord(word)))),
  ];
  if (wanted.length === 0) return "";
  const unwanted = exclusions.filter((phrase) => !isLong(phrase)).flat();
  return [...new Set([...wanted, ...unwanted.map((word) => `!${matchWord(word)}`)])].join(" & ");
}

/** Whether it has words that must stand in a row, which the index cannot tell. */
export function isLong(phrase: Word[]): boolean {
  return phrase.length > 1;
}

/** Matches the errors that have all these words in their message or code. */
export function matchTitle(words: Word[]): string {
  return words
    .map(({ whole, pairs }) => matchWord({ whole: titleTerm(whole), pairs: pairs.map(titleTerm) }))
    .join(" & ");
}
