// A team's own catalogue, in any text format. It is read whole, since all its entries decide what its columns mean.
import { parse as parseToml, TomlError } from "smol-toml";
import type { Entry } from "../../record/entry.js";
import { type Chunks, readWhole } from "../chunks.js";
import { readRows } from "../csv.js";
import { decodeText } from "../encoding.js";
import { looksLikeJson, readJsonValues } from "../json.js";
import { MAX_CATALOGUE_BYTES } from "../limits.js";
import type { Reading } from "../read-options.js";
import type { Row } from "../table.js";
import { printable, UnknownFormat, UnreadableInput } from "../unreadable-input.js";
import { PREAMBLE_LINE, readYamlValues } from "../yaml.js";
import { type Item, toRecords } from "./items.js";
import { isOpenApi, readOpenApiItems } from "./openapi.js";
import { readPropertiesItems } from "./properties.js";
import { findTableDialect, readTableItems } from "./rows.js";
import { readTreeItems } from "./tree.js";

const KEY = String.raw`(?:"[^"]*"|'[^']*'|[^\s"',;|=:[]+)`;
const YAML_LINE = new RegExp(String.raw`^(?:-(?:\s|$)|[[\]{}]|\.\.\.$|${KEY}(?: [^\s,;|=:]+)*\s*:(?:\s|$))`);
const ASSIGNMENT = new RegExp(String.raw`^(?:[\w-]+\.(?=["']))?${KEY}\s*=\s*(.*)`);
const TOML_TABLE = /^\[\[?\s*[^\]{,]+\]\]?\s*(?:#.*)?$/;
const TOML_VALUE = /^(?:"""|'''|(?:".*"|'.*'|\[.*|\{.*=.*\})\s*(?:#.*)?$)/;

/**
 * Judges by the outermost lines, since any text may stand within a value. `a = "b"` and `a: b` are also valid
 * properties with another meaning, so there the file's name counts.
 */
function keyedFormat(head: string, name: string): "properties" | "toml" | "yaml" | null {
  const ending = /\.(properties|toml)(?:\.gz)?$/i.exec(name)?.[1]?.toLowerCase();
  if (ending === "properties" || ending === "toml") return ending;
  const all = head
    .replace(/\\\r?\n|("""|''')[\s\S]*?\1/g, (_, quotes = "") => quotes)
    .split(/\r\n?|\n/)
    .filter((line) => !PREAMBLE_LINE.test(line) && !line.startsWith("!"));
  const indent = all[0]?.search(/\S/) ?? 0;
  const lines = all.filter((line) => line.search(/\S/) <= indent).map((line) => line.trim());
  const areMost = (some: unknown[], of: unknown[] = lines): boolean => some.length > of.length * 0.75;
  const values = lines.flatMap((line) => ASSIGNMENT.exec(line)?.[1] ?? []);
  const tables = lines.filter((line) => TOML_TABLE.test(line));
  if (values.length > 0 && areMost([...values, ...tables]))
    return areMost(
      values.filter((value) => TOML_VALUE.test(value)),
      values,
    ) || tables.length > 0
      ? "toml"
      : "properties";
  return areMost(lines.filter((line) => YAML_LINE.test(line))) ? "yaml" : null;
}

function readToml(text: string): unknown {
  try {
    // Dates and long numbers become text, as they are in the other formats.
    const root = parseToml(text, { integersAsBigInt: "asNeeded" });
    return JSON.parse(
      JSON.stringify(root, (_, value) => (typeof value === "bigint" ? String(value) : value)),
    );
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UnreadableInput(`line ${error.line}: ${printable(error.message.split("\n")[0] ?? "")}`);
  }
}

/** A file's one value is its root. Several, or the items of a list, are a list. */
async function readRoot(values: AsyncIterable<{ value: unknown; isItem: boolean }>): Promise<unknown> {
  const all = [];
  for await (const one of values) all.push(one);
  return all.length === 1 && !all[0]?.isItem ? all[0]?.value : all.map(({ value }) => value);
}

async function readItems(head: string, bytes: Buffer, reading: Reading): Promise<Item[]> {
  async function* chunks(): Chunks {
    yield bytes;
  }
  const fromTree = (root: unknown): Item[] =>
    isOpenApi(root) ? readOpenApiItems(root, reading.note) : readTreeItems(root, reading);
  const text = (): string => decodeText(bytes).replace(/\r\n?/g, "\n");

  const format = keyedFormat(head, reading.name);
  if (format === "properties") return readPropertiesItems(text(), reading);
  if (format === "toml") return fromTree(readToml(text()));
  if (looksLikeJson(head)) return fromTree(await readRoot(readJsonValues(chunks())));
  if (format === "yaml") return fromTree(await readRoot(readYamlValues(chunks(), reading.note, "mark")));
  const dialect = findTableDialect(head, reading);
  const rows: Row[] = [];
  if (dialect) for await (const row of readRows(chunks(), dialect)) rows.push(row);
  const table = await readTableItems(rows, reading);
  if (table) return table.items;
  if (head.trim() === "") return [];
  const cause = /^\s*(?:```|\/[/*])/.test(head)
    ? "line 1: a comment or a Markdown fence stands before the entries; remove it"
    : "no catalogue found: expected a table, JSON, YAML, TOML, Java properties or OpenAPI";
  // A folder's import passes over an unknown format, and --replace would then remove what the file held.
  throw /\.(?:[ct]sv|jsonl?|ya?ml)$/i.test(reading.name)
    ? new UnreadableInput(cause)
    : new UnknownFormat(cause);
}

export async function* readCatalogue(head: string, chunks: Chunks, reading: Reading): AsyncIterable<Entry> {
  const bytes = await readWhole(chunks, MAX_CATALOGUE_BYTES, "a catalogue");
  yield* toRecords(await readItems(head, bytes, reading), reading);
}
