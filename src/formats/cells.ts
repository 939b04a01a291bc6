// How numbers, dates, lists and other values are spelled in a table's cells.
import { DateTime } from "luxon";
import { parseInstant, toInstant } from "../record/dates.js";
import { kindOfField, type RecordField } from "../record/error-record.js";
import { InvalidValue } from "../record/fields.js";
import { parseJson } from "./json.js";

/** `1,234`, `1 234` and `1.234` are whole numbers with grouped digits, but `1.000` may be a decimal. */
function readWholeNumber(cell: string): string | InvalidValue {
  const text = cell.trim().replace(/[.,]0{1,2}$/, "");
  const digits = text.replace(/\D/g, "");
  if (/^\d{1,3}[.,]000$/.test(text)) {
    return new InvalidValue(
      `"${text}" can mean ${digits} or ${digits.slice(0, -3)}; write it with digits only`,
    );
  }
  return /^[1-9]\d{0,2}(?:[,.'’\s]\d{3})+$/.test(text) ? digits : text;
}

function readList(cell: string, separator: RegExp): unknown {
  const list = cell.trimStart().startsWith("[") ? parseJson(cell) : null;
  if (Array.isArray(list)) return list;
  return /^\s*\[\s*["'“]/.test(cell)
    ? new InvalidValue("starts like a JSON list but is not one; mend its quotes, or write one item a line")
    : cell.split(separator).map((item) => item.trim());
}

/** Luxon's formats, for a date whose separators have become single spaces. */
const NUMERIC_FORMATS = ["yyyy M d", "M d yyyy", "d M yyyy"];
const SHORT_YEAR_FORMATS = ["M d yy", "d M yy", "yy MM dd"];
const WORDED_FORMATS = ["d MMM yy", "d MMMM yy", "MMM d yy", "MMMM d yy", "yyyy MMM d"];

const TIME = /[ ,T]+(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;

/** A cell with no date format shows the days since this one. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const SERIAL = /^\d{5}(?:[.,]\d+)?$/;
const SECONDS_A_DAY = 86_400;

function fromSerial(text: string): string | null {
  const seconds = Math.round(Number(text.replace(",", ".")) * SECONDS_A_DAY);
  return toInstant(new Date(SERIAL_EPOCH + seconds * 1000));
}

/** Every day that the text can mean, as `2026-01-31`. */
function possibleDays(text: string): string[] {
  const words = text
    .replace(WEEKDAY, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/, "")
    .replace(/\bsept\b/i, "Sep")
    .replace(/[ ,./-]+/g, " ")
    .trim();
  const numeric = /\d{4}/.test(words) ? NUMERIC_FORMATS : SHORT_YEAR_FORMATS;
  const days = (/[a-z]/i.test(words) ? WORDED_FORMATS : numeric).flatMap(
    (format) => DateTime.fromFormat(words, format, { zone: "utc", locale: "en-US" }).toISODate() ?? [],
  );
  return [...new Set(days)];
}

function toIsoTime([, hour = "0", minute = "00", second = "00", half]: (string | undefined)[]): string {
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, "0")}:${minute}:${second}`;
}

/**
 * Respells a date as ISO 8601 if it can mean only one day, and refuses it if it can mean more.
 * Anything else is returned as it is, for the record's own check to judge.
 */
function readDate(cell: string): string | InvalidValue {
  const text = cell.trim().replace(/\s+/g, " ");
  if (text.length > 60 || parseInstant(text)) return cell;
  if (SERIAL.test(text)) return fromSerial(text) ?? cell;
  const days = possibleDays(text.replace(TIME, ""));
  if (days.length > 1) {
    return new InvalidValue(
      `"${text}" can mean ${days.join(" or ")}; write it with the year first, like those`,
    );
  }
  return (days[0] && parseInstant(`${days[0]}T${toIsoTime(text.match(TIME) ?? [])}`)) || cell;
}

/** The value that JSON would have for this field, or an InvalidValue. Code and prose stay as they are. */
export function readCell(field: RecordField, cell: string): unknown {
  const kind = kindOfField(field);
  if (kind === "text") return cell;
  if (kind === "integer") return readWholeNumber(cell);
  if (kind === "date") return readDate(cell);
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
