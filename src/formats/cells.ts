// How lists and other values are spelled in a table's cells.
import { kindOfField, type RecordField } from "../record/error-record.js";
import { InvalidValue } from "../record/fields.js";
import { parseJson } from "./json.js";

function readList(cell: string, separator: RegExp): unknown {
  const list = cell.trimStart().startsWith("[") ? parseJson(cell) : null;
  if (Array.isArray(list)) return list;
  return /^\s*\[\s*["'“]/.test(cell)
    ? new InvalidValue("starts like a JSON list but is not one; mend its quotes, or write one item a line")
    : cell.split(separator).map((item) => item.trim());
}

/** The value that JSON would have for this field, or an InvalidValue. All but lists stay as they are. */
export function readCell(field: RecordField, cell: string): unknown {
  const kind = kindOfField(field);
  if (kind === "text") return cell;
  return readList(cell, kind === "names" ? /[\r\n,;|]/ : /[\r\n]/);
}

export function writeCell(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? "" : JSON.stringify(value);
  return String(value ?? "");
}

/** Takes a cell for JSON only if `writeExtraCell` would write it so: `1.10` and `"Bob"` stay as typed. */
export function readExtraCell(cell: string): unknown {
  if (!/^(?:[[{"\d-]|true$|false$|null$)/.test(cell)) return cell;
  const value = parseJson(cell);
  try {
    return !(value instanceof SyntaxError) && writeExtraCell(value) === cell ? value : cell;
  } catch {
    // Nested too deeply to be written again. The record is then refused for its nesting.
    return value;
  }
}

/** JSON, unless the value is text that reads back as it is. Spreadsheets drop a NUL and half a surrogate pair. */
export function writeExtraCell(value: unknown): string {
  const isPlain = typeof value === "string" && value !== "" && value.isWellFormed() && !value.includes("\0");
  return isPlain && readExtraCell(value) === value ? value : JSON.stringify(value);
}

/** What a spreadsheet would run. Apostrophes before it count too, or `'=1` and `=1` would be written alike. */
const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
