// What teams call a record's fields.
import { RECORD_FIELDS, type RecordField } from "../../record/error-record.js";

export type Field = RecordField | "owners";

/** The two that others must not take a column from come first. */
export const MAPPABLE_FIELDS: readonly Field[] = [
  ...new Set<Field>(["errorMessage", "errorCode", ...RECORD_FIELDS, "owners"]),
];

/** The column that holds an entry's key, in a map from code to message or to fields. */
export const KEY_COLUMN = "key";

/** Folded, and best first. They rank below the field's own name. */
const OBVIOUS_NAMES: Partial<Record<Field, string>> = {
  repo: "repository",
  errorMessage: "message msg errormsg errmsg messagetext messagetemplate errortext messageen text template",
  errorCode: `code errorcodes errcode errorid errornumber errno messageid ${KEY_COLUMN} identifier id`,
  errorClass: "class exception exceptionclass",
  httpStatus: "httpstatuscode httpcode statuscode status http",
  severity: "level loglevel",
  documentation: "description explanation errordescription meaning details detail",
  triggerScenarios: "cause causes possiblecause possiblecauses",
  solutions:
    "solution fix fixes howtofix suggestedfix resolution remedy remediation workaround mitigation mitigations hint useraction",
  backgroundTag: "family",
  owners: "owner",
};

/** These may hold the message, but as often they do not. They show where the entries are, and the user decides. */
const LIKELY_MESSAGE = /^(?:error|(?:error)?description|desc|meaning|detail|reason)$/;

/** Letter case, spacing and punctuation mean nothing in a name. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function namesOf(field: Field): string[] {
  return [fold(field), ...(OBVIOUS_NAMES[field]?.split(" ") ?? [])];
}

/** The field that `--map` means by a name: its own, or an obvious one such as `code`. */
export function fieldNamed(name: string): Field | undefined {
  const folded = fold(name);
  return (
    MAPPABLE_FIELDS.find((field) => fold(field) === folded) ??
    MAPPABLE_FIELDS.find((field) => namesOf(field).includes(folded))
  );
}

/** `--map`, under the fields' own names. */
export function toMapping(map: Record<string, string> = {}): Map<Field | undefined, string> {
  return new Map(Object.entries(map).map(([name, column]) => [fieldNamed(name), column]));
}

/** Tells the columns that would be read as this field. */
export function columnTest(
  field: Field,
  map: Record<string, string> | undefined,
): (column: string) => boolean {
  const mapped = toMapping(map).get(field);
  // `message.en` lies within the column `message`.
  const names = new Set(mapped ? [mapped, mapped.replace(/\..*/, "")].map(fold) : namesOf(field));
  return (column) => names.has(fold(column));
}

export function mayHoldMessage(column: string): boolean {
  return LIKELY_MESSAGE.test(fold(column));
}
