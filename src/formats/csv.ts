// CSV and TSV, as spreadsheets save them and people type them.
import type { Entry } from "../record/entry.js";
import { InvalidValue } from "../record/fields.js";
import type { Chunks } from "./chunks.js";
import { readCell } from "./csv-cells.js";
import { decodeExtra, ESCAPE_MARK, unescapeFormula } from "./csv-escapes.js";
import { type Column, fieldsNamedBy, isHeader, REQUIRED_FIELDS, toColumns } from "./csv-header.js";
import { type Dialect, type Row, readRows } from "./csv-rows.js";
import { rejection, toEntry } from "./to-entry.js";
import { UnreadableInput } from "./unreadable-input.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** Titles, notes and empty rows may stand above the header. */
const MAX_HEADER_ROW = 50;

const isBlank = (cell: string): boolean => cell.trim() === "";

async function firstRows(head: Buffer, separator: string): Promise<Row[]> {
  const rows: Row[] = [];
  try {
    for await (const row of readRows([head], { separator, spaced: false })) {
      if (rows.push(row) === MAX_HEADER_ROW) break;
    }
  } catch (error) {
    // The head may end inside a cell, and this may be the wrong separator.
    if (!(error instanceof UnreadableInput)) throw error;
  }
  // A row that opens with a bar belongs to a table in Markdown.
  return rows.filter(({ cells }) => separator !== "|" || cells[0] !== "");
}

/** Null unless the head has a header row. One that lacks a required column is refused. */
export async function findCsvDialect(head: Buffer): Promise<Dialect | null> {
  const others: Row[] = [];
  for (const separator of SEPARATORS) {
    const rows = await firstRows(head, separator);
    const header = rows.find(({ cells }) => isHeader(cells));
    if (header) return { separator, spaced: header.cells.slice(1).every((cell) => cell.startsWith(" ")) };
    others.push(...rows.slice(0, 1));
  }
  const partial = others.find(({ cells }) => fieldsNamedBy(cells).size > 1);
  if (!partial) return null;
  const missing = REQUIRED_FIELDS.filter((field) => !fieldsNamedBy(partial.cells).has(field));
  throw new UnreadableInput(
    `line ${partial.line}: the header has no column named ${missing.join(" or ")}; add it`,
  );
}

function readRow({ cells, line, flaw }: Row, columns: Column[]): Entry {
  const position = { line };
  if (flaw) return rejection(position, flaw);
  const isEscaped = columns.some(({ kind }, at) => kind === "escape" && cells[at] === ESCAPE_MARK);
  // Unnamed columns to the left of the table hold row numbers.
  const firstNamed = columns.findIndex(({ kind }) => kind !== "unnamed");
  const fields: [string, unknown][] = [];
  for (const [at, cell] of cells.entries()) {
    const column = columns[at] ?? { kind: "unnamed" };
    if (cell === "" || at < firstNamed || column.kind === "escape") continue;
    if (column.kind === "unnamed") {
      if (isBlank(cell)) continue;
      return rejection(
        position,
        `cell ${at + 1} has no heading; name its column, or quote a cell that holds the separator`,
      );
    }
    const text = isEscaped ? unescapeFormula(cell) : cell;
    const value = column.kind === "field" ? readCell(column.name, text) : decodeExtra(text);
    if (value instanceof InvalidValue) return rejection(position, value.cause, column.name);
    fields.push([column.name, value]);
  }
  // With an errorMessage, even a null one, the row is never taken for a repo entry or an article.
  return toEntry({ errorMessage: null, ...Object.fromEntries(fields) }, position);
}

/** A header comes again where files were joined. A record always has a slash, in its repo's name. */
function repeatsHeader({ cells }: Row): boolean {
  return !cells.some((cell) => cell.includes("/")) && isHeader(cells);
}

export async function* readCsv(chunks: Chunks, dialect: Dialect): AsyncIterable<Entry> {
  let columns: Column[] | null = null;
  let rowsAreFull = true;
  for await (const row of readRows(chunks, dialect)) {
    if (row.cells.every(isBlank)) continue;
    if (columns ? repeatsHeader(row) : isHeader(row.cells)) {
      columns = toColumns(row.cells, row.line);
      continue;
    }
    if (!columns) continue;
    const isShort = row.cells.length < columns.length;
    if (isShort && rowsAreFull && !row.terminated) {
      throw new UnreadableInput(
        `line ${row.line}: the last row has ${row.cells.length} of ${columns.length} cells and no line break; the file is cut short, or needs a final line break`,
      );
    }
    rowsAreFull &&= !isShort;
    yield readRow(row, columns);
  }
}
