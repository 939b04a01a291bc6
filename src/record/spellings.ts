// Dates and whole numbers as people and spreadsheets spell them. Each function gives all that a text can mean,
// so that its caller can take one meaning and refuse two.
import { DateTime } from "luxon";
import { parseInstant, toInstant } from "./dates.js";

const GROUPED = /^[1-9]\d{0,2}(?:[,.'’_\s]\d{3})+$/;
const EXPONENT = /^\d+(?:[.,]\d+)?e[+-]?\d+$/i;

/** `1,234`, `1 234` and `1.234` are whole numbers with grouped digits, but `1.000` may be a decimal. */
export function possibleNumbers(spelled: string): number[] {
  const text = spelled
    .normalize("NFKC")
    .trim()
    .replace(/^\+/, "")
    .replace(/[.,]0{1,2}$/, "");
  const digits = Number(text.replace(/\D/g, ""));
  if (/^[1-9]\d{0,2}[.,]000$/.test(text)) return [digits, digits / 1000];
  if (/^\d+$/.test(text) || GROUPED.test(text)) return [digits];
  return EXPONENT.test(text) ? [Number(text.replace(",", "."))] : [];
}

/** Luxon's formats, for a date whose separators have become single spaces. */
const NUMERIC_FORMATS = ["yyyy M d", "M d yyyy", "d M yyyy"];
const SHORT_YEAR_FORMATS = ["M d yy", "d M yy", "yy MM dd"];
const WORDED_FORMATS = ["d MMM yy", "d MMMM yy", "MMM d yy", "MMMM d yy", "yyyy MMM d"];

const TIME =
  /[ ,T]+(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?([+-]\d\d(?::?\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const MAX_DATE_LENGTH = 60;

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
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, "")
    .replace(/\bsept\b/i, "Sep")
    .replace(/[ ,./-]+/g, " ")
    .trim();
  const numeric = /\d{4}/.test(words) ? NUMERIC_FORMATS : SHORT_YEAR_FORMATS;
  const days = (/[a-z]/i.test(words) ? WORDED_FORMATS : numeric).flatMap(
    (format) => DateTime.fromFormat(words, format, { zone: "utc", locale: "en-US" }).toISODate() ?? [],
  );
  return [...new Set(days)];
}

function toIsoTime(parts: (string | undefined)[]): string {
  const [, hour = "0", minute = "00", second = "00", half, offset = ""] = parts;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, "0")}:${minute}:${second}${offset}`;
}

export function possibleInstants(spelled: string): string[] {
  const instant = parseInstant(spelled.trim());
  if (instant) return [instant];
  const text = spelled.trim().replace(/\s+/g, " ");
  if (text.length > MAX_DATE_LENGTH) return [];
  if (SERIAL.test(text)) return [fromSerial(text) ?? []].flat();
  const time = toIsoTime(text.match(TIME) ?? []);
  return possibleDays(text.replace(TIME, "")).flatMap((day) => parseInstant(`${day}T${time}`) ?? []);
}
