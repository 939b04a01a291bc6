// Where a text's wording departs from a template's. Most departures mean another error, not another version.
import { stem } from "porter2";
import type { Pair } from "./align.js";
import type { Literal } from "./pattern.js";
import { endsClause, startsClause, type Token } from "./tokens.js";
import { FILLER, NEGATION, REFUSAL, SYNONYMS, WORD_WEIGHT } from "./vocabulary.js";

/** One place where they differ, in words that carry meaning. */
export interface Departure {
  /** The template's words that the text lacks there. */
  dropped: number;
  /** The text's words that the template lacks there. */
  added: number;
  /** One says "not", and the other does not. */
  isNegated: boolean;
  /** It comes after the first sentence, in the advice that libraries rewrite most. */
  isInAdvice: boolean;
}

/** Whether the template's start and end lie beyond the text, which then cannot contradict them. */
export interface Cuts {
  before: boolean;
  after: boolean;
}

/** The template's and the text's tokens between two that agree. */
type Stretch = { literals: Literal[]; tokens: Token[]; from: number };

/** How far beside the match a word can stand in for one of the template's. */
const MAX_REACH = 6;

/** For each stem that has synonyms, the word that stands for them all. */
const MEANINGS = new Map(SYNONYMS.flatMap((words) => words.map((word) => [stem(word), words[0]])));

export function findDepartures(literals: Literal[], tokens: Token[], pairs: Pair[], cuts: Cuts): Departure[] {
  const stretches = stretchesOf(literals, tokens, pairs, cuts);
  if (stretches.length === 0) return [];
  const allDropped = new Set(stretches.flatMap((stretch) => stretch.literals.flatMap(rootsOf)));
  const allAdded = new Set(stretches.flatMap((stretch) => stretch.tokens.flatMap(rootsOf)));
  const adviceStart = literals.findIndex((literal, at) => startsSentence(literal, literals[at - 1]));
  return stretches
    .map((stretch) => ({
      dropped: countNew(stretch.literals, allAdded),
      added: countNew(stretch.tokens, allDropped),
      isNegated: negates(stretch.literals, stretch.tokens) || negates(stretch.tokens, stretch.literals),
      isInAdvice: adviceStart > 0 && stretch.from >= adviceStart,
    }))
    .filter(({ dropped, added, isNegated }) => dropped + added > 0 || isNegated);
}

function stretchesOf(literals: Literal[], tokens: Token[], pairs: Pair[], cuts: Cuts): Stretch[] {
  const stretches: Stretch[] = [];
  for (let at = 0; at <= pairs.length; at++) {
    const [left, right] = [pairs[at - 1], pairs[at]];
    if ((!left && cuts.before) || (!right && cuts.after)) continue;
    const from = left ? left.literal + 1 : 0;
    const skipped = literals.slice(from, right?.literal);
    if (left && right) {
      const between = standIns(
        literals.slice(from, right.literal + 1),
        tokens.slice(left.lastToken + 1, right.token),
      );
      if (skipped.length + between.length > 0 && !holdsArguments(tokens, left, right)) {
        stretches.push({ literals: skipped, tokens: between, from });
      }
    } else if (skipped.length > 0) {
      const beside = left ? clauseAfter(tokens, left.lastToken) : clauseBefore(tokens, right?.token ?? 0);
      // The word next to the match is a value, where the template has a placeholder there.
      const hasValue = (literals[right?.literal ?? from]?.slots.length ?? 0) > 0;
      const rest = hasValue ? beside.toSpliced(left ? 0 : -1, 1) : beside;
      stretches.push({ literals: left ? firstSentence(skipped) : skipped, tokens: rest, from });
    }
  }
  return stretches;
}

/**
 * The tokens that stand where the template's skipped words should. `literals` ends with the one that was
 * found again. Beside a placeholder, as many words of the value are taken as the template has there.
 */
function standIns(literals: Literal[], tokens: Token[]): Token[] {
  const firstSlot = literals.findIndex(({ slots }) => slots.length > 0);
  if (firstSlot < 0) return tokens;
  const lastSlot = literals.findLastIndex(({ slots }) => slots.length > 0);
  const wordsOf = (some: Token[]): Token[] => some.filter(({ isWord }) => isWord);
  const words = wordsOf(tokens);
  const before = wordsOf(literals.slice(0, firstSlot)).length;
  const after = wordsOf(literals.slice(lastSlot, -1)).length;
  return words.filter((_, at) => at < before || at >= words.length - after);
}

/** A call that a message recommends changes with the library's API. */
function holdsArguments(tokens: Token[], left: Pair, right: Pair): boolean {
  const [name, open, close] = [tokens[left.token - 1], tokens[left.token], tokens[right.token]];
  return open?.text === "(" && close?.text === ")" && name?.isWord === true && name.end === open.start;
}

function clauseBefore(tokens: Token[], end: number): Token[] {
  let start = end;
  while (end - start < MAX_REACH && !startsClause(tokens, start)) start--;
  return tokens.slice(start, end);
}

function clauseAfter(tokens: Token[], last: number): Token[] {
  let end = last;
  while (end - last < MAX_REACH && !endsClause(tokens, end)) end++;
  return tokens.slice(last + 1, end + 1);
}

function startsSentence(token: Token, before: Token | undefined): boolean {
  if (!before) return false;
  return token.line > before.line || (before.text === "." && token.start > before.end);
}

function firstSentence(literals: Literal[]): Literal[] {
  const end = literals.findIndex((literal, at) => startsSentence(literal, literals[at - 1]));
  return end < 0 ? literals : literals.slice(0, end);
}

/** "failed to" and "could not" say the same. */
function negates(these: Token[], those: Token[]): boolean {
  const refuses = ({ text }: Token): boolean => NEGATION.has(text) || REFUSAL.has(text);
  return these.some(({ text }) => NEGATION.has(text)) && !those.some(refuses);
}

/** A word that only moved, changed its ending, or is part of a renamed identifier, is not new. */
function countNew(words: Token[], others: Set<string>): number {
  return words.map(rootsOf).filter((roots) => roots.length > 0 && !roots.some((root) => others.has(root)))
    .length;
}

function rootsOf({ spelling, text, isWord, weight }: Token): string[] {
  if (!isWord || weight <= WORD_WEIGHT.grammar) return [];
  if (REFUSAL.has(text) || NEGATION.has(text) || FILLER.has(text)) return [];
  const stems = spelling.split(/(?<=[a-z])(?=[A-Z])/).map((part) => stem(part.toLowerCase()));
  return stems.map((root) => MEANINGS.get(root) ?? root);
}
