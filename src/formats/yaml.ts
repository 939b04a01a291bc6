import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type Scalar,
  type YAMLMap,
} from "yaml";
import type { Entry } from "../record/entry.js";
import { isObject } from "../record/fields.js";
import { type Chunks, readWhole } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { MAX_YAML_BYTES, MAX_YAML_EXPANDED_BYTES, MEGABYTE } from "./limits.js";
import { toEntry } from "./to-entry.js";
import { printable, UnreadableInput } from "./unreadable-input.js";

const PREAMBLE_LINE = /^(?:\s*(?:#.*)?|%.*|---\s*(?:#.*)?)$/;
const STARTS_COLLECTION = /^\s*(?:---\s+)?(?:-(?:\s|$)|[[{]|["']?[\w$<.-]+["']?\s*:(?:\s|$))/;
const OUR_KEY = /(?:^[ \t-]*|[{,][ \t]*)["']?(?:repo|errorMessage|clusterKey|commonCauses|slug)["']?[ \t]*:/m;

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
function valueReader(fault: (node: unknown, cause: string) => Error): (node: unknown) => unknown {
  const anchors = new Map<string, { value: unknown; size: number }>();
  /** The size so far with every alias written out, counting 8 bytes for a value beside its text. */
  let size = 0;

  function readMap(map: YAMLMap): unknown {
    const fields = new Map<string, unknown>();
    for (const pair of map.items) {
      const key = read(pair.key);
      if (key instanceof Object) throw fault(map, "a key must be text; quote text that starts with { or [");
      const name = String(key);
      if (fields.has(name)) {
        throw fault(
          pair.key,
          `the key ${printable(name)} stands twice; each record of a list starts with "- "`,
        );
      }
      fields.set(name, read(pair.value));
    }
    const merged = [fields.get("<<")].flat();
    if (!merged.every(isObject)) return Object.fromEntries(fields);
    fields.delete("<<");
    // The map's own keys win, and then those of the earlier merged map.
    return Object.fromEntries([...merged.reverse().flatMap(Object.entries), ...fields]);
  }

  function read(node: unknown): unknown {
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
    const value = isScalar(node) ? asWritten(node) : isMap(node) ? readMap(node) : node.items.map(read);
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

/** Reads a record, an article or a list, in each of the file's documents. */
export async function* readYaml(chunks: Chunks): AsyncIterable<Entry> {
  const text = decodeText(await readWhole(chunks, MAX_YAML_BYTES, "a YAML file")).replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const lineOf = (node: unknown): number => lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
  const read = valueReader((node, cause) => new UnreadableInput(`line ${lineOf(node)}: ${cause}`));
  // The library's search for repeated keys takes quadratic time, so `readMap` does it.
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, schema: "core", merge: false };
  for (const { contents, errors, warnings } of parseAllDocuments(text, options)) {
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
      if (value !== null) yield toEntry(value, { line: lineOf(node) });
    }
  }
}
