// A score depends on the record and the query alone, so an import never reorders the pages that a client reads.
import { type SQL, sql } from "drizzle-orm";
import { matchQuery, matchTitle, type SearchQuery, tellingWords } from "./query.js";
import type { Word } from "./words.js";

/** Ranks are whole numbers up to this, so that a cursor holds one exactly. */
export const TOP_RANK = 10_000;
const TIER_RANGE = TOP_RANK / 2;

/** For the weights D to A: unused, a topic of the prose, a label, the message or code. */
const WEIGHTS = sql`'{0, 0.25, 0.6, 1}'::float4[]`;

interface Tier {
  tsquery: string;
  score: SQL;
}

/** From 0 to 1: where the words stand, raised if the message is short and if it has them in a row. */
function fitOf(wanted: Word[]): SQL {
  const terms = new Set(wanted.flatMap(({ whole, pairs }) => [whole, ...pairs]));
  const placement = sql`ts_rank(${WEIGHTS}, headline, ${[...terms].join(" | ")}::tsquery)`;
  const brevity = sql`(0.6::float8 + 2.4::float8 / (6 + greatest(message_length - ${wanted.length}::int, 0)))`;
  const inRow = wanted.map(({ whole }) => `${whole}:A`).join(" <-> ");
  const closeness =
    wanted.length > 1 ? sql`case when headline @@ ${inRow}::tsquery then 1 else 0.8::float8 end` : sql`1`;
  return sql`least(${placement}, 1) * ${brevity} * ${closeness}`;
}

/**
 * The errors with every word in their message or code outrank all others, and the index tells the two
 * apart. So a page for a common word scores the few in the first tier, and not every error that mentions it.
 */
export function tiersOf(query: SearchQuery): Tier[] {
  const words = tellingWords(query);
  if (words.length === 0) return [];
  const [match, inTitle] = [matchQuery(query), matchTitle(words)];
  const above = (floor: number): SQL =>
    sql`(${floor + 1}::int + (${TIER_RANGE - 1}::int * ${fitOf(words)})::int)`;
  return [
    { tsquery: `${match} & ${inTitle}`, score: above(TIER_RANGE) },
    { tsquery: `${match} & !(${inTitle})`, score: above(0) },
  ];
}
