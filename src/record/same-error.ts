// Which messages are the same error: a scanned one and a richer record, or two in successive scans or catalogues.
import { type Site, wordsOf } from "./scan.js";

export interface Message {
  id: string;
  message: string;
  errorCode: string | null;
  errorClass: string | null;
}

export interface Scanned extends Message {
  sites: Omit<Site, "url">[];
}

export interface Richer extends Message {
  filePath: string | null;
  lineNumber: number | null;
}

/** A record that words a message differently still describes it if it names about the same line. */
const NEAR_LINES = 3;
const NEAR_LIKENESS = 0.5;

/** What speaks for one error being another reworded, beside the likeness of their words, which is 0 to 1. */
const WEIGHTS = { function: 0.3, file: 0.05, line: 0.2, code: 0.6, condition: 0.45, otherCondition: -0.45 };
const REWORDED_SCORE = 0.75;
/** A condition that guards more sites than this, such as `err != nil`, does not tell them apart. */
const RARE_CONDITION = 3;
/** Keeps the time in proportion when all of a huge file is reworded. */
const MAX_RIVALS = 200;

function groupBy<Item>(
  items: Item[],
  keysOf: (item: Item) => (string | null)[],
): (key: string | null) => Item[] {
  const groups = new Map<string | null, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) if (key) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return (key) => groups.get(key) ?? [];
}

function withWords<Item extends Message>(
  item: Item,
  filePath: string | null = null,
): Item & { words: string[] } {
  return { ...item, words: wordsOf(item.message, filePath) };
}

/** The share of their words that two messages have in common. */
function likeness(a: string[], b: string[]): number {
  const [ours, theirs] = [new Set(a), new Set(b)];
  return (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size || 1);
}

/** Of several records of one message, the nearest in the site's file, else the first. */
function nearest(records: Richer[], { filePath, lineNumber }: Scanned["sites"][number]): Richer | undefined {
  const distance = (record: Richer): number => Math.abs((record.lineNumber ?? 0) - lineNumber);
  const inFile = records.filter((record) => record.filePath === filePath);
  return inFile.sort((a, b) => distance(a) - distance(b))[0] ?? records[0];
}

/** For each scanned error, the id of the error that shows each of its sites: a richer record's, else its own. */
export function joinRecords(scan: Scanned[], richer: Richer[]): Map<string, string[]> {
  if (richer.length === 0) return new Map(scan.map(({ id, sites }) => [id, sites.map(() => id)]));
  const errors = scan.map((error) => withWords(error, error.sites[0]?.filePath));
  const records = richer.map((record) => withWords(record, record.filePath));
  const wording = ({ words, errorClass }: (typeof records | typeof errors)[number]): string | null =>
    words.join(" ") || (errorClass && `:${errorClass}`);

  const withId = groupBy(records, ({ id }) => [id]);
  const withWording = groupBy(records, (record) => [wording(record)]);
  const scannedWithWording = groupBy(errors, (error) => [wording(error)]);
  const scannedWithCode = groupBy(errors, ({ errorCode }) => [errorCode]);
  const withCode = groupBy(records, ({ errorCode }) => [errorCode]);
  const unmatched = records.filter((record) => scannedWithWording(wording(record)).length === 0);
  const unmatchedIn = groupBy(unmatched, ({ filePath }) => [filePath]);

  function recordsOf(error: (typeof errors)[number]): Richer[] {
    const { id, errorCode, words, sites } = error;
    const hasOtherCode = (record: Richer): boolean =>
      errorCode !== null && (record.errorCode ?? errorCode) !== errorCode;
    const found = [
      withId(id),
      withWording(wording(error)).filter((record) => !hasOtherCode(record)),
      // A code that several messages share names none of them.
      scannedWithCode(errorCode).length === 1 ? withCode(errorCode) : [],
      sites.flatMap(({ filePath, lineNumber }) =>
        unmatchedIn(filePath).filter(
          (record) =>
            Math.abs((record.lineNumber ?? Infinity) - lineNumber) <= NEAR_LINES &&
            likeness(record.words, words) >= NEAR_LIKENESS &&
            !hasOtherCode(record),
        ),
      ),
    ];
    return found.find((candidates) => candidates.length > 0) ?? [];
  }

  return new Map(
    errors.map((error) => {
      const candidates = recordsOf(error);
      return [error.id, error.sites.map((site) => nearest(candidates, site)?.id ?? error.id)];
    }),
  );
}

type Worded = Scanned & { words: string[] };

