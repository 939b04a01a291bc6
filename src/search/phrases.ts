// The index knows no positions, and reading an error's terms to check a phrase takes ten times as long as
// visiting its row. So the row has a Bloom filter of its neighbouring words, which rules out most errors first.
import { type SQL, sql } from "drizzle-orm";
import { hashOf, type Word } from "./words.js";

/** With a byte for each pair, about 3% of the pairs that an error lacks get through. */
const BITS_A_PAIR = 3;
/** Keeps the row narrow. A longer record lets more through. */
const MAX_BYTES = 512;

/** Mixes two terms' hashes into the place of one of their bits, before it is cut to the filter's size. */
function placeOf(first: number, second: number, bit: number): number {
  const pair = Math.imul(first + bit, 0x9e3779b1) ^ second;
  return Math.imul(pair ^ (pair >>> 15), 0x85ebca6b) >>> 8;
}

/** A phrase may name any of a word's terms, so each is paired with each of the next word's. */
export function toNeighbours(passages: Word[][]): Buffer {
  const pairs: number[] = [];
  for (const passage of passages) {
    let before: number[] = [];
    for (const { hashes } of passage) {
      for (const first of before) for (const second of hashes) pairs.push(first, second);
      before = hashes;
    }
  }
  const filter = Buffer.alloc(Math.min(pairs.length / 2 + 1, MAX_BYTES));
  for (let at = 0; at < pairs.length; at += 2) {
    for (let bit = 0; bit < BITS_A_PAIR; bit++) {
      const place = placeOf(pairs[at] ?? 0, pairs[at + 1] ?? 0, bit) % (8 * filter.length);
      filter[place >> 3] = (filter[place >> 3] ?? 0) | (1 << (place & 7));
    }
  }
  return filter;
}

function mayHave(phrase: Word[]): SQL {
  const hashes = phrase.map(({ whole }) => hashOf(whole));
  const places = hashes
    .slice(1)
    .flatMap((second, at) =>
      Array.from({ length: BITS_A_PAIR }, (_, bit) => placeOf(hashes[at] ?? 0, second, bit)),
    );
  const tests = places.map((place) => `get_bit(neighbours, ${place} % (8 * length(neighbours))) = 1`);
  return sql.raw(`(${tests.join(" and ")})`);
}

/** A condition on `search_documents`: it has all, or any, of these phrases of two words or more. */
export function hasPhrases(which: "all" | "any", phrases: Word[][]): SQL {
  const isAll = which === "all";
  if (phrases.length === 0) return isAll ? sql`true` : sql`false`;
  const tsquery = phrases
    .map((phrase) => phrase.map(({ whole }) => whole).join(" <-> "))
    .join(isAll ? " & " : " | ");
  // CASE fixes the order of the two tests, and keeps the second from the index.
  return sql`case when ${sql.join(phrases.map(mayHave), isAll ? sql` and ` : sql` or `)}
    then terms @@ ${tsquery}::tsquery else false end`;
}
