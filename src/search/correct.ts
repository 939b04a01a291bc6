// Mends words that match nothing. Each spelling one slip away is tried on the index itself, so there is no
// dictionary for imports to keep.
import { constants } from "node:os";
import { sql } from "drizzle-orm";
import { readRecords } from "../catalog/records.js";
import { intArray, type Session, textArray } from "../db/session.js";
import { storedCount } from "./common-terms.js";
import { matchWord, type SearchQuery } from "./query.js";
import { indexedWords, throughIndex } from "./search-index.js";
import { toTerm, toWord, type Word, wordsIn } from "./words.js";

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
/** A shorter word is one slip away from too many others, and a number is never a misspelling. */
const CORRECTABLE = /^[a-z]{4,40}$/;
const MAX_CORRECTIONS = 3;
/** Spellings with this many matches count as equally common. */
const PLENTY = 5_000;
/** So many of the commonest guesses are looked for, each in so many records. */
const MAX_CHECKED = 3;
const SAMPLE = 10;
const SYSTEM_CODES = new Set([...Object.keys(constants.errno), "ENOTFOUND"]);

export interface Correction {
  typed: string;
  searched: string;
}

export interface CorrectedQuery extends SearchQuery {
  corrections: Correction[];
}

/** Likelier slips first: two letters swapped, one left out, one too many, one wrong. */
function nearSpellings(word: string): string[] {
  const cuts = Array.from({ length: word.length + 1 }, (_, at) => ({
    start: word.slice(0, at),
    rest: word.slice(at),
  }));
  return [
    ...cuts.map(({ start, rest }) => start + rest.charAt(1) + rest.charAt(0) + rest.slice(2)),
    ...cuts.flatMap(({ start, rest }) => ALPHABET.map((letter) => start + letter + rest)),
    ...cuts.map(({ start, rest }) => start + rest.slice(1)),
    ...cuts.flatMap(({ start, rest }) => ALPHABET.map((letter) => start + letter + rest.slice(1))),
  ];
}

/** One slip from a code lies another code, as ENFILE does from EMFILE, or a word that has nothing to do with it. */
function isCode({ text }: Word): boolean {
  return text === text.toUpperCase() || SYSTEM_CODES.has(text.toUpperCase());
}

/** The words that some records have for a term. */
async function wordsFor(session: Session, term: string): Promise<string[]> {
  const hits = await throughIndex<{ key: number }>(
    session,
    sql`select error_key as key from search_documents where terms @@ ${term}::tsquery limit ${SAMPLE}`,
  );
  const sample = await readRecords(session, sql`key = any(${intArray(hits.map(({ key }) => key))})`);
  return sample
    .flatMap(({ record }) => indexedWords(record))
    .filter(({ terms }) => terms.includes(term))
    .flatMap(({ text, parts }) => [text, ...parts, ...parts.slice(1).map((part, at) => parts[at] + part)])
    .map((form) => form.toLowerCase())
    .filter((form) => toTerm(form.replaceAll("_", "")) === term);
}

/**
 * The index holds stems, so a guess that it knows may be no word: "expery" finds "experience". The first of
 * the terms whose records bear a spelling out wins. Failing that, the first term does, as its records write it.
 */
async function asWritten(
  session: Session,
  terms: string[],
  spellings: string[],
): Promise<string | undefined> {
  let fallback: string | undefined;
  for (const term of terms) {
    const words = await wordsFor(session, term);
    const found =
      words.find((word) => spellings.includes(word)) ??
      words.find((word) =>
        spellings.some((spelling) => word.startsWith(spelling) || spelling === `${word}s`),
      );
    if (found) return found;
    fallback ??= words[0];
  }
  return fallback;
}

async function countEach(session: Session, tsqueries: string[], atMost: number): Promise<number[]> {
  const rows = await throughIndex<{ count: number }>(
    session,
    sql`
      select least(${atMost}, coalesce(
        ${storedCount(sql`probe`)},
        (select count(*) from (select from search_documents where terms @@ probe::tsquery limit ${atMost}) hits)
      )) as count
      from unnest(${textArray(tsqueries)}) with ordinality as probes(probe, place)
      order by place`,
  );
  return rows.map((row) => row.count);
}

/** Of the ways to respell or split an unknown word, the one that has the most matches beside the query's known words. */
async function bestCorrection(session: Session, word: Word, known: Word[]): Promise<string | undefined> {
  const beside = (tsquery: string): string => [tsquery, ...known.map(matchWord)].join(" & ");
  const letters = word.text.toLowerCase().replaceAll("_", "");
  const spellings = CORRECTABLE.test(letters) && !isCode(word) ? [...new Set(nearSpellings(letters))] : [];
  const guesses = spellings.map((text) => ({ text, tsquery: toTerm(text) }));
  if (word.parts.length > 0)
    guesses.push({ text: word.parts.join(" "), tsquery: word.parts.map(toTerm).join(" & ") });
  if (guesses.length === 0) return undefined;

  const counts = await countEach(
    session,
    guesses.map(({ tsquery }) => beside(tsquery)),
    PLENTY,
  );
  const ranked = guesses
    .map((guess, index) => ({ ...guess, count: counts[index] ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const [best] = ranked;
  if (!best || !spellings.includes(best.text)) return best?.text;
  const terms = new Set(ranked.filter(({ text }) => spellings.includes(text)).map(({ tsquery }) => tsquery));
  return asWritten(session, [...terms].slice(0, MAX_CHECKED), spellings);
}

/** Phrases and exclusions stay as they were typed. */
export async function correctQuery(session: Session, query: SearchQuery): Promise<CorrectedQuery> {
  const unchanged = { ...query, corrections: [] };
  const words = [...new Set(query.words.map((word) => word.text))].map(toWord);
  if (words.length === 0) return unchanged;
  const [together] = await countEach(session, [words.map(matchWord).join(" & ")], 1);
  if (together) return unchanged;

  const counts = await countEach(session, words.map(matchWord), 1);
  const known = words.filter((_, index) => counts[index]);
  const unknown = words.filter((_, index) => !counts[index]);
  if (unknown.length > MAX_CORRECTIONS) return unchanged;

  const corrections: Correction[] = [];
  for (const word of unknown) {
    const searched = await bestCorrection(session, word, known);
    if (searched === undefined) return unchanged;
    corrections.push({ typed: word.text, searched });
  }
  const corrected = query.words.flatMap((word) =>
    wordsIn(corrections.find(({ typed }) => typed === word.text)?.searched ?? word.text),
  );
  return { ...query, words: corrected, corrections };
}