function scoreRewording(old: Worded, next: Worded, isRare: (condition: string) => boolean): number {
  const places = old.sites.slice(0, 10).flatMap((was) =>
    next.sites.slice(0, 10).map((is) => {
      const sameFile = was.filePath === is.filePath;
      const sameFunction = was.function === is.function && (sameFile || was.function !== null);
      let score = sameFile ? WEIGHTS.file : 0;
      if (sameFunction) score += WEIGHTS.function;
      const condition = was.condition && is.condition;
      if (condition && was.condition !== condition) return score + WEIGHTS.otherCondition;
      if (sameFunction && sameFile && was.lineNumber === is.lineNumber) score += WEIGHTS.line;
      return sameFunction && condition && isRare(condition) ? score + WEIGHTS.condition : score;
    }),
  );
  const code =
    old.errorCode === null || next.errorCode === null ? 0 : old.errorCode === next.errorCode ? 1 : -1;
  // The same words are the same error, even if its code changed.
  if (old.words.length > 0 && old.words.join() === next.words.join()) return 2 + Math.max(...places);
  return likeness(old.words, next.words) + code * WEIGHTS.code + Math.max(...places);
}

/** The best pairs first, and each error in one pair at most. */
function pairOff(pairs: { from: string; to: string; score: number }[]): Map<string, string> {
  const rewordings = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
    if (rewordings.has(from) || taken.has(to)) continue;
    rewordings.set(from, to);
    taken.add(to);
  }
  return rewordings;
}

/** By id, the error that each one that is `gone` was reworded to. `scan` is the whole new scan. */
export function findRewordings(gone: Scanned[], arrived: Scanned[], scan: Scanned[]): Map<string, string> {
  if (gone.length === 0) return new Map();
  const guardedBy = groupBy(scan, ({ sites }) => sites.map(({ condition }) => condition));
  const isRare = (condition: string): boolean => guardedBy(condition).length <= RARE_CONDITION;
  const read = (error: Scanned): Worded => withWords(error, error.sites[0]?.filePath);
  const clues = ({ errorCode, words, sites }: Worded): (string | null)[] => [
    errorCode,
    words.join(" "),
    ...sites.map((site) => site.function),
    ...sites.map((site) => site.filePath),
  ];
  const arrivedWith = groupBy(arrived.map(read), clues);

  const pairs = gone.map(read).flatMap((old) => {
    const rivals = [
      ...new Set([...new Set(clues(old))].flatMap((clue) => arrivedWith(clue).slice(0, MAX_RIVALS))),
    ];
    return rivals
      .slice(0, MAX_RIVALS)
      .map((next) => ({ from: old.id, to: next.id, score: scoreRewording(old, next, isRare) }))
      .filter(({ score }) => score >= REWORDED_SCORE);
  });
  return pairOff(pairs);
}

export interface Listed extends Message {
  /** What the entry says beside its message, if anything. */
  prose: string | null;
}

/** An entry has no function or condition. What speaks for it is its prose, and a message that only grew or shrank. */
const ENTRY_WEIGHTS = { prose: 0.4, within: 0.15 };

/** By id, the entry that each one that a catalogue has lost was reworded to. `kept` were in both versions. */
export function findRewordedEntries(gone: Listed[], arrived: Listed[], kept: Listed[]): Map<string, string> {
  const labels = ({ errorCode, prose }: Listed): (string | null)[] => [errorCode, prose];
  const [hadLabel, hasLabel] = [groupBy([...gone, ...kept], labels), groupBy([...arrived, ...kept], labels)];
  // A code or a text that several entries share names none of them.
  const isOwn = (label: string | null): boolean =>
    hadLabel(label).length === 1 && hasLabel(label).length === 1;
  type Entry = Listed & { words: string[] };
  const isWithin = (a: Entry, b: Entry): boolean => a.words.every((word) => b.words.includes(word));

  function score(old: Entry, next: Entry): number {
    const sameCode = old.errorCode === next.errorCode;
    let sum = likeness(old.words, next.words);
    if (old.words.length > 0 && old.words.join() === next.words.join()) sum += 2;
    if (sameCode && isOwn(old.errorCode)) sum += WEIGHTS.code;
    if (!sameCode && old.errorCode !== null && next.errorCode !== null) sum -= WEIGHTS.code;
    if (old.prose === next.prose && isOwn(old.prose)) sum += ENTRY_WEIGHTS.prose;
    return isWithin(old, next) || isWithin(next, old) ? sum + ENTRY_WEIGHTS.within : sum;
  }

  const clues = (entry: Entry): (string | null)[] => [
    ...labels(entry),
    entry.words.join(" "),
    ...entry.words,
  ];
  const arrivedWith = groupBy(
    arrived.map((entry) => withWords(entry)),
    clues,
  );
  const pairs = gone.flatMap((entry) => {
    const old = withWords(entry);
    const rarestFirst = [...new Set(clues(old))].map(arrivedWith).sort((a, b) => a.length - b.length);
    return [...new Set(rarestFirst.flatMap((rivals) => rivals.slice(0, MAX_RIVALS)))]
      .slice(0, MAX_RIVALS)
      .map((next) => ({ from: old.id, to: next.id, score: score(old, next) }))
      .filter(({ score }) => score >= REWORDED_SCORE);
  });
  return pairOff(pairs);
}
