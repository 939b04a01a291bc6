// CSV in which no cell runs as a formula, and which reads back as exactly the same records.
import { type ErrorRecord, RECORD_FIELDS, toPublishedRecord } from "../record/error-record.js";
import {
  ESCAPE_COLUMN,
  ESCAPE_MARK,
  encodeExtra,
  encodeExtraName,
  escapeFormula,
  quoteCell,
} from "./csv-escapes.js";

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = "\ufeff";

/** Other separators are quoted as well, for a spreadsheet that is set to split at them. */
const NEEDS_QUOTES = /[",;|\t\r\n]|^\s|\s$/;

function toLine(texts: string[]): string {
  const cells = texts.map(escapeFormula).map((cell) => (NEEDS_QUOTES.test(cell) ? quoteCell(cell) : cell));
  return `${cells.join(",")}\r\n`;
}

function toText(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? "" : JSON.stringify(value);
  return String(value ?? "");
}

/** The start of the file, line break included. `extraNames` are the extra fields of all its records. */
export function csvHeader(extraNames: readonly string[]): string {
  return BYTE_ORDER_MARK + toLine([...RECORD_FIELDS, ...extraNames.map(encodeExtraName), ESCAPE_COLUMN]);
}

/** One record, line break included, under the header of the same `extraNames`. */
export function csvRow(record: ErrorRecord, extraNames: readonly string[]): string {
  const published = toPublishedRecord(record);
  return toLine([
    ...RECORD_FIELDS.map((field) => toText(published[field])),
    ...extraNames.map((name) => (Object.hasOwn(record.extra, name) ? encodeExtra(record.extra[name]) : "")),
    ESCAPE_MARK,
  ]);
}
