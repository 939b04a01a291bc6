// A catalogue in a table, from a CSV file or a sheet.
import { describePosition } from "../../record/entry.js";
import { InvalidValue } from "../../record/fields.js";
import { type Dialect, dialectOf, firstRows, MAX_HEADER_ROW } from "../csv.js";
import type { Reading } from "../read-options.js";
import { type Row, readBody } from "../table.js";
import { printable } from "../unreadable-input.js";
import type { Item } from "./items.js";
import { columnTest, fold, toMapping } from "./names.js";

const filledIn = (cells: string[]): string[] => cells.filter((cell) => cell.trim() !== "");

function usualWidth(rows: string[][]): number {
  const widths = rows.map((cells) => filledIn(cells).length).filter((width) => width > 0);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0;
}

/**
 * The first row that names the message. Failing that, the first that is as wide as most, so that its headings can be
 * listed for the user. Titles and notes above it are narrower.
 */
function findHeader(rows: string[][], { map }: Reading): { header: string[]; namesMessage: boolean } | null {
  const width = usualWidth(rows);
  const isMessage = columnTest("errorMessage", map);
  const named = rows.find((cells) => cells.some(isMessage) && filledIn(cells).length > width / 2);
  const header = named ?? (width > 1 ? rows.find((cells) => filledIn(cells).length >= width) : undefined);
  return header ? { header, namesMessage: header === named } : null;
}

/** Null if no separator makes a table of the text. */
export function findTableDialect(head: string, reading: Reading): Dialect | null {
  const tables = [...firstRows(head)].flatMap(({ delimiter, rows }) => {
    const found = findHeader(rows, reading);
    if (!found) return [];
    const { header, namesMessage } = found;
    const body = rows.slice(rows.indexOf(header)).filter((cells) => filledIn(cells).length > 0);
    // Prose has commas too, but not as many in each line.
    const evenness = body.filter((cells) => cells.length === header.length).length / body.length;
    return namesMessage || evenness > 0.6
      ? [{ delimiter, header, rank: Number(namesMessage) + evenness + header.length / 100 }]
      : [];
  });
  const [best] = tables.sort((a, b) => b.rank - a.rank);
  return best ? dialectOf(best.delimiter, best.header) : null;
}

/** A heading such as `404` or `E100` is a code, so its table has no header. */
const CODE = /^\s*(?:-?\d+|0x[\da-f]+|[A-Z_.-]+\d{2,})\s*$/;

/** The columns of a table with no header are known by their numbers, as in `--map errorMessage=2`. */
function numberedHeader(rows: Row[]): Row {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const cells = Array.from({ length: width }, (_, at) => String(at + 1));
  return { cells, position: { line: 1 }, flaw: null, mayBeCut: false };
}

export interface Table {
  items: Item[];
  namesMessage: boolean;
}

/** Null if the rows are no table. */
export async function readTableItems(rows: Row[], reading: Reading): Promise<Table | null> {
  const found = findHeader(
    rows.slice(0, MAX_HEADER_ROW).map(({ cells }) => cells),
    reading,
  );
  if (!found) return null;
  const isMappedByNumber = /^\d+$/.test(toMapping(reading.map).get("errorMessage") ?? "");
  const numbered =
    isMappedByNumber || (!found.namesMessage && found.header.some((cell) => CODE.test(cell)))
      ? numberedHeader(rows)
      : null;
  const header = numbered?.cells ?? found.header;
  const namesMessage = isMappedByNumber || found.namesMessage;
  const headings = header.map(fold).join();
  const isMessage = columnTest("errorMessage", reading.map);
  const isHeader = (cells: string[], isFirst: boolean): boolean =>
    isFirst ? cells === header : cells.length === header.length && cells.map(fold).join() === headings;

  const items: Item[] = [];
  const titles: string[] = [];
  const body = readBody(numbered ? [numbered, ...rows] : rows, (cells, isFirst) =>
    isHeader(cells, isFirst) ? new Map() : null,
  );
  for await (const { position, cells } of body) {
    if (cells instanceof InvalidValue) items.push({ position, values: cells });
    else if (cells.length === 1 && cells[0] && /\S \S/.test(cells[0].text) && !isMessage(cells[0].name))
      titles.push(`${describePosition(position)} ("${printable(cells[0].text)}")`);
    else
      items.push({
        position,
        isRow: true,
        values: Object.fromEntries(cells.map(({ name, text }) => [name, text])),
      });
  }
  if (titles[0] && namesMessage)
    reading.note(
      `passed over ${titles[0]}${titles.length > 1 ? ` and ${titles.length - 1} more rows` : ""}, as the title of a section`,
    );
  return { items, namesMessage };
}
