import { interpolatesVariables } from "../../record/template.js";
import { type Place, placeOf } from "../log/frames.js";
import { compilePattern, type Pattern } from "./pattern.js";
import { rejoined, type Token } from "./tokens.js";
import { BUILT_IN_CLASS, WORD_WEIGHT, weightOf } from "./vocabulary.js";

/*
 * A record is filed under a few keys, and a text asks for every key that it could be filed under.
 * Stored keys depend on this file, on tokens.ts and on vocabulary.ts: changing what they give for
 * a record needs a higher version of the index in match-index.ts.
 */

/** What identification knows of a record. */
export interface Signature {
  message: string;
  errorCode: string | null;
  errorClass: string | null;
  filePath: string | null;
}

const PHRASE_LENGTH = 3;
/** Phrases from all over a message, so that one survives when it is cut short or reworded. */
const MAX_PHRASES = 4;
/** Helpers that build an exception stand above the frame that threw it. */
export const FRAMES_ASKED = 3;

export function recordKeys({ message, errorCode, errorClass, filePath }: Signature): number[] {
  const runs = wordRuns(compilePattern(message, interpolatesVariables(filePath)));
  const pairs = runs.flatMap((run) => windows(distinctive(run), 2));
  const keys = [...phrasesOf(runs), ...rarest(pairs)].map((phrase) => phrase.join(" "));
  if (filePath) keys.push(fileKey(placeOf(filePath, undefined)));
  if (errorCode) keys.push(nameKey(errorCode));
  const className = simpleName(errorClass ?? "Error");
  if (runs.length === 0 && !BUILT_IN_CLASS.test(className)) keys.push(nameKey(className));
  return [...new Set(keys.map(hash))];
}

export function textKeys(tokens: Token[], frames: Place[], names: Iterable<string>): number[] {
  const keys = new Set([...frames.slice(0, FRAMES_ASKED).map(fileKey), ...[...names].map(nameKey)]);
  for (const words of readings(tokens)) {
    for (let length = 1; length <= PHRASE_LENGTH; length++) {
      for (const phrase of windows(words, length)) keys.add(phrase.join(" "));
    }
    for (const pair of windows(distinctive(words), 2)) keys.add(pair.join(" "));
  }
  return [...keys].map(hash);
}

/** `IOException` of `java.io.IOException`, in the notation of any language. */
export function simpleName(errorClass: string): string {
  return errorClass.split(/[.:\\$]/).at(-1) ?? errorClass;
}

/** Numbers are left out of keys, so that lines that differ only in them ask for the same. */
function isKeyWord(token: Token): boolean {
  return token.isWord && !/\d/.test(token.text);
}

/** The text's words as they stand and, if it differs, with words mended across line breaks. */
function readings(tokens: Token[]): string[][] {
  const plain = tokens.filter(isKeyWord).map((token) => token.text);
  const mended = tokens.flatMap((token, at) => {
    if (!isKeyWord(token) || rejoined(tokens, at - 1)) return [];
    return rejoined(tokens, at) ?? token.text;
  });
  return mended.length === plain.length ? [plain] : [plain, mended];
}

/** The words of a sentence that are printed one after another whatever the placeholders hold. */
function wordRuns({ literals }: Pattern): string[][] {
  const runs: string[][] = [[]];
  for (const [at, literal] of literals.entries()) {
    const before = literals[at - 1];
    const startsSentence = before?.text === "." && literal.start > before.end;
    if (literal.slots.length > 0 || startsSentence) runs.push([]);
    if (isKeyWord(literal) && literal.glue === "none") runs.at(-1)?.push(literal.text);
  }
  return runs.filter((run) => run.length > 0);
}

/** The most telling phrase of each stretch of the message. */
function phrasesOf(runs: string[][]): string[][] {
  const phrases = runs.flatMap((run) => windows(run, Math.min(run.length, PHRASE_LENGTH)));
  const full = phrases.filter((phrase) => phrase.length === PHRASE_LENGTH);
  // Every log says "error". A message that has no more to say is found by its frame or not at all.
  const isOneCommonWord = runs.flat().length === 1 && distinctive(runs.flat()).length === 0;
  if (full.length === 0) return isOneCommonWord ? [] : rarest(phrases);

  const stretch = Math.max(2, Math.ceil((full.length - 1) / (MAX_PHRASES - 1)));
  // People quote how a message starts more than any other part.
  const chosen = full.slice(0, 1);
  for (let at = 1; at < full.length; at += stretch) chosen.push(...rarest(full.slice(at, at + stretch)));
  // Thousands of errors say "must not be", so such a phrase is only a last resort.
  const telling = chosen.filter((phrase) => distinctive(phrase).length > 0);
  return telling.length > 0 ? telling : rarest(chosen);
}

/** The rarest phrase, if there is any. Among words of equal weight, longer ones are rarer. */
function rarest(phrases: string[][]): string[][] {
  let best: string[][] = [];
  let bestRarity = 0;
  for (const phrase of phrases) {
    const rarity = phrase.reduce((sum, word) => sum + weightOf(word) + word.length / 100, 0);
    if (rarity > bestRarity) [best, bestRarity] = [[phrase], rarity];
  }
  return best;
}

/** Rewording mostly changes the small words, so a pair of the others outlasts it. */
function distinctive(words: string[]): string[] {
  return words.filter((word) => weightOf(word) >= WORD_WEIGHT.distinctive);
}

function windows(words: string[], length: number): string[][] {
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length));
}

function fileKey(place: Place): string {
  return `file:${place.path.slice(-2).join("/")}`;
}

function nameKey(name: string): string {
  return `name:${name.toLowerCase()}`;
}

/** FNV-1a. A collision only adds a candidate, which matching then rejects. */
function hash(key: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) value = Math.imul(value ^ key.charCodeAt(at), 0x01000193);
  return value;
}
