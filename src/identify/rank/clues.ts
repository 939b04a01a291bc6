import { type Entry, isRoutine, reportsFailure } from "../log/entries.js";
import { filesNamedIn } from "../log/frames.js";
import { EXCEPTION_HEAD, TRAILING_CLASS } from "../log/lines.js";
import { type Passage, toPassages } from "../log/passages.js";
import { classOrigin } from "../log/thrown-class.js";
import { textKeys } from "../match/keys.js";
import { rejoined, type Token, tokenize } from "../match/tokens.js";
import { STOCK_PHRASES } from "../match/vocabulary.js";

/** A passage with everything that is looked up in it, worked out once for all candidates. */
export interface Clue extends Passage {
  tokens: Token[];
  words: Set<string>;
  /** What may be a class or a code. */
  names: Set<string>;
  /** Whether it was printed as an exception, with its class. */
  isException: boolean;
  /** The package of that class. */
  classPackage: string[];
  /** Those of its frames, or else of its class. */
  runtimes: Set<string>;
  keys: number[];
}

export interface Clues {
  /** From the outermost error to the root cause. */
  passages: Clue[];
  /** The words of all the text, and of its frames' paths. */
  words: Set<string>;
  /** Node prints an error's code after its frames, so codes count anywhere in the text. */
  names: Set<string>;
  files: Set<string>;
  runtimes: Set<string>;
  keys: Set<number>;
  truncated: boolean;
}

/** How much message text one identification reads. Frames and repeated passages do not count. */
const MAX_CHARACTERS = 12_000;
const MAX_PASSAGES = 40;
const MAX_ENTRIES = 100;
const MAX_ENTRY_LINES = 4_000;
const MAX_TRACE_CHARACTERS = 50_000;

const NAME = /\b(?:[A-Z][\w-]{2,80}|[a-z]{1,30}(?:[-_][a-z]{1,30}){1,8})\b/g;
const NAMED_CLASS = /^[^\n]{0,200}?\w(?:Error|Exception)(?::| \()/;

export function gatherClues(entries: Entry[]): Clues {
  const kept = (entries.length > MAX_ENTRIES ? latestFailures(entries) : entries).map(withoutMiddle);
  const all = withoutRepeats(toPassages(kept));
  const passages = withinBudget(all)
    .sort((a, b) => a.depth - b.depth)
    .map(toClue);
  const words = new Set<string>();
  for (const passage of passages) {
    for (const word of passage.words) words.add(word);
    const paths = passage.frames.map((frame) => frame.path.join("/")).join("/");
    for (const word of paths.split(/[^a-z\d]+/)) words.add(word);
  }
  const names = new Set(passages.flatMap((passage) => [...passage.names]));
  // Joined without a break, which mends the frames that a terminal wrapped.
  const files = filesNamedIn(
    kept
      .flat()
      .map((line) => line.text)
      .join("")
      .slice(-MAX_TRACE_CHARACTERS),
  );
  const keys = new Set(passages.flatMap((passage) => passage.keys));
  return {
    passages,
    words,
    names,
    files,
    runtimes: new Set(passages.flatMap((passage) => [...passage.runtimes])),
    keys,
    truncated: lineCount(kept) < lineCount(entries) || passages.length < all.length,
  };
}

function latestFailures(entries: Entry[]): Entry[] {
  const failures = entries.filter((entry) => (entry[0] && !isRoutine(entry[0])) || reportsFailure(entry));
  return (failures.length > 0 ? failures : entries).slice(-MAX_ENTRIES);
}

/** A runaway trace has its outermost error at one end and its root cause at the other. */
function withoutMiddle(entry: Entry): Entry {
  const half = MAX_ENTRY_LINES / 2;
  return entry.length > MAX_ENTRY_LINES ? [...entry.slice(0, half), ...entry.slice(-half)] : entry;
}

function lineCount(entries: Entry[]): number {
  return entries.reduce((count, entry) => count + entry.length, 0);
}

function withoutRepeats(passages: Passage[]): Passage[] {
  const identity = ({ text, frames }: Passage): string => `${frames[0]?.path.join("/")} ${text}`;
  return [...new Map(passages.map((passage) => [identity(passage), passage])).values()];
}

/** What was thrown comes first, as any amount of output may follow it. Then the end, where a log has its failure. */
function withinBudget(passages: Passage[]): Passage[] {
  let room = MAX_CHARACTERS;
  const kept = new Set(
    passages
      .toReversed()
      .sort((a, b) => Number(b.frames.length > 0) - Number(a.frames.length > 0))
      .slice(0, MAX_PASSAGES)
      .filter((passage) => {
        room -= passage.text.length;
        return room >= 0;
      }),
  );
  return passages.filter((passage) => kept.has(passage));
}

function toClue(passage: Passage): Clue {
  const tokens = withoutClass(tokenize(passage.text), passage.text);
  markStockPhrases(tokens, passage.text);
  const origin = classOrigin(passage.text);
  const words = new Set(origin.package);
  for (const [at, token] of tokens.entries()) words.add(token.text).add(rejoined(tokens, at) ?? "");
  const names = new Set(passage.text.match(NAME)?.flatMap(withoutPrefixes));
  const opening = passage.text.replace(/^(?:caused by:|nested exception is|--->|Next) /i, "");
  const isException =
    TRAILING_CLASS.test(opening) || (EXCEPTION_HEAD.test(opening) && NAMED_CLASS.test(opening));
  const keys = textKeys(tokens, passage.frames, names);
  const runtimes = new Set(passage.frames.flatMap(({ runtime }) => runtime ?? []));
  if (runtimes.size === 0 && origin.runtime) runtimes.add(origin.runtime);
  return { ...passage, tokens, words, names, isException, classPackage: origin.package, runtimes, keys };
}

/** A program may print a code behind a prefix of its own: `ERR_PNPM_` before `NO_SCRIPT`. */
function withoutPrefixes(name: string): string[] {
  if (!name.startsWith("ERR_")) return [name];
  const parts = name.split("_");
  return [name, parts.slice(1).join("_"), parts.slice(2).join("_")];
}

/** Ruby prints the class after a message's first line, which may be in the middle of its template. */
function withoutClass(tokens: Token[], text: string): Token[] {
  const found = TRAILING_CLASS.exec(text);
  if (!found) return tokens;
  return tokens.filter(({ start }) => start < found.index || start >= found.index + found[0].length);
}

function markStockPhrases(tokens: Token[], text: string): void {
  for (const { index, 0: phrase } of text.matchAll(STOCK_PHRASES)) {
    for (const token of tokens) {
      if (token.start >= index && token.end <= index + phrase.length) token.isStock = true;
    }
  }
}
