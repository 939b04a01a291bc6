// CSV and TSV, as spreadsheets save them and people type them. table.ts gives the cells their meaning.
import { isUtf8 } from "node:buffer";
import { pipeline } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import type { Entry } from "../record/entry.js";
import type { ErrorRecord } from "../record/error-record.js";
import type { Chunks } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { MAX_VALUE_BYTES, valueTooLarge } from "./limits.js";
import { headerCells, isHeader, type Row, readTable, recordCells, refusePartialHeader } from "./table.js";
import { UnreadableInput } from "./unreadable-input.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** Titles, notes and empty rows may stand above the header. */
const MAX_HEADER_ROW = 50;

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
};

/** `ltrim` is set for a file with a space after each separator, as people type it. */
type Dialect = { delimiter: string; ltrim: boolean };

/** Null unless the head has a header row. */
export function findCsvDialect(head: string): Dialect | null {
  const firstRows: string[][] = [];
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
    const header = rows.find(isHeader);
    if (header) return { delimiter, ltrim: header.slice(1).every((cell) => cell.startsWith(" ")) };
    firstRows.push(rows[0] ?? []);
  }
  firstRows.forEach(refusePartialHeader);
  return null;
}

const quote = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;

function unclosedQuote(line: number): UnreadableInput {
  return new UnreadableInput(
    `line ${line}: a quoted cell is not closed; the file is cut short, or a quote in the cell is not doubled ("")`,
  );
}

/** Why a row would be misread, if so. `raw` is the row as it stands in the file, one character a byte. */
function findFlaw(cells: string[], raw: string, line: number, delimiter: string): string | null {
  // The parser keeps the quotes of `"a" b`, and in the same way runs on from a quote that was never closed.
  const suspects = cells.filter((cell) => cell.startsWith('"'));
  const isMisquoted = suspects.reduce((at, cell) => (at < 0 ? at : raw.indexOf(quote(cell), at)), 0) < 0;
  if (isMisquoted && suspects.some((cell) => /[\r\n]/.test(cell))) throw unclosedQuote(line);
  // Programs that write tabs often quote nothing.
  if (isMisquoted && delimiter !== "\t") {
    return 'has a quote inside a quoted cell; double it (""), and quote the whole cell';
  }
  // Cyrillic, Greek and East Asian words have four such bytes in a row, and Western ones do not.
  const isLegacy = raw.match(/[\x80-\xff]{4,}/g)?.some((run) => !isUtf8(Buffer.from(run, "latin1")));
  return isLegacy ? "is in neither UTF-8 nor Windows-1252; save the file as CSV UTF-8" : null;
}

async function* readRows(chunks: Chunks, dialect: Dialect): AsyncIterable<Row> {
  let line = 1;
  let bytesSinceRow = 0;
  function toRow({ record, raw }: { record: string[]; raw: string }): Row {
    const cells = record.map((cell) =>
      /[\x80-\xff]/.test(cell) ? decodeText(Buffer.from(cell, "latin1")) : cell,
    );
    const flaw = findFlaw(record, raw, line, dialect.delimiter);
    const row = { cells, line, flaw, mayBeCut: !/[\r\n]/.test(raw.slice(-1)) };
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

export function readCsv(chunks: Chunks, dialect: Dialect): AsyncIterable<Entry> {
  return readTable(readRows(chunks, dialect));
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
