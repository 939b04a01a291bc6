import { toInstant } from "../../../record/dates.js";
import { levelField } from "../levels.js";
import { appendLines, type Line } from "../lines.js";
import { readJunit } from "./junit.js";
import { readOtlp } from "./otlp.js";
import type { Json, LogRecord } from "./record.js";
import { readSentry } from "./sentry.js";

const JUNIT_START = /^\s*(?:<[?!][^>]{0,2000}>\s*){0,8}<test(?:suites?|case)[\s>/]/;
const JSON_START = /^\s*(?:\[\s*)?\{\s*"/;
const JSON_MARK = /"(?:resourceLogs|resourceSpans|event_id|eventID|exception)"\s*:/;
const LIST_START = /^\s*\[\s*\{/;

/** Whether it has the marks of OTLP or Sentry, or is a list of a logger's records. */
function mayHoldRecords(json: string): boolean {
  return JSON_MARK.test(json) || (LIST_START.test(json) && levelField(json) !== undefined);
}

/** Cloud consoles export a log as one list. Most items having a level tells it from other lists. */
function readList(json: Json, line: number): LogRecord[] | undefined {
  if (!Array.isArray(json)) return undefined;
  const records = json.map((item) => {
    const text = JSON.stringify(item);
    return { text, level: levelField(text), line };
  });
  return records.filter(({ level }) => level).length * 2 > records.length ? records : undefined;
}

/** Whether a text that starts so can only be read whole, and not line by line. */
export function startsDocument(start: string): boolean {
  return JUNIT_START.test(start) || (/^\s*[[{]\s*\n/.test(start) && mayHoldRecords(start));
}

/** The records of a line, or of a whole text, in one of the formats that have structure. Else undefined. */
export function readRecords(text: string, line: number): LogRecord[] | undefined {
  if (line === 1 && JUNIT_START.test(text)) return readJunit(text);
  if (!JSON_START.test(text) || !mayHoldRecords(text)) return undefined;
  let json: Json;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  return readOtlp(json, line) ?? readSentry(json, line) ?? readList(json, line);
}

/** A record's lines. They all have its number, and the whole of it as their `raw`. */
export function linesOf({ text, level, time, title, line: number }: LogRecord): Line[] {
  const lines: Line[] = [];
  for (const part of text.split(/\r?\n/)) appendLines(lines, part, number, undefined);
  if (lines.length === 0) appendLines(lines, "-", number, undefined);
  const stamp = time === undefined ? null : toInstant(new Date(time));
  const raw = [stamp, level?.toUpperCase(), title ? `${title}\n${text}` : text].filter(Boolean).join(" ");
  return lines.map((line) => ({ ...line, raw, level: level ?? line.level, isPrefixed: true }));
}
