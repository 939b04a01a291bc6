import { RECORD_FIELDS, type RecordField } from "../record/error-record.js";
import { decodeExtraName, isEscapeColumn } from "./csv-escapes.js";
import { UnreadableInput } from "./unreadable-input.js";

export type Column =
  | { kind: "field"; name: RecordField }
  | { kind: "extra"; name: string }
  | { kind: "escape" }
  | { kind: "unnamed" };

export const REQUIRED_FIELDS = ["repo", "errorMessage"];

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

/** The record fields that a row names, were it the header. */
export function fieldsNamedBy(cells: string[]): Set<string> {
  return new Set(cells.flatMap((cell) => MATCHERS.flatMap((match) => match(cell) ?? [])));
}

export function isHeader(cells: string[]): boolean {
  const named = fieldsNamedBy(cells);
  return REQUIRED_FIELDS.every((field) => named.has(field));
}

/** The heading that each field is under. */
function assignFields(headings: string[]): Map<string, RecordField> {
  const fieldsByHeading = new Map<string, RecordField>();
  for (const match of MATCHERS) {
    const taken = new Set(fieldsByHeading.values());
    for (const heading of headings) {
      const field = match(heading);
      if (field && !taken.has(field)) fieldsByHeading.set(heading, field);
    }
  }
  return fieldsByHeading;
}

export function toColumns(cells: string[], line: number): Column[] {
  const headings = cells.map((cell) => cell.trim());
  const fieldsByHeading = assignFields(headings);
  const names = new Set<string>();
  return headings.map((heading): Column => {
    if (heading === "") return { kind: "unnamed" };
    if (isEscapeColumn(heading)) return { kind: "escape" };
    const field = fieldsByHeading.get(heading);
    const name = field ?? decodeExtraName(heading);
    if (names.has(name)) {
      throw new UnreadableInput(
        `line ${line}: two columns are named ${JSON.stringify(name)}; rename or remove one`,
      );
    }
    names.add(name);
    return field ? { kind: "field", name: field } : { kind: "extra", name };
  });
}
