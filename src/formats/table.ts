// Records as rows under a header, whatever file holds the rows. What is written here reads back the same.
import { describePosition, type Entry, type Position } from "../record/entry.js";
import {
  type ErrorRecord,
  RECORD_FIELDS,
  type RecordField,
  toPublishedRecord,
} from "../record/error-record.js";
import { InvalidValue } from "../record/fields.js";
import { fold } from "./catalogue/names.js";
import {
  escapeFormula,
  readCell,
  readExtraCell,
  unescapeFormula,
  writeCell,
  writeExtraCell,
} from "./cells.js";
import { parseJson } from "./json.js";
import type { Note } from "./read-options.js";
import { rejection, toEntry } from "./to-entry.js";
import { UnreadableInput } from "./unreadable-input.js";

export interface Row {
  cells: string[];
  position: Position;
  /** Why the cells cannot be trusted, if so. */
  flaw: string | null;
  /** Set for a last row that no line break follows. */
  mayBeCut: boolean;
}

type Named = { kind: "field"; name: RecordField } | { kind: "extra"; name: string };
type Column = Named | { kind: "escape" } | null;
type Cell = Named & { text: string };

/** An export marks its rows in this column. In any other row a leading apostrophe is text, as in `'--force' is required`. */
const ESCAPE_COLUMN = "formulaEscape";
const ESCAPE_HEADING = /^formula[ _-]?escape$/i;
const ESCAPE_MARK = "apostrophe";

const REQUIRED_FIELDS: RecordField[] = ["repo", "errorMessage"];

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
  const flag = named.has("errorMessage")
    ? "--as-repo OWNER/NAME"
    : named.has("repo")
      ? "--map errorMessage=COLUMN"
      : "both --as-repo OWNER/NAME and --map errorMessage=COLUMN";
  if (named.size > 1)
    throw new UnreadableInput(`line 1: the header has no column named ${missing}; add it, or ${flag}`);
}

/** `fields` gives the record's field that each heading names, if any. */
function toColumns({ cells, position }: Row, fields: Map<string, RecordField>): Column[] {
  const names = new Set<string>();
  return cells.map((cell) => {
    const heading = cell.trim();
    if (heading === "") return null;
    if (ESCAPE_HEADING.test(heading)) return { kind: "escape" };
    const field = fields.get(heading);
    const unquoted = parseJson(heading);
    const name = field ?? (typeof unquoted === "string" ? unquoted : heading);
    if (names.has(name)) {
      throw new UnreadableInput(
        `${describePosition(position)}: two columns are named ${JSON.stringify(name)}; rename or remove one`,
      );
    }
    names.add(name);
    return field ? { kind: "field", name: field } : { kind: "extra", name };
  });
}

/** The filled cells with their columns, or why the row cannot be read. */
function readCells({ cells, flaw }: Row, columns: Column[]): Cell[] | InvalidValue {
  if (flaw) return new InvalidValue(flaw);
  const isEscaped = columns.some((column, at) => column?.kind === "escape" && cells[at] === ESCAPE_MARK);
  // Unnamed columns to the left of the table hold row numbers.
  const firstNamed = columns.findIndex(Boolean);
  const filled: Cell[] = [];
  for (const [at, cell] of cells.entries()) {
    const column = columns[at];
    if (!column && at > firstNamed && cell.trim() !== "") {
      const advice = "name its column, or quote a cell that holds the separator";
      return new InvalidValue(`cell ${at + 1} has no heading; ${advice}`);
    }
    if (cell === "" || !column || column.kind === "escape") continue;
    filled.push({ ...column, text: isEscaped ? unescapeFormula(cell) : cell });
  }
  return filled;
}

/** The rows below a header. `headerFields` gives null for a row that is no header. */
export async function* readBody(
  rows: AsyncIterable<Row> | Iterable<Row>,
  headerFields: (cells: string[], isFirst: boolean) => Map<string, RecordField> | null,
): AsyncIterable<{ position: Position; cells: Cell[] | InvalidValue }> {
  let columns: Column[] = [];
  let rowsAreFull = true;
  for await (const row of rows) {
    const { cells, position } = row;
    const fields = headerFields(cells, columns.length === 0);
    if (fields) {
      columns = toColumns(row, fields);
    } else if (columns.length > 0 && cells.some((cell) => cell.trim() !== "")) {
      const isShort = cells.length < columns.length;
      if (isShort && rowsAreFull && row.mayBeCut) {
        throw new UnreadableInput(
          `${describePosition(position)}: the last row has ${cells.length} of ${columns.length} cells and no line break; the file is cut short, or needs a final line break`,
        );
      }
      rowsAreFull &&= !isShort;
      yield { position, cells: readCells(row, columns) };
    }
  }
}

function toRecordEntry(cells: Cell[], position: Position): Entry {
  const fields = cells.map(({ kind, name, text }) => [
    name,
    kind === "field" ? readCell(name, text) : readExtraCell(text),
  ]);
  // With an errorMessage, even a null one, the row is never taken for a repo entry or an article.
  return toEntry({ errorMessage: null, ...Object.fromEntries(fields) }, position);
}

/** Reads a table whose header names `repo` and `errorMessage`. */
export async function* readTable(rows: AsyncIterable<Row> | Iterable<Row>, note: Note): AsyncIterable<Entry> {
  const body = readBody(rows, (cells, isFirst) => {
    // The header comes again where files were joined. A record has a slash in its repo's name.
    if ((!isFirst && cells.some((cell) => cell.includes("/"))) || !isHeader(cells)) return null;
    const headings = cells.map((cell) => cell.trim());
    const fields = fieldsByHeading(headings);
    const code = headings.find((heading) => fold(heading) === "code");
    // Reading it as the code would change the ids of the records that such a file has made.
    if (isFirst && code && ![...fields.values()].includes("errorCode"))
      note(
        `the column ${code} is kept as a custom field; if it holds the codes, add --map errorCode=${code}`,
      );
    return fields;
  });
  for await (const { position, cells } of body)
    yield cells instanceof InvalidValue ? rejection(position, cells.cause) : toRecordEntry(cells, position);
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
