import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type Scalar,
  visit,
  type YAMLMap,
} from "yaml";
import type { Entry } from "../record/entry.js";
import { InvalidValue, isObject } from "../record/fields.js";
import { type Chunks, readWhole } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { MAX_YAML_BYTES, MAX_YAML_EXPANDED_BYTES, MEGABYTE } from "./limits.js";
import type { Note } from "./read-options.js";
import { markRepeat } from "./repeated-keys.js";
import { rejection, toEntry } from "./to-entry.js";
import { printable, UnreadableInput } from "./unreadable-input.js";

export const PREAMBLE_LINE = /^(?:\s*(?:#.*)?|%.*|---\s*(?:#.*)?)$/;
const STARTS_COLLECTION = /^\s*(?:---\s+)?(?:-(?:\s|$)|[[{]|["']?[\w$<.-]+["']?\s*:(?:\s|$))/;
const OUR_KEY = /(?:^[ \t-]*|[{,][ \t]*)["']?(?:repo|errorMessage|clusterKey|commonCauses|slug)["']?[ \t]*:/m;

type RepeatedKeys = "refuse" | "mark";

/** Nearly any text is valid YAML, so it must also have one of our keys. A file of comments counts too. */
export function looksLikeYaml(head: string): boolean {
  const first = head.split(/\r\n?|\n/).find((line) => !PREAMBLE_LINE.test(line));
  if (first === undefined || first.trim() === "[]") return true;
  return STARTS_COLLECTION.test(first) && OUR_KEY.test(head);
}

/**
 * Turns nodes into plain values, in the order of the file. The library's `toJS` refuses an anchor that 100
 * records share, and without that limit 40 lines of merges keep it busy for hours.
 */
function valueReader(
  fault: (node: unknown, cause: string) => Error,
  readScalar: (node: Scalar, key: string) => unknown,
  repeats: RepeatedKeys,
): (node: unknown) => unknown {
  const anchors = new Map<string, { value: unknown; size: number }>();
  /** The size so far with every alias written out, counting 8 bytes for a value beside its text. */
  let size = 0;

  function readMap(map: YAMLMap): unknown {
    const fields = new Map<string, unknown>();
    for (const pair of map.items) {
      const key = isScalar(pair.key) && !pair.key.anchor ? asWritten(pair.key) : read(pair.key);
      if (key instanceof Object) throw fault(map, "a key must be text; quote text that starts with { or [");
      const name = String(key);
      if (fields.has(name) && repeats === "refuse") {
        throw fault(
          pair.key,
          `the key ${printable(name)} stands twice; each record of a list starts with "- "`,
        );
      }
      fields.set(fields.has(name) ? markRepeat(name, fields.size) : name, read(pair.value, name));
    }
    const merged = [fields.get("<<")].flat();
    if (!merged.every(isObject)) return Object.fromEntries(fields);
    fields.delete("<<");
    // The map's own keys win, and then those of the earlier merged map.
    return Object.fromEntries([...merged.reverse().flatMap(Object.entries), ...fields]);
  }

  function read(node: unknown, key = ""): unknown {
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor)
        throw fault(
          node,
          `*${printable(node.source)} names no earlier anchor; quote text that starts with *`,
        );
      size += anchor.size;
      if (size <= MAX_YAML_EXPANDED_BYTES) return anchor.value;
      throw fault(
        node,
        `aliases take the file past ${MAX_YAML_EXPANDED_BYTES / MEGABYTE} MB, which is the limit`,
      );
    }
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return null;
    const sizeBefore = size;
    const value = isScalar(node)
      ? readScalar(node, key)
      : isMap(node)
        ? readMap(node)
        : node.items.map((item) => read(item, key));
    size += 8 + (typeof value === "string" ? value.length : 0);
    if (node.anchor) anchors.set(node.anchor, { value, size: size - sizeBefore });
    return value;
  }
  return read;
}

/** YAML reads the code `0x80070005`, the id `0012…` and the commit `12e4567` as numbers, which changes them. */
function asWritten({ value, source }: Scalar): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  return Number.isFinite(value) && String(value) === source ? value : source;
}

/** A comment that goes on with a placeholder was meant as text: `Invoice #%s is paid`. */
const PLACEHOLDER_COMMENT = /^#(?: ?(?:%[\w(.]|\$?\{[\w}])|\$\w|<\w)/;

/** The comment after text without quotes, if it may be the rest of that text. */
function doubtfulComment(text: string, node: Scalar, key: string): string | null {
  const end = node.range?.[1] ?? 0;
  const comment = /^ ?(#.+)/.exec(text.slice(end, end + 200))?.[1];
  if (!comment || (node.source && typeof node.value !== "string")) return null;
  return /^#[^\s#]/.test(comment) || PLACEHOLDER_COMMENT.test(comment) || /message$/i.test(key)
    ? comment
    : null;
}

/** The anchors that some alias names. */
function aliasesIn(documents: Document[]): Set<string> {
  const names = new Set<string>();
  for (const document of documents) visit(document, { Alias: (_, { source }) => void names.add(source) });
  return names;
}

/** Each document's value, or the items of one that is a list. Text that YAML would cut short is an InvalidValue. */
export async function* readYamlValues(
  chunks: Chunks,
  note: Note,
  repeats: RepeatedKeys,
): AsyncIterable<{ value: unknown; line: number; isItem: boolean }> {
  const text = decodeText(await readWhole(chunks, MAX_YAML_BYTES, "a YAML file")).replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const lineOf = (node: unknown): number => lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
  // The library's search for repeated keys takes quadratic time, so `readMap` does it.
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, schema: "core", merge: false };
  const documents = parseAllDocuments(text, options);
  const doubts: string[] = [];
  let aliases: Set<string> | undefined;

  function readScalar(node: Scalar, key: string): unknown {
    if (node.type !== "PLAIN") return asWritten(node);
    const lost = (part: string, what: string): InvalidValue =>
      new InvalidValue(
        `YAML takes "${printable(part)}" on line ${lineOf(node)} for ${what}; quote the whole text`,
      );
    if (node.tag === "!") return lost("!", "a tag");
    if (node.anchor && typeof node.value === "string") {
      aliases ??= aliasesIn(documents);
      if (!aliases.has(node.anchor)) return lost(`&${node.anchor}`, "an anchor");
    }
    const comment = doubtfulComment(text, node, key);
    if (comment && PLACEHOLDER_COMMENT.test(comment)) return lost(comment, "a comment");
    if (comment) doubts.push(`line ${lineOf(node)}: "${printable(comment)}"`);
    return asWritten(node);
  }
  const read = valueReader(
    (node, cause) => new UnreadableInput(`line ${lineOf(node)}: ${cause}`),
    readScalar,
    repeats,
  );

  for (const { contents, errors, warnings } of documents) {
    // An unknown tag is only a warning, but `errorMessage: !important stop` would lose a word by it.
    const error = errors[0] ?? warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (error) {
      const { line } = lineCounter.linePos(error.pos[0]);
      const cause = printable(error.message);
      throw new UnreadableInput(
        `line ${line}: not valid YAML (${cause}); check the indentation, and quote text that has ": " or starts with a symbol`,
      );
    }
    if (!contents) continue;
    for (const node of isSeq(contents) ? contents.items : [contents]) {
      const value = read(node);
      if (value !== null) yield { value, line: lineOf(node), isItem: node !== contents };
    }
  }
  const others = doubts.length > 1 ? `, like ${doubts.length - 1} more after it` : "";
  if (doubts[0])
    note(`${doubts[0]} was left out as a comment${others}; if it belongs to the text, quote the whole text`);
}

/** Reads a record, an article or a list, in each of the file's documents. */
export async function* readYaml(chunks: Chunks, note: Note): AsyncIterable<Entry> {
  for await (const { value, line } of readYamlValues(chunks, note, "refuse"))
    yield value instanceof InvalidValue ? rejection({ line }, value.cause) : toEntry(value, { line });
}
