// From a catalogue's entries, under the team's own names, to records.
import type { Entry, Position } from "../../record/entry.js";
import { fitsField, kindOfField, RECORD_FIELDS } from "../../record/error-record.js";
import { InvalidValue } from "../../record/fields.js";
import { deriveId, foldRepoName } from "../../record/names.js";
import { readCell, readExtraCell } from "../cells.js";
import type { Reading } from "../read-options.js";
import { rejection, toEntry } from "../to-entry.js";
import { printable, UnreadableInput } from "../unreadable-input.js";
import { type Choice, chooseColumns, flatten, isFilled, type Values } from "./columns.js";
import type { Field } from "./names.js";

/** One entry of a catalogue, whatever its format. */
export interface Item {
  position: Position;
  values: Values | InvalidValue;
  /** Set for a table's row, in which lists and numbers are text too. */
  isRow?: boolean;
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

export function toRecords(items: Item[], reading: Reading): Entry[] {
  const { asRepo, note } = reading;
  if (items.length === 0) throw new UnreadableInput("the catalogue has no entries");
  const choices = chooseColumns(
    items.flatMap(({ values }) => (values instanceof InvalidValue ? [] : [values])),
    reading,
  );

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
