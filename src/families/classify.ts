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

const WEIGHTS = { sure: 0.85, likely: 0.7, general: 0.6, hints: 0.52, conditions: 0.45 };
/** A class or a code is often shared by many errors, so a sign in it counts a little less. */
const NAME_PENALTY = 0.04;
/** Of two signs of one weight, the longer says more. */
const BONUS_PER_WORD = 0.004;
/** For each further place that has a sign of the same family. */
const BONUS_PER_PLACE = 0.06;
/** A general sign in the message reaches this, and so does a hint there with one from elsewhere. */
const ENOUGH = 0.58;
/** A hint in the message reaches this. One in a name or a condition alone does not. */
const WORTH_SUGGESTING = 0.5;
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

/** The families that are worth suggesting, best first. */
export function rankFamilies(error: Evidence): RankedFamily[] {
  return rank(wordsOf(error), error.httpStatus).filter(({ score }) => score >= WORTH_SUGGESTING);
}

type Words = Record<"message" | "names" | "condition", string[]>;

function wordsOf({ message, errorClass, errorCode, condition }: Evidence): Words {
  return {
    message: messageWords(message),
    names: [errorClass, errorCode].flatMap((name) => (name ? nameWords(name) : [])),
    condition: condition ? nameWords(condition) : [],
  };
}

/** A family scores as its best sign, and a little more if the message, names, condition and status agree. */
function rank(words: Words, httpStatus: Evidence["httpStatus"]): RankedFamily[] {
  const byStatus = httpStatus ? FAMILIES.filter(({ signs }) => signs.statuses?.includes(httpStatus)) : [];
  const places = [
    bestSigns(signs().text, words.message),
    bestSigns(signs().text, words.names, NAME_PENALTY),
    bestSigns(signs().condition, words.condition),
    new Map(byStatus.map(({ family }) => [family, WEIGHTS.general])),
  ];
  return [...new Set(places.flatMap((place) => [...place.keys()]))]
    .map((family) => {
      const weights = places.flatMap((place) => place.get(family) ?? []);
      const score = Math.max(...weights) + (weights.length - 1) * BONUS_PER_PLACE;
      return { family, score: Math.min(1, Math.round(score * 1000) / 1000) };
    })
    .sort((a, b) => b.score - a.score || (a.family < b.family ? -1 : 1));
}

function bestSigns(index: Weighted, words: string[], penalty = 0): Map<string, number> {
  const best = new Map<string, number>();
  for (const { meaning, length } of findSigns(index, words)) {
    const weight = meaning.weight + length * BONUS_PER_WORD - penalty;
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
    text: weighted("sure", "likely", "general", "hints"),
    condition: weighted("conditions"),
    topics: indexSigns(Object.entries(TOPICS).map(([tag, phrases]) => [phrases, tag] as const)),
  };
  return indexes;
}
