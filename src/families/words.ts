import { stem } from "porter2";
import { parseTemplate } from "../record/template.js";

/** A message says what kind it is near its start. Reading no further bounds the time for any text. */
const READ_LENGTH = 400;

/** The start or end of the text, or of one of its clauses. */
export const BOUNDARY = ".";

/** In order: a flag, a name in capitals, a word, a number, an operator, the end of a clause. */
const TOKEN = /--[a-z][\w-]*|[A-Z][A-Z\d]*_[A-Z\d_]+\b|[A-Za-z_]\w*|\d+|[<>]=?|[!=]==?|[.:;!?](?!\S)|\n/g;

const CANNOT = /\b(?:(?:can|could) ?not|can['’]t|couldn['’]t|unable|not able)\b/gi;

const SKIPPED = new Set("a an the to been being do does did yet currently".split(" "));

const SAME_AS = new Map([
  ["are", "is"],
  ["was", "is"],
  ["were", "is"],
  ["has", "have"],
  ["should", "must"],
  ["nil", "null"],
  ["dir", "directory"],
  ["folder", "directory"],
  ["configuration", "config"],
  ["settings", "config"],
  ["arg", "argument"],
  ["args", "argument"],
  ["param", "parameter"],
  ["params", "parameter"],
  ["db", "database"],
  ["err", "error"],
  ["exception", "error"],
]);

/** Stemming would make these the same as "execute", "provide", "positive" and so on. */
const UNSTEMMED = new Set(
  `executable provider provided specified position named integrity operator author truncated unexpectedly
  cancelled canceled aborted`.split(/\s+/),
);

/** The form in which a word of a text is compared with a word of a sign. Null for one that says nothing. */
export function toWord(token: string): string | null {
  const word = token.toLowerCase();
  if (SKIPPED.has(word)) return null;
  return UNSTEMMED.has(word) ? word : stem(SAME_AS.get(word) ?? word);
}

/**
 * The words of a message. A placeholder becomes `_`, or `_path` if it is named like a path. A
 * command-line flag becomes `_flag`, and a name such as `API_KEY` becomes `_capitals`.
 */
export function messageWords(message: string): string[] {
  const text = parseTemplate(message.slice(0, READ_LENGTH))
    .map(({ kind, text }) => (kind === "literal" ? text : /path|file/i.test(text) ? " _path " : " _ "))
    .join("");
  return split(text.replace(CANNOT, "cannot").replace(/n['’]t\b/g, " not"));
}

/** The words of a class, a code or a piece of source, with each name taken apart: `FileNotFound`, `NOT_FOUND`. */
export function nameWords(source: string): string[] {
  const apart = source
    .slice(0, READ_LENGTH)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_/g, " ");
  return split(apart.replace(/!(?!=)/g, " not "));
}

function split(text: string): string[] {
  const words = [BOUNDARY];
  for (const token of text.match(TOKEN) ?? []) {
    const word = /^(?:[.:;!?]|\n)$/.test(token) ? BOUNDARY : (standIn(token) ?? toWord(token));
    if (word !== null) words.push(word);
  }
  words.push(BOUNDARY);
  return words;
}

function standIn(token: string): string | null {
  if (token.startsWith("--")) return "_flag";
  return /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(token) ? "_capitals" : null;
}
