// Which of a catalogue's columns holds which field, and what to tell a user who must decide.
import { fitsField } from "../../record/error-record.js";
import { InvalidValue, isObject } from "../../record/fields.js";
import type { Reading } from "../read-options.js";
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

export type Values = Record<string, unknown>;

export interface Choice {
  field: Field;
  column: string;
  /** Set if the user named the column. A value that does not fit is then a fault. */
  isAsked: boolean;
}

const MAX_LISTED_COLUMNS = 30;

export const isFilled = (value: unknown): boolean =>
  value !== null && value !== undefined && (typeof value !== "string" || value.trim() !== "");
export const isMap = (value: unknown): value is Values => isObject(value) && !(value instanceof InvalidValue);

/** `{ message: { en, de } }` has the columns `message.en` and `message.de`. */
export function flatten(values: Values, isOpened: (column: string) => boolean): Values {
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
  const most = columns.reduce((most, [, values]) => Math.max(most, values.length), 0);
  const count = (values: unknown[]): number => new Set(values.map(String).filter(test)).size;
  const counted = columns.map(([column, values]) => ({
    column,
    count: count(values.flat().filter((value) => typeof value !== "object")),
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

function matchColumns(columns: Map<string, unknown[]>, { map }: Reading): Choice[] {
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

/** Decides once for all the entries. Throws if no column is the message, or nothing names the repo. */
export function chooseColumns(entries: Values[], reading: Reading): Choice[] {
  if (entries.length === 0) return [];
  const columns = toColumns(entries);
  const choices = matchColumns(columns, reading);
  const has = (wanted: Field): boolean => choices.some(({ field }) => field === wanted);
  if (!has("errorMessage")) throw askForMessage(columns, has("errorCode"));
  if (!reading.asRepo && !has("repo")) {
    throw new UnreadableInput(
      `no column names the repo; add --as-repo OWNER/NAME. The columns are ${listed(columns)}`,
    );
  }
  describeChoices(choices, columns, reading);
  return choices;
}
