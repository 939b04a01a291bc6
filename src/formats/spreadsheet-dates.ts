import { DateTime } from "luxon";
import { parseInstant, toInstant } from "../record/dates.js";
import { InvalidValue } from "../record/fields.js";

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
export function readSpreadsheetDate(cell: string): string | InvalidValue {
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
