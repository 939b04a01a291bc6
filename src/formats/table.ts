// Records as rows under a header, whatever file holds the rows. What is written here reads back the same.
import type { Entry } from "../record/entry.js";
import {
  type ErrorRecord,
  RECORD_FIELDS,
  type RecordField,
  toPublishedRecord,
} from "../record/error-record.js";
import { InvalidValue } from "../record/fields.js";
import {
  escapeFormula,
  readCell,
  readExtraCell,
  unescapeFormula,
  writeCell,
  writeExtraCell,
} from "./cells.js";
import { parseJson } from "./json.js";
import { rejection, toEntry } from "./to-entry.js";
import { UnreadableInput } from "./unreadable-input.js";

export interface Row {
  cells: string[];
  line: number;
  /** Why the cells cannot be trusted, if so. */
  flaw: string | null;
  /** Set for a last row that no line break follows. */
  mayBeCut: boolean;
}

type Column =
  { kind: "field"; name: RecordField } | { kind: "extra"; name: string } | { kind: "escape" } | null;

/** An export marks its rows in this column. In any other row a leading apostrophe is text, as in `'--force' is required`. */
const ESCAPE_COLUMN = "formulaEscape";
const ESCAPE_HEADING = /^formula[ _-]?escape$/i;
const ESCAPE_MARK = "apostrophe";

const REQUIRED_FIELDS: RecordField[] = ["repo", "errorMessage"];

const fold = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const FIELDS_BY_FOLDED_NAME = new Map(RECORD_FIELDS.map((field) => [fold(field), field]));
const SYNONYMS = new Map<string, RecordField>([
  ["repository", "repo"],
  ["message", "errorMessage"],
  ["family", "backgroundTag"],
]);

/** Best first. A field goes to its best heading, and a column that loses it is an extra field. */
const MATCHERS: ((heading: string) => RecordField | undefined)[] = [
  (heading) => RECORD_FIELDS.find((field) => field === heading),
  (heading) => FIELDS_BY_FOLDED_NAME.get(fold(heading)),
  (heading) => SYNONYMS.get(fold(heading)),
];

function fieldsByHeading(headings: string[]): Map<string, RecordField> {
  const fields = new Map<string, RecordField>();
  for (const match of MATCHERS) {
    const taken = new Set(fields.values());
    for (const heading of headings) {
      const field = match(heading);
      if (field && !taken.has(field)) fields.set(heading, field);
    }
  }
  return fields;
}

export function isHeader(cells: string[]): boolean {
  const named = new Set(fieldsByHeading(cells).values());
  return REQUIRED_FIELDS.every((field) => named.has(field));
}

/** A first row that names two fields was meant as a header. */
export function refusePartialHeader(cells: string[]): void {
  const named = new Set(fieldsByHeading(cells).values());
  const missing = REQUIRED_FIELDS.filter((field) => !named.has(field)).join(" or ");
  if (named.size > 1) throw new UnreadableInput(`line 1: the header has no column named ${missing}; add it`);
}

function toColumns({ cells, line }: Row): Column[] {
  const headings = cells.map((cell) => cell.trim());
  const fields = fieldsByHeading(headings);
  const names = new Set<string>();
  return headings.map((heading) => {
    if (heading === "") return null;
    if (ESCAPE_HEADING.test(heading)) return { kind: "escape" };
    const field = fields.get(heading);
    const unquoted = parseJson(heading);
    const name = field ?? (typeof unquoted === "string" ? unquoted : heading);
    if (names.has(name)) {
      throw new UnreadableInput(
        `line ${line}: two columns are named ${JSON.stringify(name)}; rename or remove one`,
      );
    }
    names.add(name);
    return field ? { kind: "field", name: field } : { kind: "extra", name };
  });
}

function readRow({ cells, line, flaw }: Row, columns: Column[]): Entry {
  if (flaw) return rejection({ line }, flaw);
  const isEscaped = columns.some((column, at) => column?.kind === "escape" && cells[at] === ESCAPE_MARK);
  // Unnamed columns to the left of the table hold row numbers.
  const firstNamed = columns.findIndex(Boolean);
  const fields: [string, unknown][] = [];
  for (const [at, cell] of cells.entries()) {
    const column = columns[at];
    if (!column && at > firstNamed && cell.trim() !== "") {
      const advice = "name its column, or quote a cell that holds the separator";
      return rejection({ line }, `cell ${at + 1} has no heading; ${advice}`);
    }
    if (cell === "" || !column || column.kind === "escape") continue;
    const text = isEscaped ? unescapeFormula(cell) : cell;
    const value = column.kind === "field" ? readCell(column.name, text) : readExtraCell(text);
    if (value instanceof InvalidValue) return rejection({ line }, value.cause, column.name);
    fields.push([column.name, value]);
  }
  // With an errorMessage, even a null one, the row is never taken for a repo entry or an article.
  return toEntry({ errorMessage: null, ...Object.fromEntries(fields) }, { line });
}

export async function* readTable(rows: AsyncIterable<Row>): AsyncIterable<Entry> {
  let columns: Column[] = [];
  let rowsAreFull = true;
  for await (const row of rows) {
    const { cells, line } = row;
    // The header comes again where files were joined. A record has a slash in its repo's name.
    if ((columns.length === 0 || !cells.some((cell) => cell.includes("/"))) && isHeader(cells)) {
      columns = toColumns(row);
    } else if (columns.length > 0 && cells.some((cell) => cell.trim() !== "")) {
      const isShort = cells.length < columns.length;
      if (isShort && rowsAreFull && row.mayBeCut) {
        throw new UnreadableInput(
          `line ${line}: the last row has ${cells.length} of ${columns.length} cells and no line break; the file is cut short, or needs a final line break`,
        );
      }
      rowsAreFull &&= !isShort;
      yield readRow(row, columns);
    }
  }
}

/** A name is written as a JSON string if reading would trim it, or take it for the escape column. */
export function headerCells(extraNames: readonly string[]): string[] {
  const isSimple = (name: string): boolean =>
    /^[\p{L}\p{N}_](?:[\p{L}\p{N}_ .-]*[\p{L}\p{N}_])?$/u.test(name) && !ESCAPE_HEADING.test(name);
  const extra = extraNames.map((name) => (isSimple(name) ? name : JSON.stringify(name)));
  return [...RECORD_FIELDS, ...extra, ESCAPE_COLUMN];
}

export function recordCells(record: ErrorRecord, extraNames: readonly string[]): string[] {
  const published = toPublishedRecord(record);
  return [
    ...RECORD_FIELDS.map((field) => writeCell(published[field])),
    ...extraNames.map((name) =>
      Object.hasOwn(record.extra, name) ? writeExtraCell(record.extra[name]) : "",
    ),
    ESCAPE_MARK,
  ].map(escapeFormula);
}
