import { LRUCache } from "lru-cache";
import { interpolatesVariables } from "../../record/template.js";
import { type Fit, fitPattern } from "../match/fit.js";
import { compilePattern, type Pattern } from "../match/pattern.js";
import type { Clue } from "./clues.js";
import type { Candidate } from "./score.js";

/** Only this many different templates are aligned with a passage: those that share most with it. */
const MAX_ALIGNED = 24;
/** Each link of `a: b: c` has rivals of its own, which must not crowd out the shortest link. */
const ALIGNED_PER_LINK = 5;
const MAX_LINKS = 20;
/** Less of a template than this is a coincidence, unless it is a good deal of text. */
const MIN_SHARE = 0.4;
const MIN_TEXT = 3;

/** A pure function's results, so never stale. The size is in literals. */
const compiled = new LRUCache<string, Pattern>({
  maxSize: 150_000,
  sizeCalculation: (pattern, key) => pattern.literals.length + Math.ceil(key.length / 50),
});

export function patternOf({ message, filePath }: Candidate): Pattern {
  const hasVariables = !message.includes("$") || interpolatesVariables(filePath);
  const key = hasVariables ? message : `\0${message}`;
  let pattern = compiled.get(key);
  if (!pattern) {
    pattern = compilePattern(message, hasVariables);
    compiled.set(key, pattern);
  }
  return pattern;
}

export function mostPromising(candidates: { pattern: Pattern }[], clue: Clue): Pattern[] {
  const promising: { pattern: Pattern; promise: number }[] = [];
  for (const pattern of new Set(candidates.map((candidate) => candidate.pattern))) {
    let shared = 0;
    let total = 0;
    for (const { text, weight, glue, isWord } of pattern.literals) {
      if (!isWord || glue !== "none") continue;
      total += weight;
      if (clue.words.has(text)) shared += weight;
    }
    if (shared >= Math.min(total * MIN_SHARE, MIN_TEXT) && total > 0) {
      promising.push({ pattern, promise: (shared * shared) / total });
    }
  }
  const links = clue.text.match(/: (?=[a-z])/g)?.length ?? 0;
  const room = MAX_ALIGNED + Math.min(links, MAX_LINKS) * ALIGNED_PER_LINK;
  const chosen = promising.sort((a, b) => b.promise - a.promise).slice(0, room);
  return chosen.map(({ pattern }) => pattern);
}

export function fitAll(patterns: Pattern[], clue: Clue): Map<Pattern, Fit> {
  const fits = new Map<Pattern, Fit>();
  for (const pattern of new Set(patterns)) {
    const fit = fitPattern(pattern, clue.tokens, clue.text);
    if (fit && (fit.matched > fit.missing || fit.matched > MIN_TEXT)) fits.set(pattern, fit);
  }
  return fits;
}
