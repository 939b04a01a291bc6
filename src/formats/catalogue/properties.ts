// Java's .properties files, as resource bundles keep messages.
import { Pair, parseLines } from "dot-properties";
import type { Reading } from "../read-options.js";
import { printable } from "../unreadable-input.js";
import type { Item } from "./items.js";
import { columnTest, KEY_COLUMN } from "./names.js";

const CODE_AND_COLUMN = /^(.+)\.([^.]+)$/;

interface Property {
  key: string;
  value: string;
  line: number;
}

function readProperties(text: string): Property[] {
  let line = 1;
  let counted = 0;
  return parseLines(text, true).flatMap((node) => {
    if (!(node instanceof Pair)) return [];
    line += text.slice(counted, node.range[0]).split("\n").length - 1;
    counted = node.range[0];
    // Only MessageFormat, which fills `{0}`, reads two quotes as one.
    return {
      key: node.key,
      value: /\{\d/.test(node.value) ? node.value.replaceAll("''", "'") : node.value,
      line,
    };
  });
}

/** Null unless every key is a code and a column, as in `E100.message` and `E100.fix`, and every code has a message. */
function groupByCode(properties: Property[], { map }: Reading): Item[] | null {
  const groups = new Map<string, { line: number; values: Map<string, string> }>();
  for (const { key, value, line } of properties) {
    const [, code, column = ""] = CODE_AND_COLUMN.exec(key) ?? [];
    if (code === undefined) return null;
    const group = groups.get(code) ?? { line, values: new Map([[KEY_COLUMN, code]]) };
    if (group.values.has(column)) return null;
    group.values.set(column, value);
    groups.set(code, group);
  }
  const isMessage = columnTest("errorMessage", map);
  if (![...groups.values()].every(({ values }) => [...values.keys()].some(isMessage))) return null;
  return [...groups.values()].map(({ line, values }) => ({
    position: { line },
    values: Object.fromEntries(values),
    isRow: true,
  }));
}

/** One stray key is enough to turn every `E100.fix` into an error, which the user must hear of. */
function noteUngrouped(properties: Property[], { map, note }: Reading): void {
  const isMessage = columnTest("errorMessage", map);
  const keys = properties.map(({ key }) => {
    const [, code, column = ""] = CODE_AND_COLUMN.exec(key) ?? [];
    return { key, code, isMessage: isMessage(column) };
  });
  const codes = new Set(keys.flatMap(({ code, isMessage }) => (isMessage && code) || []));
  const field = keys.find(({ code, isMessage }) => !isMessage && codes.has(code ?? ""));
  if (!field) return;
  const stray = keys.find(({ code }) => !codes.has(code ?? ""));
  const cause = stray
    ? `${printable(stray.key)} belongs to no code that has a message`
    : "a key stands twice";
  note(`each key was read as an error of its own, ${printable(field.key)} too, since ${cause}`);
}

export function readPropertiesItems(text: string, reading: Reading): Item[] {
  const properties = readProperties(text);
  const grouped = groupByCode(properties, reading);
  if (grouped) return grouped;
  noteUngrouped(properties, reading);
  return properties.map(({ key, value, line }) => ({
    position: { line },
    values: { [KEY_COLUMN]: key, message: value },
  }));
}
