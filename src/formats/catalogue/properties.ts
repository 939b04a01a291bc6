// Java's .properties files, as resource bundles keep messages.
import { Pair, parseLines } from "dot-properties";
import type { Reading } from "../read-options.js";
import type { Item } from "./items.js";
import { columnTest, KEY_COLUMN } from "./names.js";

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
    const [, code, column = ""] = /^(.+)\.([^.]+)$/.exec(key) ?? [];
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

export function readPropertiesItems(text: string, reading: Reading): Item[] {
  const properties = readProperties(text);
  return (
    groupByCode(properties, reading) ??
    properties.map(({ key, value, line }) => ({
      position: { line },
      values: { [KEY_COLUMN]: key, message: value },
    }))
  );
}
