// JSON of any size, read as a stream.
import type { Entry, Position } from "../record/entry.js";
import { messageOf } from "../record/faults.js";
import { type Chunks, LINE_FEED } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { MAX_VALUE_BYTES, valueTooLarge } from "./limits.js";
import { markRepeat } from "./repeated-keys.js";
import { rejection, toEntry } from "./to-entry.js";
import { printable, UnreadableInput } from "./unreadable-input.js";

/** The value, or the parser's complaint. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return new SyntaxError(printable(messageOf(error)));
  }
}

export function looksLikeJson(head: string): boolean {
  // Stricter than a first bracket, with which a log, an INI file or a README's badge also starts.
  return /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{"\]]|\[\s*[{"[\]]|(?:-?\d+|null|true|false)\s*[,\]]|$))/.test(
    head,
  );
}

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** The text of one value, not yet parsed. */
interface JsonPiece {
  bytes: Buffer;
  line: number;
  /** Its place in the array that the input starts with. Null for any other value. */
  index: number | null;
}

/**
 * Cuts a stream of JSON into its top-level objects and the items of its top-level arrays.
 * It follows only quotes and brackets, and leaves the grammar to JSON.parse, which is far faster.
 */
export class JsonCutter {
  private line = 1;
  private topLevelValues = 0;
  private inArray = false;
  private index = 0;

  /** The line where the unfinished piece starts, or null between pieces. */
  private pieceLine: number | null = null;
  private readonly parts: Buffer[] = [];
  private size = 0;
  private depth = 0;
  private inString = false;
  /** Bytes of the next chunk to pass over: 1 if this one ended in a backslash. */
  private escaped = 0;

  /** Whether the input so far stops in the middle of a value. */
  get isOpen(): boolean {
    return this.inArray || this.pieceLine !== null;
  }

  /** The pieces that end in this chunk. */
  *cut(chunk: Buffer): Iterable<JsonPiece> {
    for (let at = 0; at < chunk.length; ) {
      if (this.pieceLine === null) {
        if (this.startsPiece(chunk[at] as number)) this.pieceLine = this.line;
        else at++;
        continue;
      }
      const end = this.findEnd(chunk, at);
      const part = chunk.subarray(at, end ?? chunk.length);
      this.parts.push(part);
      this.size += part.length;
      if (this.size > MAX_VALUE_BYTES) throw valueTooLarge(this.pieceLine);
      if (end === null) return;
      yield this.takePiece(this.pieceLine);
      at = end;
    }
  }

  /** Throws unless the input ended between values. */
  finish(): void {
    if (!this.isOpen) return;
    const open = this.pieceLine === null ? "the array" : `the value that starts on line ${this.pieceLine}`;
    throw new UnreadableInput(
      `line ${this.line}: the JSON ends inside ${open}; the file is cut short, or a quote or bracket is not closed`,
    );
  }

  private startsPiece(byte: number): boolean {
    if (byte === LINE_FEED) this.line++;
    if (byte <= SPACE || byte === COMMA) return false;
    if (this.inArray) {
      if (byte === CLOSE_BRACE) throw this.unexpected(byte);
      this.inArray = byte !== CLOSE_BRACKET;
      return this.inArray;
    }
    if (byte !== OPEN_BRACKET && byte !== OPEN_BRACE) throw this.unexpected(byte);
    this.topLevelValues++;
    this.inArray = byte === OPEN_BRACKET;
    return !this.inArray;
  }

  /** Where the piece ends, or null if it goes on in the next chunk. Every byte passes through here. */
  private findEnd(chunk: Buffer, from: number): number | null {
    let at = from + this.escaped;
    this.escaped = 0;
    for (; at < chunk.length; at++) {
      if (this.inString) {
        at = this.skipString(chunk, at);
        continue;
      }
      const byte = chunk[at];
      if (byte === QUOTE) this.inString = true;
      else if (byte === LINE_FEED) this.line++;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) this.depth++;
      else if (byte === COMMA && this.depth === 0) return at;
      else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
        if (this.depth === 0) return at;
        if (--this.depth === 0) return at + 1;
      }
    }
    return null;
  }

  /** The place of the closing quote, or the end of the chunk. */
  private skipString(chunk: Buffer, from: number): number {
    const { length } = chunk;
    let at = from;
    for (; at < length; at++) {
      const byte = chunk[at];
      if (byte === BACKSLASH) at++;
      else if (byte === QUOTE) {
        this.inString = false;
        return at;
      } else if (byte === LINE_FEED) {
        throw new UnreadableInput(
          `line ${this.line}: a JSON string is not closed on its line; write a quote in it as \\" and a line break as \\n`,
        );
      }
    }
    this.escaped = at - length;
    return length;
  }

  private takePiece(line: number): JsonPiece {
    const bytes = Buffer.concat(this.parts.splice(0));
    this.size = 0;
    this.pieceLine = null;
    return { bytes, line, index: this.inArray && this.topLevelValues === 1 ? this.index++ : null };
  }

  private unexpected(byte: number): UnreadableInput {
    const character = JSON.stringify(String.fromCharCode(byte));
    return new UnreadableInput(`line ${this.line}: unexpected ${character} between the values of the JSON`);
  }
}

/** Reads an object, an array of any size, or several of them one after another. */
export async function* readJson(chunks: Chunks): AsyncIterable<Entry> {
  const cutter = new JsonCutter();
  for await (const chunk of chunks) {
    for (const { bytes, line, index } of cutter.cut(chunk)) {
      const position: Position = index === null ? { line } : { index };
      const value = parseJson(decodeText(bytes));
      yield value instanceof SyntaxError
        ? rejection(position, `the value that starts on line ${line} is not valid JSON: ${value.message}`)
        : toEntry(value, position);
    }
  }
  cutter.finish();
}

/** A string with the colon that makes it a key, a number, or a brace. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.eE+-]*|[{}]/g;

/** JSON.parse keeps only the last value of a key that stands twice, and rounds a long number, which may be a code. */
function keepAsWritten(text: string): string {
  const open: Set<string>[] = [];
  return text.replace(TOKEN, (token, string: string | undefined, colon: string | undefined) => {
    const keys = open.at(-1);
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (string === undefined) return String(Number(token)) === token ? token : `"${token}"`;
    else if (colon && keys) {
      const key = keys.has(string)
        ? JSON.stringify(markRepeat(String(parseJson(string)), keys.size))
        : string;
      keys.add(key);
      return key + colon;
    }
    return token;
  });
}

/** The top-level objects, and the items of top-level arrays. Any of them that is broken fails the file. */
export async function* readJsonValues(chunks: Chunks): AsyncIterable<{ value: unknown; isItem: boolean }> {
  const cutter = new JsonCutter();
  for await (const chunk of chunks) {
    for (const { bytes, line, index } of cutter.cut(chunk)) {
      const text = keepAsWritten(decodeText(bytes));
      const value = parseJson(text);
      if (value instanceof SyntaxError) {
        const [, cause, at = 0] = /^(.*?)(?: in JSON at position (\d+).*)?$/.exec(value.message) ?? [];
        const lines = text.slice(0, Number(at)).split("\n").length - 1;
        throw new UnreadableInput(`line ${line + lines}: not valid JSON (${cause})`);
      }
      yield { value, isItem: index !== null };
    }
  }
  cutter.finish();
}
