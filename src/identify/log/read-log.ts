import { setImmediate } from "node:timers/promises";
import { BadInput } from "../../record/faults.js";
import { type Entry, splitEntries } from "./entries.js";
import { appendLines, type Line } from "./lines.js";
import { findRepeatedPrefix } from "./repeated-prefix.js";
import { linesOf, readRecords } from "./structured/read-records.js";
import type { LogRecord } from "./structured/record.js";

export const MAX_LOG_BYTES = 5 * 1024 * 1024;
/** Blank lines do not count, and the lines of a trace inside a JSON record do. */
const MAX_LOG_LINES = 250_000;
const LINE = /([^\r\n]*)(?:\r{0,2}\n|\r|$)/g;
/** The label of Docker Compose, or of `kubectl logs --prefix`. */
const SOURCE = /^(?:[a-zA-Z][\w.-]{0,60}(?= {1,40}\|(?: |$))|\[pod\/\S{1,200}\])/;
const TURN_MILLISECONDS = 8;

/** The same log is often saved with another system's line breaks. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r{1,2}\n|\r/g, "\n");
}

/** Await it between pieces of work. It lets other requests run, and never changes a result. */
export type Pause = () => Promise<void> | undefined;

export function takeTurns(): Pause {
  let turnEnds = performance.now() + TURN_MILLISECONDS;
  return () => {
    if (performance.now() < turnEnds) return undefined;
    return setImmediate().then(() => {
      turnEnds = performance.now() + TURN_MILLISECONDS;
    });
  };
}

/** Reads text as it was pasted or piped into entries, or refuses it for its size. */
export async function readLog(text: string, pause: Pause): Promise<Entry[]> {
  if (Buffer.byteLength(text) > MAX_LOG_BYTES) {
    throw new BadInput(`The text is over the limit of 5 MB (${MAX_LOG_BYTES} bytes). Send it in parts.`);
  }
  const entries: Entry[] = [];
  /** Containers that share a log write between each other's lines, so each one's are cut by themselves. */
  const bySource = new Map<string, Line[]>();
  let lineCount = 0;
  function count(more: number): void {
    lineCount += more;
    if (lineCount > MAX_LOG_LINES) {
      throw new BadInput(`The text is over the limit of ${MAX_LOG_LINES} lines. Send it in parts.`);
    }
  }
  async function addRecords(records: LogRecord[]): Promise<void> {
    for (const record of records) {
      const entry = linesOf(record);
      count(entry.length);
      entries.push(entry);
      await pause();
    }
  }

  const whole = readRecords(text, 1);
  if (whole) return addRecords(whole).then(() => entries);

  const prefix = findRepeatedPrefix(text);
  let number = 0;
  for (const [, raw = ""] of text.matchAll(LINE)) {
    const records = readRecords(raw, ++number);
    if (records) await addRecords(records);
    else {
      const source = SOURCE.exec(raw)?.[0] ?? "";
      const lines = bySource.get(source) ?? [];
      const before = lines.length;
      appendLines(lines, raw, number, prefix);
      bySource.set(source, lines);
      count(lines.length - before);
      await pause();
    }
  }
  for (const lines of bySource.values()) {
    for (const entry of splitEntries(lines)) {
      entries.push(entry);
      await pause();
    }
  }
  return entries.sort(([a], [b]) => (a?.number ?? 0) - (b?.number ?? 0));
}
