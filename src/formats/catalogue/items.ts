// From a catalogue's entries, under the team's own names, to records.
import type { Entry, Position } from "../../record/entry.js";
import { fitsField, kindOfField, RECORD_FIELDS } from "../../record/error-record.js";
import { InvalidValue, isObject } from "../../record/fields.js";
import { deriveId, foldRepoName } from "../../record/names.js";
import { readCell, readExtraCell } from "../cells.js";
import type { Reading } from "../read-options.js";
import { rejection, toEntry } from "../to-entry.js";
import { printable, UnreadableInput } from "../unreadable-input.js";
import {
  type Field,
  fold,
  KEY_COLUMN,
  MAPPABLE_FIELDS,
  mayHoldMessage,
  namesOf,
  toMapping,
} from "./names.js";

/** One entry of a catalogue, whatever its format. */
export interface Item {
  position: Position;
  values: Record<string, unknown> | InvalidValue;
  /** Set for a table's row, in which lists and numbers are text too. */
  isRow?: boolean;
}

export type Values = Record<string, unknown>;

interface Choice {
  field: Field;
  column: string;
  /** Set if the user named the column. A value that does not fit is then a fault. */
  isAsked: boolean;
}

const MAX_LISTED_COLUMNS = 30;

const isFilled = (value: unknown): boolean =>
  value !== null && value !== undefined && (typeof value !== "string" || value.trim() !== "");
export const isMap = (value: unknown): value is Values => isObject(value) && !(value instanceof InvalidValue);

/** `{ message: { en, de } }` has the columns `message.en` and `message.de`. */
function flatten(values: Values, isOpened: (column: string) => boolean): Values {
  return Object.fromEntries(
    Object.entries(values).flatMap(([column, value]): [string, unknown][] =>
      isMap(value) && isOpened(column)
        ? Object.entries(value).map(([key, inner]) => [`${column}.${key}`, inner])
        : [[column, value]],
    ),
  );
}

/** Each column with its filled values. */
function toColumns(entries: Values[]): Map<string, unknown[]> {
  const columns = new Map<string, unknown[]>();
  for (const values of entries) {
    for (const [column, value] of Object.entries(flatten(values, () => true))) {
      if (!columns.has(column)) columns.set(column, []);
      if (isFilled(value)) columns.get(column)?.push(value);
    }
  }
  return columns;
}

function listed(columns: Map<string, unknown[]>): string {
  const names = [...columns.keys()].slice(0, MAX_LISTED_COLUMNS).map(printable);
  return names.join(", ") + (columns.size > names.length ? ` and ${columns.size - names.length} more` : "");
}

function flag(field: Field, column: string): string {
  const pair = `${field}=${printable(column)}`;
  return `--map ${/^[\w.=-]+$/.test(pair) ? pair : `'${pair.replaceAll("'", "'\\''")}'`}`;
}

/** The column in which the most different values pass the test, unless they are few. */
function bestColumn(columns: [string, unknown[]][], test: (text: string) => boolean): string | undefined {
  const most = Math.max(0, ...columns.map(([, values]) => values.length));
  const count = (values: unknown[]): number => new Set(values.map(String).filter(test)).size;
  const counted = columns.map(([column, values]) => ({
    column,
    count: count(values.filter((value) => !isObject(value))),
  }));
  return counted.filter(({ count }) => count > most / 4).sort((a, b) => b.count - a.count)[0]?.column;
}

const guessCode = (columns: [string, unknown[]][]): string | undefined =>
  bestColumn(columns, (text) => /^\S{1,80}$/.test(text.trim()));

function askForMessage(columns: Map<string, unknown[]>, hasCode: boolean): UnreadableInput {
  const all = [...columns];
  const isWordy = (text: string): boolean => /\S \S/.test(text);
  const likely = all.filter(([column]) => /message|msg|text/i.test(column) || mayHoldMessage(column));
  const message = bestColumn(likely, isWordy) ?? bestColumn(all, isWordy);
  const code = hasCode ? undefined : guessCode(all.filter(([column]) => column !== message));
  const flags = [flag("errorMessage", message ?? "COLUMN"), ...(code ? [flag("errorCode", code)] : [])];
  return new UnreadableInput(
    `no column is plainly the message. The columns are ${listed(columns)}. Name it, as with ${flags.join(" ")}`,
  );
}

function chooseColumns(columns: Map<string, unknown[]>, { map }: Reading): Choice[] {
  const names = [...columns.keys()];
  const mapping = toMapping(map);
  const choices: Choice[] = [];
  for (const [field, asked] of mapping) {
    if (!field || asked === "") continue;
    const column = names.find((name) => name === asked) ?? names.find((name) => fold(name) === fold(asked));
    if (column === undefined)
      throw new UnreadableInput(`${flag(field, asked)} names no column. The columns are ${listed(columns)}`);
    choices.push({ field, column, isAsked: true });
  }
  const filled = names.filter((name) => columns.get(name)?.length);
  for (const field of MAPPABLE_FIELDS.filter((field) => !mapping.has(field))) {
    const free = (field === "errorMessage" ? names : filled).filter(
      (name) => !choices.some(({ column }) => column === name),
    );
    const candidates = [
      ...free.filter((name) => name === field),
      ...namesOf(field).flatMap((wanted) => free.filter((name) => fold(name) === wanted)),
    ];
    // An export's `id` is the record's, and no code.
    const column = candidates.find(
      (name) => field === "id" || name !== "id" || !fitsField("id", columns.get(name)?.[0]),
    );
    if (column !== undefined) choices.push({ field, column, isAsked: false });
  }
  return choices;
}

