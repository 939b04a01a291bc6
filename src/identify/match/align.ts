import type { Literal, Pattern } from "./pattern.js";
import { endsClause, isLastWordOfLine, rejoined, startsClause, type Token } from "./tokens.js";

/** A literal of the template, found at a token of the text. */
export interface Pair {
  literal: number;
  token: number;
  /** The next token, when a line break cut the word in two; otherwise the same as `token`. */
  lastToken: number;
}

interface Step extends Pair {
  score: number;
  previous: Step | undefined;
}

/** These only choose among alignments of one template. Templates are compared in rank/. */
const COST = { skippedLiteral: 0.1, insertedToken: 0.35, capturedToken: 0.004, capturedLine: 0.3 };
/** For a value that would end inside its own brackets or quotes, or at the colon of `C:\` or `https://`. */
const BROKEN_VALUE = 0.1;
const CLAUSE_BONUS = 0.1;
/** All quotes are alike to a token, but a value most likely closes with the template's own kind. */
const SAME_QUOTE_BONUS = 0.12;
const MAX_SKIPPED_LITERALS = 14;
const MIN_STUMP = 3;
const NONE: readonly number[] = [];
/** Bounds the work on text that repeats a template's words without end. */
const MAX_STEPS = 3_000;

/**
 * The best way to find a template's literals, in order, among tokens. Anything may stand where the
 * template has a placeholder; elsewhere, words that were added or dropped have a price.
 *
 * One pass over the tokens. Both kinds of gap cost in proportion to their length, so for each
 * literal it is enough to remember the best step to leave from by each kind.
 */
export function align({ literals }: Pattern, tokens: Token[]): Pair[] {
  const find = literalFinder(literals);
  const beforeSlot: (Step | undefined)[] = new Array(literals.length);
  const beforeText: (Step | undefined)[] = new Array(literals.length);
  let best: Step | undefined;
  let bestScore = 0;
  let steps = 0;

  for (let token = 0; token < tokens.length && steps < MAX_STEPS; token++) {
    for (const pair of find(tokens, token)) {
      const step = bestStepTo(pair, literals, tokens, { beforeSlot, beforeText });
      const { literal, lastToken } = step;
      const [slotRival, textRival] = [beforeSlot[literal], beforeText[literal]];
      if (!slotRival || step.score > slotRival.score - slotCost(tokens, slotRival, lastToken + 1)) {
        beforeSlot[literal] = step;
      }
      if (!textRival || step.score > textRival.score - textCost(textRival, lastToken + 1)) {
        beforeText[literal] = step;
      }
      const score = step.score + (endsClause(tokens, lastToken) ? CLAUSE_BONUS : 0);
      // Of equals the last, since a wrapper that occurs twice is then nearest its cause.
      if (score >= bestScore) [best, bestScore] = [step, score];
      steps++;
    }
  }

  const pairs: Pair[] = [];
  for (let step = best; step; step = step.previous) pairs.push(step);
  return pairs.reverse();
}

function bestStepTo(
  pair: Pair,
  literals: Literal[],
  tokens: Token[],
  origins: Record<"beforeSlot" | "beforeText", (Step | undefined)[]>,
): Step {
  let score = startsClause(tokens, pair.token) ? CLAUSE_BONUS : 0;
  let previous: Step | undefined;
  let crossesSlot = false;
  const earliest = Math.max(0, pair.literal - 1 - MAX_SKIPPED_LITERALS);

  for (let from = pair.literal - 1; from >= earliest; from--) {
    crossesSlot ||= (literals[from + 1]?.slots.length ?? 0) > 0;
    const origin = crossesSlot ? origins.beforeSlot[from] : origins.beforeText[from];
    if (!origin || origin.lastToken >= pair.token) continue;
    const gap = crossesSlot
      ? slotCost(tokens, origin, pair.token) + breakage(tokens, origin, pair, literals)
      : textCost(origin, pair.token);
    const reached = origin.score - gap - (pair.literal - from - 1) * COST.skippedLiteral;
    if (reached > score) [score, previous] = [reached, origin];
  }
  const literal = literals[pair.literal];
  score += literal?.weight ?? 0;
  if (literal?.text === '"' && literal.spelling === tokens[pair.token]?.spelling) score += SAME_QUOTE_BONUS;
  return { literal: pair.literal, token: pair.token, lastToken: pair.lastToken, score, previous };
}

function breakage(tokens: Token[], from: Pair, to: Pair, literals: Literal[]): number {
  const [opening, closing] = [tokens[from.lastToken], tokens[to.token - 1]];
  const isUnbalanced = opening?.line === closing?.line && opening?.depth !== closing?.depth;
  const lacksSpace = literals[to.literal]?.isSpaced === true && !tokens[to.lastToken]?.isSpaced;
  return (Number(isUnbalanced || outrunsQuote(tokens, from, to)) + Number(lacksSpace)) * BROKEN_VALUE;
}

/** `"a" for model "b"` opens and closes with a quote, but is not one quotation. */
function outrunsQuote(tokens: Token[], from: Pair, to: Pair): boolean {
  const opening = tokens[from.lastToken];
  if (opening?.text !== '"' || tokens[to.token]?.text !== '"') return false;
  for (let at = from.lastToken + 1; at < to.token && tokens[at]?.line === opening.line; at++) {
    if ((tokens[at]?.depth ?? 0) < opening.depth) return true;
  }
  return false;
}

function slotCost(tokens: Token[], from: Pair, to: number): number {
  const lines = (tokens[to - 1]?.line ?? 0) - (tokens[from.lastToken]?.line ?? 0);
  return (to - from.lastToken - 1) * COST.capturedToken + lines * COST.capturedLine;
}

function textCost(from: Pair, to: number): number {
  return (to - from.lastToken - 1) * COST.insertedToken;
}

/** Lists the literals that a token may stand for, last first, so that none builds on its own token. */
function literalFinder(literals: Literal[]): (tokens: Token[], at: number) => Pair[] {
  const byText = new Map<string, number[]>();
  const glued: [number, Literal][] = [];
  for (const [index, literal] of literals.entries()) {
    if (literal.glue !== "none") glued.push([index, literal]);
    else byText.set(literal.text, [...(byText.get(literal.text) ?? []), index]);
  }

  return (tokens, token) => {
    const text = tokens[token]?.text ?? "";
    const pairs: Pair[] = [];
    for (const literal of byText.get(text) ?? NONE) pairs.push({ literal, token, lastToken: token });
    const mended = rejoined(tokens, token);
    for (const literal of (mended && byText.get(mended)) || NONE) {
      pairs.push({ literal, token, lastToken: token + 1 });
    }
    for (const [literal, { glue, text: piece }] of glued) {
      const fits = glue === "before" ? text.endsWith(piece) : text.startsWith(piece);
      if (fits) pairs.push({ literal, token, lastToken: token });
    }
    if (pairs.length === 0 && isLastWordOfLine(tokens, token)) {
      // The line may have been cut inside its last word.
      for (const [literal, whole] of literals.entries()) {
        if (text.length >= MIN_STUMP && whole.text.startsWith(text))
          pairs.push({ literal, token, lastToken: token });
      }
    }
    return pairs.length > 1 ? pairs.sort((a, b) => b.literal - a.literal) : pairs;
  };
}
