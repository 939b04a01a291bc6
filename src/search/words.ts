// From text to search terms, for records and queries alike. Postgres's own parser keeps a dotted name whole,
// splits no camelCase, reads <Type> as markup, and depends on the locale.
import { stem } from "porter2";

const MAX_WORD_LENGTH = 100;
const MAX_CACHED_WORDS = 100_000;

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]`;
const WORD = new RegExp(`${UNSPACED}|${LETTER}+(?:_+${LETTER}+)*`, "gv");
/** The same for plain ASCII, and several times as quick. */
const ASCII_WORD = /[a-zA-Z0-9]+(?:_+[a-zA-Z0-9]+)*/g;

/** snake_case, camelCase, utf8Decoder and HTTPServer, but not URLs. */
const BETWEEN_PARTS = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/u;

const STOP_WORDS = new Set(
  `a an and are as at be been by do does for from how i if in is it its my of on or s t that the this to was
   what when why with`.split(/\s+/),
);

export interface Word {
  text: string;
  /** The term for all of it: `maxfilterratio`. */
  whole: string;
  /** An identifier's parts, as written: max, filter, ratio. A plain word has none. */
  parts: string[];
  /** The terms for neighbouring parts, by which `BigQuery` finds `BigQueryException`. */
  pairs: string[];
  /** Every term under which it is found. */
  terms: string[];
  /** One for each of its terms. */
  hashes: number[];
  /** Whether it says too little to be required or to count as a topic. */
  isStopWord: boolean;
}

/** Letter case, accents and English endings make no difference. */
export function toTerm(text: string): string {
  const decomposed = text.toLowerCase().normalize("NFD");
  return stem(decomposed.replace(/(?<=[a-z])\p{M}+/gu, "").normalize());
}

/** A term of the message or code is indexed once more in this form, which no word can have. */
export function titleTerm(term: string): string {
  return `^${term}`;
}

/** FNV-1a. */
export function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

function analyse(text: string): Word {
  const pieces = text.slice(0, MAX_WORD_LENGTH).toWellFormed().split(BETWEEN_PARTS).filter(Boolean);
  const whole = toTerm(pieces.join(""));
  const parts = pieces.length > 1 ? pieces : [];
  const pairs = parts.slice(1).map((part, index) => toTerm(parts[index] + part));
  const terms = [...new Set([whole, ...pairs, ...parts.map(toTerm)])];
  const isStopWord = STOP_WORDS.has(text.toLowerCase());
  return { text, whole, parts, pairs, terms, hashes: terms.map(hashOf), isStopWord };
}

const cache = new Map<string, Word>();

export function toWord(text: string): Word {
  const known = cache.get(text);
  if (known) return known;
  if (text.length > MAX_WORD_LENGTH) return analyse(text);
  if (cache.size >= MAX_CACHED_WORDS) cache.clear();
  // A copy, since a substring would keep the whole of its text in memory.
  const word = analyse(Buffer.from(text).toString());
  cache.set(word.text, word);
  return word;
}

function patternFor(text: string): RegExp {
  return /[^\t-~]/.test(text) ? WORD : ASCII_WORD;
}

export function wordsIn(text: string): Word[] {
  return (text.match(patternFor(text)) ?? []).map(toWord);
}

export function locateWords(text: string): { word: Word; start: number; end: number }[] {
  return [...text.matchAll(patternFor(text))].map(({ 0: found, index }) => ({
    word: toWord(found),
    start: index,
    end: index + found.length,
  }));
}
