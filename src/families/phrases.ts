import { BOUNDARY, toWord } from "./words.js";

/**
 * Signs are phrases, separated by commas. A word also matches its other forms ("parse", "parsing").
 *
 *     read|load     either word
 *     @failed       any word of that list in `WORD_LISTS`
 *     ...           up to five other words of the same clause
 *     .             the start or end of a clause
 *     a b & c d     both phrases, anywhere in the text
 *     a b & !c d    the first, unless the text has the second
 */
export type Phrases = string;

const WORD_LISTS: Record<string, string> = {
  "@failed": "failed|failure|cannot|error|problem",
  "@invalid": "invalid|illegal|bad|malformed|incorrect|wrong",
  "@unknown": "unknown|unrecognized|unrecognised",
  "@parse": "parse|decode|unmarshal|unmarshalling|deserialize",
  "@given": "specified|provided|given|supplied|set|passed|defined|present",
  "@null": "null|none|undefined",
  "@argument": "argument|parameter",
  "@value": "_|_path|_capitals",
  "@file": "file|_path",
  "@secret": "credentials|password|token|apikey|api_key",
  "@type":
    "string|str|int|integer|number|numeric|float|boolean|bool|array|list|tuple|dict|dictionary|object|" +
    "function|callable|hash|map|mapping|bytes|buffer|iterable|sequence|instance|subclass|pointer|struct|slice|scalar",
};

const GAP = "...";
const LONGEST_GAP = 5;

type Term = Set<string> | typeof GAP;

interface Sign<T> {
  meaning: T;
  phrase: Term[];
  also: Term[][];
  unless: Term[][];
  /** The number of words that it asks for. */
  length: number;
}

/** Signs, by each word that they can start with. */
export type SignIndex<T> = Map<string, Sign<T>[]>;

export function indexSigns<T>(entries: (readonly [Phrases | undefined, T])[]): SignIndex<T> {
  const index: SignIndex<T> = new Map();
  for (const [phrases, meaning] of entries) {
    for (const text of phrases?.split(",") ?? []) {
      const sign = parseSign(text, meaning);
      for (const word of sign.phrase[0] ?? []) index.set(word, [...(index.get(word) ?? []), sign]);
    }
  }
  return index;
}

/** The signs that the words hold, once for each place. */
export function findSigns<T>(index: SignIndex<T>, words: string[]): { meaning: T; length: number }[] {
  const holds = (phrase: Term[]): boolean => words.some((_, at) => matches(phrase, 0, words, at));
  const found: Sign<T>[] = [];
  for (const [at, word] of words.entries()) {
    for (const sign of index.get(word) ?? []) {
      if (!matches(sign.phrase, 1, words, at + 1)) continue;
      if (sign.also.every(holds) && !sign.unless.some(holds)) found.push(sign);
    }
  }
  return found;
}

function matches(phrase: Term[], from: number, words: string[], at: number): boolean {
  const term = phrase[from];
  if (term === undefined) return true;
  if (term !== GAP) return term.has(words[at] ?? "") && matches(phrase, from + 1, words, at + 1);
  for (let next = at; next <= at + LONGEST_GAP; next++) {
    if (matches(phrase, from + 1, words, next)) return true;
    if (words[next] === BOUNDARY) break;
  }
  return false;
}

function parseSign<T>(text: string, meaning: T): Sign<T> {
  const [first = "", ...others] = text.split("&").map((part) => part.trim());
  const phrase = parsePhrase(first);
  const also = others.filter((part) => !part.startsWith("!")).map(parsePhrase);
  const unless = others.filter((part) => part.startsWith("!")).map((part) => parsePhrase(part.slice(1)));
  const length = [phrase, ...also].flat().filter((term) => term !== GAP).length;
  return { meaning, phrase, also, unless, length };
}

function parsePhrase(text: string): Term[] {
  const terms = text.split(/\s+/).flatMap((term): Term[] => {
    if (term === GAP) return [GAP];
    const choices = term.split("|").flatMap((choice) => {
      const listed = choice.startsWith("@") ? WORD_LISTS[choice] : choice;
      if (listed === undefined) throw new Error(`The sign "${text}" names ${choice}, which is no word list.`);
      return listed.split("|").flatMap((word) => toWord(word) ?? []);
    });
    return choices.length > 0 ? [new Set(choices)] : [];
  });
  if (!(terms[0] instanceof Set)) throw new Error(`The sign "${text}" does not start with a word.`);
  return terms;
}
