import { findSigns, indexSigns, type SignIndex } from "./phrases.js";
import { ACCESS } from "./signs/access.js";
import { FILES } from "./signs/files.js";
import { FORMATS } from "./signs/formats.js";
import { INPUT } from "./signs/input.js";
import { NETWORK } from "./signs/network.js";
import { RUNTIME } from "./signs/runtime.js";
import { TOPICS } from "./signs/topics.js";
import { messageWords, nameWords } from "./words.js";

/** What is known of an error. The message may be a template or a line as it was printed. */
export interface Evidence {
  message: string;
  errorClass?: string | null;
  errorCode?: string | null;
  httpStatus?: number | null;
  /** The source of the test that guards it. */
  condition?: string | null;
}

export interface RankedFamily {
  family: string;
  /** From 0 to 1. It orders families, and is no probability. */
  score: number;
}

const WEIGHTS = { sure: 0.9, likely: 0.7, hints: 0.4, conditions: 0.35 };
/** A class or a code is often shared by many errors, so the message has the last word. */
const NAME_DISCOUNT = 0.9;
/** Of two signs of one weight, the longer says more. */
const BONUS_PER_WORD = 0.01;
/** One likely sign reaches this, and so do hints from two places. */
const ENOUGH = 0.6;
const MOST_TAGS = 4;

const FAMILIES = [INPUT, FORMATS, NETWORK, ACCESS, FILES, RUNTIME]
  .flatMap((group) => Object.entries(group))
  .flatMap(([tag, families]) => Object.entries(families).map(([family, signs]) => ({ family, tag, signs })));

/** The slug of each family that an error can be given. */
export const FAMILY_SLUGS: string[] = FAMILIES.map(({ family }) => family);

type Weighted = SignIndex<{ family: string; weight: number }>;

let indexes: { text: Weighted; condition: Weighted; topics: SignIndex<string> } | undefined;

/** An error's family, or null when the signs are weak or point two ways, and a few tags. */
export function classify(error: Evidence): { family: string | null; tags: string[] } {
  const words = wordsOf(error);
  const [best, next] = rank(words, error.httpStatus);
  const family = best && best.score >= ENOUGH && best.score > (next?.score ?? 0) ? best.family : null;
  const topics = [words.message, words.names].flatMap((text) => findSigns(signs().topics, text));
  const tags = [FAMILIES.find((entry) => entry.family === family)?.tag ?? [], topics.map((t) => t.meaning)];
  return { family, tags: [...new Set(tags.flat())].slice(0, MOST_TAGS) };
}

/** Every family of which the error shows a sign, best first. */
export function rankFamilies(error: Evidence): RankedFamily[] {
  return rank(wordsOf(error), error.httpStatus);
}

type Words = Record<"message" | "names" | "condition", string[]>;

function wordsOf({ message, errorClass, errorCode, condition }: Evidence): Words {
  return {
    message: messageWords(message),
    names: [errorClass, errorCode].flatMap((name) => (name ? nameWords(name) : [])),
    condition: condition ? nameWords(condition) : [],
  };
}

/** Each place gives a family its best sign there, and each further place takes away some of the doubt. */
function rank(words: Words, httpStatus: Evidence["httpStatus"]): RankedFamily[] {
  const byStatus = httpStatus ? FAMILIES.filter(({ signs }) => signs.statuses?.includes(httpStatus)) : [];
  const places = [
    bestSigns(signs().text, words.message, 1),
    bestSigns(signs().text, words.names, NAME_DISCOUNT),
    bestSigns(signs().condition, words.condition, 1),
    new Map(byStatus.map(({ family }) => [family, WEIGHTS.likely * NAME_DISCOUNT])),
  ];
  const doubts = new Map<string, number>();
  for (const place of places) {
    for (const [family, weight] of place) doubts.set(family, (doubts.get(family) ?? 1) * (1 - weight));
  }
  return [...doubts]
    .map(([family, doubt]) => ({ family, score: Math.round((1 - doubt) * 1000) / 1000 }))
    .sort((a, b) => b.score - a.score || (a.family < b.family ? -1 : 1));
}

function bestSigns(index: Weighted, words: string[], discount: number): Map<string, number> {
  const best = new Map<string, number>();
  for (const { meaning, length } of findSigns(index, words)) {
    const weight = (meaning.weight + length * BONUS_PER_WORD) * discount;
    best.set(meaning.family, Math.max(weight, best.get(meaning.family) ?? 0));
  }
  return best;
}

/** Built on first use, as most commands classify nothing. */
function signs(): NonNullable<typeof indexes> {
  const weighted = (...kinds: (keyof typeof WEIGHTS)[]): Weighted =>
    indexSigns(
      FAMILIES.flatMap(({ family, signs }) =>
        kinds.map((kind) => [signs[kind], { family, weight: WEIGHTS[kind] }] as const),
      ),
    );
  indexes ??= {
    text: weighted("sure", "likely", "hints"),
    condition: weighted("conditions"),
    topics: indexSigns(Object.entries(TOPICS).map(([tag, phrases]) => [phrases, tag] as const)),
  };
  return indexes;
}
