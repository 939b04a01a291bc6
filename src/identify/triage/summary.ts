// What triage answers, and how two answers add up. It needs no database, so a client can add up a log's parts.

/** How often something occurs in a log, and its first entry. */
export interface Tally {
  count: number;
  firstLine: number;
  example: string;
  firstSeen: string | null;
  lastSeen: string | null;
}

export interface CapturedValue {
  /** Which of the message's placeholders, from 0. Several may be spelled alike. */
  position: number;
  placeholder: string;
  value: string;
  count: number;
}

export interface UnknownGroup extends Tally {
  template: string;
  /** The file and line of the throw. */
  place: string | null;
}

export interface Totals {
  entryCount: number;
  unmatchedCount: number;
  failureCount: number;
}

/** Keeps everything else of the one that comes first in the log. */
export function addTallies<Group extends Tally>(a: Group, b: Group): Group {
  const times = [a.firstSeen, a.lastSeen, b.firstSeen, b.lastSeen].filter((time) => time !== null).sort();
  const first = b.firstLine < a.firstLine ? b : a;
  return { ...first, count: a.count + b.count, firstSeen: times[0] ?? null, lastSeen: times.at(-1) ?? null };
}

/** Joins the items that have the same key. */
export function joinBy<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
  add: (a: Item, b: Item) => Item,
): Item[] {
  const joined = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    const other = joined.get(key);
    joined.set(key, other ? add(other, item) : item);
  }
  return [...joined.values()];
}

export function byFrequency(a: Tally, b: Tally): number {
  return b.count - a.count || a.firstLine - b.firstLine;
}

/** The `top` commonest values of each placeholder, in the order of the message. */
export function commonestValues(values: CapturedValue[], top: number): CapturedValue[] {
  const summed = joinBy(
    values,
    ({ position, value }) => `${position} ${value}`,
    (a, b) => ({ ...a, count: a.count + b.count }),
  ).sort((a, b) => a.position - b.position || b.count - a.count);
  return summed.filter(({ position }, at) => summed[at - top]?.position !== position);
}