/** The value as a record has it. A text may be kept as a list of its lines. */
function toFieldValue(field: Field, value: unknown, isRow: boolean): unknown {
  if (field === "owners") return value;
  // A block of YAML or TOML ends with a line break that the program does not print.
  if (typeof value === "string" && field === "errorMessage")
    return value.endsWith("\n") ? value.trimEnd() : value;
  if (typeof value === "string") return isRow ? readCell(field, value) : value;
  if (typeof value === "boolean") return String(value);
  const isLines = Array.isArray(value) && value.every((line) => typeof line === "string");
  return isLines && kindOfField(field) === "text" ? value.join("\n") : value;
}

/** A custom field cannot have the name of a record's own. */
function customName(column: string): string {
  return RECORD_FIELDS.some((field) => field === column)
    ? `original${column.charAt(0).toUpperCase()}${column.slice(1)}`
    : column;
}

/** `onUnfit` hears of a value that its column's obvious field cannot hold, such as the status `deprecated`. */
function toFields(
  given: Values,
  isRow: boolean,
  choices: Choice[],
  onUnfit: (choice: Choice, value: unknown) => void,
): Values {
  const values = flatten(given, (name) => choices.some(({ column }) => column.startsWith(`${name}.`)));
  const custom = new Map(Object.entries(values).filter(([, value]) => isFilled(value)));
  const fields: Values = { errorMessage: null };
  for (const choice of choices) {
    const { field, column, isAsked } = choice;
    if (!isFilled(values[column])) continue;
    const value = toFieldValue(field, values[column], isRow);
    if (isAsked || field === "errorMessage" || field === "owners" || fitsField(field, value)) {
      fields[field] = value;
      custom.delete(column);
    } else onUnfit(choice, values[column]);
  }
  const kept = [...custom].map(([column, value]) => [
    customName(column),
    isRow ? readExtraCell(String(value)) : value,
  ]);
  return { ...Object.fromEntries(kept), ...fields };
}

/**
 * An id is made from the code, so entries that share one would be taken for versions of one error. Each of them
 * gets an id made from its message and status too.
 */
function tellApart(entries: Entry[]): void {
  const sharing = new Map<string, Extract<Entry, { kind: "record" }>["record"][]>();
  for (const entry of entries) {
    if (entry.kind !== "record") continue;
    sharing.get(entry.record.id)?.push(entry.record) ?? sharing.set(entry.record.id, [entry.record]);
  }
  for (const [id, records] of sharing) {
    const names = records.map((record) =>
      [record.errorCode, record.errorMessage, record.httpStatus].join("\u0001"),
    );
    if (new Set(names).size === 1) continue;
    for (const [at, record] of records.entries())
      if (deriveId(record) === id) record.id = deriveId({ ...record, errorCode: names[at] ?? null });
  }
}

function describeChoices(choices: Choice[], columns: Map<string, unknown[]>, { map, note }: Reading): void {
  const renamed = choices.filter(
    ({ field, column, isAsked }) => !isAsked && ![fold(field), "message", KEY_COLUMN].includes(fold(column)),
  );
  if (renamed.length > 0)
    note(`read ${renamed.map(({ field, column }) => `${printable(column)} as ${field}`).join(", ")}`);
  if (toMapping(map).has("errorCode") || choices.some(({ field }) => field === "errorCode")) return;
  const code = guessCode([...columns].filter(([name]) => !choices.some(({ column }) => column === name)));
  if (code) note(`no column was read as the code; if one is, name it, as with ${flag("errorCode", code)}`);
}

/** Chooses a column for each field, once for all the items. */
export function toRecords(items: Item[], reading: Reading): Entry[] {
  const { asRepo, note } = reading;
  const columns = toColumns(items.flatMap(({ values }) => (values instanceof InvalidValue ? [] : [values])));
  if (items.length === 0) throw new UnreadableInput("the catalogue has no entries");
  const choices = columns.size === 0 ? [] : chooseColumns(columns, reading);
  const has = (wanted: Field): boolean => choices.some(({ field }) => field === wanted);
  if (columns.size > 0 && !has("errorMessage")) throw askForMessage(columns, has("errorCode"));
  if (columns.size > 0 && !asRepo && !has("repo"))
    throw new UnreadableInput(
      `no column names the repo; add --as-repo OWNER/NAME. The columns are ${listed(columns)}`,
    );
  describeChoices(choices, columns, reading);

  const unfit = new Set<Choice>();
  function onUnfit(choice: Choice, value: unknown): void {
    if (unfit.has(choice) || value instanceof InvalidValue) return;
    unfit.add(choice);
    const { field, column } = choice;
    const shown = typeof value === "object" ? "" : ` (such as "${printable(String(value))}")`;
    note(
      `where ${printable(column)} is no valid ${field}${shown}, it is kept as the custom field ${printable(customName(column))}`,
    );
  }
  const entries = items.map(({ position, values, isRow = false }): Entry => {
    if (values instanceof InvalidValue) return rejection(position, values.cause);
    const fields = toFields(values, isRow, choices, onUnfit);
    if (asRepo && fields.repo && foldRepoName(String(fields.repo).trim()) !== foldRepoName(asRepo.trim()))
      return rejection(
        position,
        "is not that of --as-repo; leave that out, or add --map repo= to overrule the file",
        "repo",
      );
    return toEntry({ repo: asRepo, ...fields }, position);
  });
  tellApart(entries);
  return entries;
}
