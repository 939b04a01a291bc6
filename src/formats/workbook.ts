// Excel's .xlsx files. Each sheet is a table, read as if it had been saved as CSV.
import { strFromU8, unzipSync } from "fflate";
import type { Entry } from "../record/entry.js";
import { messageOf } from "../record/faults.js";
import { toRecords } from "./catalogue/items.js";
import { readTableItems } from "./catalogue/rows.js";
import { type Chunks, readWhole } from "./chunks.js";
import { MAX_HEADER_ROW } from "./csv.js";
import { refuseForeignFile } from "./foreign.js";
import { MAX_CATALOGUE_BYTES, MAX_SHEET_CELLS, MEGABYTE } from "./limits.js";
import type { Reading } from "./read-options.js";
import { isHeader, type Row, readTable } from "./table.js";
import { printable, UnknownFormat, UnreadableInput } from "./unreadable-input.js";

export const ZIP_SIGNATURE: Buffer = Buffer.from("PK\x03\x04", "latin1");

/** A cell's column and row, unless the cell only has a style. */
const FILLED_CELL = /<(?:\w+:)?c\b[^<>]*?\br=["']([A-Z]+)(\d+)[^<>]*(?<!\/)>/g;

interface Sheet {
  name: string;
  rows: Row[];
}

/** The library fills in every cell up to the last, so one stray cell far away would take all memory. */
function refuseVastSheet(xml: string): void {
  let [width, height] = [0, 0];
  for (const [, letters = "", row] of xml.matchAll(FILLED_CELL)) {
    width = Math.max(
      width,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
    height = Math.max(height, Number(row));
  }
  if (width * height > MAX_SHEET_CELLS) {
    throw new UnreadableInput(
      `a sheet spans ${height} rows and ${width} columns, and the limit is ${MAX_SHEET_CELLS} cells; clear any stray cell`,
    );
  }
}

function checkArchive(bytes: Buffer): void {
  const sizes = new Map<string, number>();
  unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  if (!sizes.has("xl/workbook.xml")) refuseForeignFile(bytes.subarray(0, 1024));
  const size = [...sizes].reduce((sum, [name, size]) => (/\.(?:xml|rels)$/.test(name) ? sum + size : sum), 0);
  if (size > MAX_CATALOGUE_BYTES)
    throw new UnreadableInput(
      `a workbook may unpack to at most ${MAX_CATALOGUE_BYTES / MEGABYTE} MB; save its sheet as CSV`,
    );
  const sheets = unzipSync(bytes, { filter: ({ name }) => /worksheets\/[^/]*\.xml$/.test(name) });
  for (const xml of Object.values(sheets)) refuseVastSheet(strFromU8(xml));
}

/** Excel keeps 15 digits, and stores 1.1 as 1.1000000000000001. */
function toText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON() ?? "";
  return String(typeof cell === "number" ? Number(cell.toPrecision(15)) : (cell ?? ""));
}

async function readSheets(chunks: Chunks): Promise<Sheet[]> {
  const bytes = await readWhole(chunks, MAX_CATALOGUE_BYTES, "a workbook");
  const { default: readXlsxFile } = await import("read-excel-file/universal");
  try {
    checkArchive(bytes);
    const sheets = await readXlsxFile(new Uint8Array(bytes).buffer, { trim: false });
    return sheets.map(({ sheet, data }) => ({
      name: printable(sheet),
      rows: data.map((cells, at) => ({
        cells: cells.map(toText),
        position: { path: `${printable(sheet)}, row ${at + 1}` },
        flaw: null,
        mayBeCut: false,
      })),
    }));
  } catch (error) {
    if (error instanceof UnreadableInput) throw error;
    throw new UnreadableInput(
      `the workbook or archive is damaged (${printable(messageOf(error))}); save or copy it again`,
    );
  }
}

/** Reads every sheet that has a column for the message. */
export async function* readWorkbook(chunks: Chunks, reading: Reading): AsyncIterable<Entry> {
  const sheets = (await readSheets(chunks)).filter(({ rows }) => rows.length > 0);
  const passOver = ({ name }: Sheet): void =>
    reading.note(`passed over the sheet ${name}, which has no column for the message`);

  if (!reading.asRepo && !reading.map) {
    const hasRecords = ({ rows }: Sheet): boolean =>
      rows.slice(0, MAX_HEADER_ROW).some(({ cells }) => isHeader(cells));
    if (!sheets.some(hasRecords))
      throw new UnknownFormat(
        "no sheet has the columns repo and errorMessage; for a catalogue that names no repo, add --as-repo OWNER/NAME",
      );
    for (const sheet of sheets) {
      if (hasRecords(sheet)) yield* readTable(sheet.rows, reading.note);
      else passOver(sheet);
    }
    return;
  }

  const tables = await Promise.all(sheets.map(({ rows }) => readTableItems(rows, reading)));
  const named = tables.filter((table) => table?.namesMessage);
  if (named.length > 0) sheets.filter((_, at) => !tables[at]?.namesMessage).forEach(passOver);
  // With no such sheet, the user is told the columns of all.
  yield* toRecords(
    (named.length > 0 ? named : tables).flatMap((table) => table?.items ?? []),
    reading,
  );
}
