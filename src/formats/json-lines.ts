import type { Entry } from "../record/entry.js";
import { type Chunks, LINE_FEED } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { JsonCutter, looksLikeJson, parseJson } from "./json.js";
import { MAX_VALUE_BYTES, valueTooLarge } from "./limits.js";
import { rejection, toEntry } from "./to-entry.js";
import { UnreadableInput } from "./unreadable-input.js";

const SNIFFED_LINES = 10;

interface Line {
  bytes: Buffer;
  line: number;
  /** Set for what follows the last line break. */
  endsFile: boolean;
}

/** Must hold even if the first line is broken, since that line is then rejected alone. */
export function looksLikeJsonLines(head: string): boolean {
  const lines = head.split("\n").filter((line) => line.trim() !== "");
  const [first = "", second = ""] = lines;
  if (first.trimStart().startsWith("[") && looksLikeJson(head)) return false;
  if (/^\s*\{\s*"/.test(first)) {
    if (lines.length === 1 || !(parseJson(first) instanceof SyntaxError)) return true;
    if (second.startsWith("{") && !/[:[]\s*$/.test(first)) return true;
  }
  const sample = lines.slice(0, SNIFFED_LINES);
  const objects = sample.filter((line) => /^\{\s*".*\}\s*$/s.test(line));
  return objects.length > 0 && objects.length >= sample.length / 2;
}

/** The values of a line that is not one value: joined files leave `{…}{…}`, and editing leaves `{…},`. */
function salvage(bytes: Buffer): unknown[] | "unfinished" | "broken" {
  const cutter = new JsonCutter();
  try {
    const values = [...cutter.cut(bytes)].map((piece) => parseJson(decodeText(piece.bytes)));
    if (cutter.isOpen) return "unfinished";
    return values.some((value) => value instanceof SyntaxError) ? "broken" : values;
  } catch (error) {
    if (error instanceof UnreadableInput) return "broken";
    throw error;
  }
}

function* readLine({ bytes, line, endsFile }: Line): Iterable<Entry> {
  // Trimming also drops the byte-order mark of a file that was appended to another.
  const text = decodeText(bytes).trim();
  if (text === "") return;
  const value = parseJson(text);
  const values = value instanceof SyntaxError ? salvage(bytes) : [value].flat();
  if (Array.isArray(values)) {
    for (const item of values) yield toEntry(item, { line });
  } else if (values === "unfinished" && endsFile) {
    throw new UnreadableInput(`line ${line}: the JSON ends inside a record; the file is cut short`);
  } else {
    yield rejection({ line }, `is not valid JSON: ${(value as SyntaxError).message}`);
  }
}

export async function* cutLines(chunks: Chunks): AsyncIterable<Line> {
  let line = 1;
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      const last = chunk.subarray(start, end);
      if (size + last.length > MAX_VALUE_BYTES) throw valueTooLarge(line);
      yield { bytes: size === 0 ? last : Buffer.concat([...parts, last]), line: line++, endsFile: false };
      parts = [];
      size = 0;
      start = end + 1;
    }
    parts.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > MAX_VALUE_BYTES) throw valueTooLarge(line);
  }
  yield { bytes: Buffer.concat(parts), line, endsFile: true };
}

/** A broken line is rejected alone. An unfinished last line with no line break means a cut file. */
export async function* readJsonLines(chunks: Chunks): AsyncIterable<Entry> {
  for await (const line of cutLines(chunks)) yield* readLine(line);
}
