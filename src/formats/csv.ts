// CSV and TSV, as spreadsheets save them and people type them. table.ts gives the cells their meaning.
import { isUtf8 } from "node:buffer";
import { pipeline } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import type { ErrorRecord } from "../record/error-record.js";
import type { Chunks } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { MAX_VALUE_BYTES, valueTooLarge } from "./limits.js";
import { headerCells, isHeader, type Row, recordCells, refusePartialHeader } from "./table.js";
import { UnreadableInput } from "./unreadable-input.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** Titles, notes and empty rows may stand above the header. */
export const MAX_HEADER_ROW = 50;

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
};

export interface Dialect {
  delimiter: string;
  /** Set for a file with a space after each separator, as people type it. */
  ltrim: boolean;
}

export function dialectOf(delimiter: string, header: string[]): Dialect {
  return { delimiter, ltrim: header.length > 1 && header.slice(1).every((cell) => cell.startsWith(" ")) };
}

/** The rows among which a header may stand, as each separator would cut them. */
export function* firstRows(head: string): Iterable<{ delimiter: string; rows: string[][] }> {
  for (const delimiter of SEPARATORS) {
    // The head may end inside a cell, and this may be the wrong separator.
    const rows = parseWhole(head, {
      ...LENIENT,
      delimiter,
      to: MAX_HEADER_ROW,
      skip_records_with_error: true,
    })
      // A row that opens with a bar belongs to a table in Markdown.
      .filter(([first]) => delimiter !== "|" || first !== "");
    yield { delimiter, rows };
  }
}

/** Null unless the head has a header row. */
export function findCsvDialect(head: string): Dialect | null {
  const topRows: string[][] = [];
  for (const { delimiter, rows } of firstRows(head)) {
    const header = rows.find(isHeader);
    if (header) return dialectOf(delimiter, header);
    topRows.push(rows[0] ?? []);
  }
  topRows.forEach(refusePartialHeader);
  return null;
}

const quote = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;

function unclosedQuote(line: number): UnreadableInput {
  return new UnreadableInput(
    `line ${line}: a quoted cell is not closed; the file is cut short, or a quote in the cell is not doubled ("")`,
  );
}

/** The parser keeps the quotes of `"a" b`, and in the same way runs on from a quote that was never closed. */
function isMisquoted(cells: string[], raw: string, line: number): boolean {
  const suspects = cells.filter((cell) => cell.startsWith('"'));
  if (suspects.reduce((at, cell) => (at < 0 ? at : raw.indexOf(quote(cell), at)), 0) >= 0) return false;
  if (suspects.some((cell) => /[\r\n]/.test(cell))) throw unclosedQuote(line);
  return true;
}

/** No program that quotes only where it must would quote this. */
const NEEDLESSLY_QUOTED = /^"[^\s",;](?:[^",;]*[^\s",;])?"$/;

/**
 * Programs that write tabs often quote nothing. Their quotes are text: those of a row that is not valid as quoted
 * cells, and needless ones in a row that has text without any.
 */
function withQuotesAsText(cells: string[], raw: string, line: number): string[] {
  const written = raw.replace(/[\r\n]+$/, "").split("\t");
  if (isMisquoted(cells, raw, line)) return /[\r\n]/.test(written.join()) ? cells : written;
  if (written.length !== cells.length || !written.some((cell) => /^(?! *").*[a-z]/i.test(cell))) return cells;
  return written.map((cell, at) => (NEEDLESSLY_QUOTED.test(cell) ? cell : (cells[at] ?? "")));
}

/** Why a row would be misread, if so. `raw` is the row as it stands in the file, one character a byte. */
function findFlaw(cells: string[], raw: string, line: number, delimiter: string): string | null {
  if (delimiter !== "\t" && isMisquoted(cells, raw, line))
    return 'has a quote inside a quoted cell; double it (""), and quote the whole cell';
  // Cyrillic, Greek and East Asian words have four such bytes in a row, and Western ones do not.
  const isLegacy = raw.match(/[\x80-\xff]{4,}/g)?.some((run) => !isUtf8(Buffer.from(run, "latin1")));
  return isLegacy
    ? "is in neither UTF-8 nor Windows-1252; add --encoding NAME, or save the file as CSV UTF-8"
    : null;
}

export async function* readRows(chunks: Chunks, dialect: Dialect): AsyncIterable<Row> {
  let line = 1;
  let bytesSinceRow = 0;
  function toRow({ record, raw }: { record: string[]; raw: string }): Row {
    const isTsv = dialect.delimiter === "\t" && raw.includes('"');
    const cells = (isTsv ? withQuotesAsText(record, raw, line) : record).map((cell) =>
      /[\x80-\xff]/.test(cell) ? decodeText(Buffer.from(cell, "latin1")) : cell,
    );
    const flaw = findFlaw(record, raw, line, dialect.delimiter);
    const row = { cells, position: { line }, flaw, mayBeCut: !/[\r\n]/.test(raw.slice(-1)) };
    line += raw.match(/\r\n?|\n/g)?.length ?? 0;
    bytesSinceRow = 0;
    return row;
  }
  // The parser's own limit does not count separators.
  async function* bounded(): Chunks {
    for await (const chunk of chunks) {
      if (bytesSinceRow > MAX_VALUE_BYTES) throw valueTooLarge(line);
      bytesSinceRow += chunk.length;
      yield chunk;
    }
  }
  const parser = parse({ ...LENIENT, ...dialect, encoding: "latin1", raw: true, on_record: toRow as never });
  try {
    yield* pipeline(bounded(), parser, () => {});
  } catch (error) {
    throw error instanceof CsvError ? unclosedQuote(line) : error;
  }
}

/** Cells with other separators are quoted as well, for a spreadsheet that is set to split at them. */
function toLine(cells: string[]): string {
  return `${cells.map((cell) => (/[",;|\t\r\n]|^\s|\s$/.test(cell) ? quote(cell) : cell)).join(",")}\r\n`;
}

/** `extraNames` are the extra fields of all the file's records. Excel needs the byte-order mark to read UTF-8. */
export function csvHeader(extraNames: readonly string[]): string {
  return `\ufeff${toLine(headerCells(extraNames))}`;
}

export function csvRow(record: ErrorRecord, extraNames: readonly string[]): string {
  return toLine(recordCells(record, extraNames));
}
