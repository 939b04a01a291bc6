// A log of any length is triaged in parts that one request can carry, and their answers are added up.
import { UserFault } from "../../record/faults.js";
import { bothEnds, type Line } from "../log/lines.js";
import { readLog, withLineFeeds } from "../log/read-log.js";
import { readRecords, startsDocument } from "../log/structured/read-records.js";
import type { LogRecord } from "../log/structured/record.js";
import {
  addTallies,
  byFrequency,
  type CapturedValue,
  commonestValues,
  joinBy,
  type Tally,
  type Totals,
  type UnknownGroup,
} from "./summary.js";
import { joinUnknown } from "./unknown.js";

/** Under the limits of one text, even if each character takes three bytes or each line ten. */
const PART_LENGTH = 1_500_000;
const PART_LINES = 100_000;
/** Once a part is this long, it ends at the next entry. */
const FULL_LENGTH = 1_300_000;
const FULL_LINES = 90_000;
const SEARCHED_LINES = 150;
const MAX_WHOLE_LENGTH = 256 * 1024 * 1024;
const MAX_RECORD_LENGTH = 64_000;
/** Of each placeholder, while parts are added up. */
const KEPT_VALUES = 1_000;

export interface LogPart {
  text: string;
  /** The number in the whole log of one of its lines. */
  lineOf(number: number): number;
}

/** Where each of the text's first lines ends. */
function lineEnds(text: string): number[] {
  const ends: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    if (at >= PART_LENGTH || ends.length === PART_LINES) break;
    ends.push(at + 1);
  }
  return ends;
}

/** The first lines of the entries in a stretch of lines, but for the first entry, which may have begun earlier. */
async function entryStarts(text: string, ends: number[], from: number, to: number): Promise<Line[]> {
  const entries = await readLog(
    text.slice(ends[from - 1] ?? 0, ends[to - 1] ?? ends.at(-1)),
    () => undefined,
  );
  return entries
    .slice(1)
    .flatMap(([line]) => (line && line.number > 1 ? { ...line, number: from + line.number } : []));
}

/** How many of the lines to take, so that the next part starts with an entry. `isAll` if the log ends with them. */
async function linesToTake(text: string, ends: number[], isAll: boolean): Promise<number | undefined> {
  const full = ends.findIndex((end, at) => end > FULL_LENGTH || at > FULL_LINES);
  const from = Math.max(0, full - SEARCHED_LINES);
  const near = full < 0 ? [] : await entryStarts(text, ends, from, full + SEARCHED_LINES);
  // A level shows that a record starts, whatever follows. So the cut stays there when the log grows.
  const record = near.find(({ level, number }) => level !== undefined && number > full);
  if (record) return record.number - 1;
  if (isAll) return undefined;
  const starts = near.length > 2 ? near : await entryStarts(text, ends, 0, ends.length);
  return (starts[starts.length >> 1]?.number ?? ends.length + 1) - 1;
}

/** A document too large for one request goes as OTLP, a record to a line. */
function* partsOfRecords(records: LogRecord[]): Generator<LogPart> {
  for (let from = 0, to = 0; from < records.length; from = to) {
    let text = "";
    for (; to < records.length && text.length < PART_LENGTH - MAX_RECORD_LENGTH * 6; to++) {
      const { text: body, level, time } = records[to] as LogRecord;
      const record = {
        severityText: level,
        timeUnixNano: time && `${time}000000`,
        body: { stringValue: bothEnds(body, MAX_RECORD_LENGTH) },
      };
      text += `${JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords: [record] }] }] })}\n`;
    }
    const first = from;
    yield { text, lineOf: (number) => records[first + number - 1]?.line ?? 1 };
  }
}

/** So that a log is cut at the same lines whatever its line breaks, one of which may span two chunks. */
async function* evenLineBreaks(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let held = "";
  for await (const chunk of chunks) {
    const text = held + chunk;
    held = /\r*$/.exec(text.slice(-2))?.[0] ?? "";
    yield withLineFeeds(text.slice(0, text.length - held.length));
  }
  yield withLineFeeds(held);
}

/** Cuts between entries. Where it cuts depends on the text alone, so a log that has grown has the same first parts. */
export async function* cutLog(chunks: AsyncIterable<string>): AsyncGenerator<LogPart> {
  let rest = "";
  let linesBefore = 0;
  let isDocument: boolean | undefined;

  function take(length: number, lines: number): LogPart {
    const [text, offset] = [rest.slice(0, length), linesBefore];
    rest = rest.slice(length);
    linesBefore += lines;
    return { text, lineOf: (number) => offset + number };
  }
  /** One line that is longer than a part. */
  function* takeLongLine(length: number): Generator<LogPart> {
    const { text, lineOf } = take(length, 1);
    const records = readRecords(text, lineOf(1));
    yield* records ? partsOfRecords(records) : [{ text: bothEnds(text, MAX_RECORD_LENGTH), lineOf }];
  }
  async function* takeParts(hasEnded: boolean): AsyncGenerator<LogPart> {
    while (rest.length > (hasEnded ? 0 : PART_LENGTH)) {
      const ends = lineEnds(rest);
      const isAll = rest.length <= PART_LENGTH && ends.length < PART_LINES;
      if (isAll || ends.length > 0) {
        const lines = await linesToTake(rest, ends, isAll);
        yield lines === undefined ? take(rest.length, 0) : take(ends[lines - 1] ?? 0, lines);
      } else if (hasEnded || rest.includes("\n")) yield* takeLongLine(rest.indexOf("\n") + 1 || rest.length);
      else return;
    }
  }

  let awaitsLineEnd = false;
  for await (const chunk of evenLineBreaks(chunks)) {
    rest += chunk;
    if (rest.length > MAX_WHOLE_LENGTH) {
      throw new UserFault(`Line ${linesBefore + 1} starts a line or a document of over 256 MB. Split it.`);
    }
    if (rest.length <= PART_LENGTH) continue;
    isDocument ??= startsDocument(rest.slice(0, PART_LENGTH));
    if (isDocument || (awaitsLineEnd && !chunk.includes("\n"))) continue;
    yield* takeParts(false);
    awaitsLineEnd = rest.length > PART_LENGTH;
  }
  const records = isDocument ? readRecords(rest, 1) : undefined;
  yield* records ? partsOfRecords(records) : takeParts(true);
}

/** The fields of `Triage` that adding up needs. Any others are kept from a group's first part. */
export interface PartialTriage extends Totals {
  groups: (Tally & { error: { id: string }; values: CapturedValue[] })[];
  unknown: UnknownGroup[];
}

/** Adds a part's answer to the sum of those before it. */
export function addPart<Sum extends PartialTriage>(sum: Sum, answer: Sum, part: LogPart): Sum {
  // Cloned, since V8 keeps a part's whole text alive for as long as one value that was sliced from it.
  const placed = <Group extends Tally>(groups: Group[]): Group[] =>
    structuredClone(groups).map((group) => ({ ...group, firstLine: part.lineOf(group.firstLine) }));
  return {
    ...sum,
    entryCount: sum.entryCount + answer.entryCount,
    unmatchedCount: sum.unmatchedCount + answer.unmatchedCount,
    failureCount: sum.failureCount + answer.failureCount,
    groups: joinBy(
      [...sum.groups, ...placed(answer.groups)],
      ({ error }) => error.id,
      (a, b) => ({ ...addTallies(a, b), values: commonestValues([...a.values, ...b.values], KEPT_VALUES) }),
    ).sort(byFrequency),
    unknown: joinUnknown([...sum.unknown, ...placed(answer.unknown)]),
  };
}
