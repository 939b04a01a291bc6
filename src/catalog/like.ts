// Matching text with LIKE.
import { type SQL, sql } from "drizzle-orm";
import { toStorableText } from "../record/text.js";

/** No later character has a letter case. */
const LAST_CASED_LETTER = 0x1e943;

/** Text for a LIKE pattern, in which `%` and `_` mean themselves. */
export function escapeLike(text: string): string {
  return toStorableText(text).replace(/[\\%_]/g, "\\$&");
}

/** One letter for all its cases. By way of upper case, so that ς is σ, and the Turkish ı and İ are both i. */
function foldLetter(letter: string): string {
  const upper = letter.toUpperCase();
  return [...([...upper].length === 1 ? upper : letter).toLowerCase()][0] ?? letter;
}

let otherCases: Map<string, string> | undefined;

/** The letters beyond ASCII that fold to this one. */
function otherCasesOf(folded: string): string {
  if (!otherCases) {
    otherCases = new Map();
    for (let code = 0x80; code <= LAST_CASED_LETTER; code++) {
      const letter = String.fromCodePoint(code);
      const own = foldLetter(letter);
      if (own !== letter) otherCases.set(own, (otherCases.get(own) ?? "") + letter);
    }
  }
  return otherCases.get(folded) ?? "";
}

/**
 * Whether a column holds the text, in any letter case. `lower` and ILIKE follow the database's locale, and no
 * collation that folds all of Unicode is on every server. So Postgres folds ASCII, and is told the text's other letters.
 */
export function containsInAnyCase(column: SQL, text: string): SQL {
  const letters = [...escapeLike(text)].map(foldLetter);
  const others = [...new Set(letters)].flatMap((letter) => [...otherCasesOf(letter)]);
  const lowered = sql`lower(${column} collate "C")`;
  // `translate` is slow, so it is kept from text that is all ASCII.
  return sql`
    case when octet_length(${column}) = length(${column}) then ${lowered}
    else translate(${lowered}, ${others.join("")}, ${others.map(foldLetter).join("")}) end like ${`%${letters.join("")}%`}`;
}
