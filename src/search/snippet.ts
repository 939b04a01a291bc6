import type { ErrorDetails, ErrorRow } from "../catalog/errors.js";
import { type SearchQuery, tellingWords } from "./query.js";
import { proseOf } from "./search-index.js";
import { locateWords, type Word } from "./words.js";

const SNIPPET_WORDS = 30;
const WORDS_BEFORE_MATCH = 6;
const MAX_READ_CHARACTERS = 10_000;

export interface TextSpan {
  text: string;
  matched: boolean;
}

interface Excerpt {
  text: string;
  /** Each word of the text, with the query's words that it matches. */
  words: { start: number; end: number; matches: Word[] }[];
  first: number;
  /** How many of the query's words it shows. */
  shown: number;
}

function matches(word: Word, { whole, pairs }: Word): boolean {
  return word.terms.includes(whole) || (pairs.length > 0 && pairs.every((pair) => word.terms.includes(pair)));
}

function bestExcerpt(passage: string, wanted: Word[]): Excerpt {
  const text = passage.slice(0, MAX_READ_CHARACTERS).toWellFormed().trim().replace(/\s+/g, " ");
  const words = locateWords(text).map(({ word, start, end }) => ({
    start,
    end,
    matches: wanted.filter((candidate) => matches(word, candidate)),
  }));
  let best: Excerpt = { text, words, first: 0, shown: 0 };
  for (const [index, word] of words.entries()) {
    if (word.matches.length === 0) continue;
    const first = Math.max(0, Math.min(index - WORDS_BEFORE_MATCH, words.length - SNIPPET_WORDS));
    const shown = new Set(words.slice(first, first + SNIPPET_WORDS).flatMap((each) => each.matches)).size;
    if (shown > best.shown) best = { text, words, first, shown };
  }
  return best;
}

function toSpans({ text, words, first }: Excerpt): TextSpan[] {
  const shown = words.slice(first, first + SNIPPET_WORDS);
  const isCut = first + SNIPPET_WORDS < words.length;
  const spans: TextSpan[] = [];
  let lead = first > 0 ? "…" : "";
  let at = first > 0 ? (shown[0]?.start ?? 0) : 0;
  for (const { start, end } of shown.filter((word) => word.matches.length > 0)) {
    spans.push({ text: lead + text.slice(at, start), matched: false });
    spans.push({ text: text.slice(start, end), matched: true });
    lead = "";
    at = end;
  }
  spans.push({ text: isCut ? `${text.slice(at, shown.at(-1)?.end)}…` : text.slice(at), matched: false });
  return spans.filter((span) => span.text !== "");
}

/** The stretch of the error's text that shows the most of the query's words. The message wins a tie. */
export function snippetOf(error: ErrorRow, details: ErrorDetails, query: SearchQuery): TextSpan[] {
  const wanted = tellingWords(query);
  let best = bestExcerpt(error.message, wanted);
  for (const passage of [...proseOf(details), error.errorCode, error.errorClass, error.filePath]) {
    const excerpt = bestExcerpt(passage ?? "", wanted);
    if (excerpt.shown > best.shown) best = excerpt;
  }
  return toSpans(best);
}
