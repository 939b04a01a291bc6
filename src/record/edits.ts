// What users change in a record. An edit lies over the record, and leaves it as it was imported.
import { type ErrorRecord, parseRecord } from "./error-record.js";
import type { Parsed } from "./fields.js";
import * as read from "./fields.js";

export const EDITABLE_FIELDS = [
  "documentation",
  "triggerScenarios",
  "commonSituations",
  "solutions",
  "preventionTips",
  "exampleFix",
  "severity",
  "handlingStrategy",
  "tags",
  "owners",
] as const;

export type EditableField = (typeof EDITABLE_FIELDS)[number];

/** New values for some of a record's fields. */
export type Patch = Partial<Pick<ErrorRecord, Exclude<EditableField, "owners">> & { owners: string[] }>;

/** One field of one error, as its last editor left it. */
export interface Edit {
  errorId: string;
  field: EditableField;
  value: unknown;
  author: string;
  byAgent: boolean;
  editedAt: string;
}

const MAX_OWNERS = 100;
const ownerNames = read.list(read.name(), MAX_OWNERS);

export function fieldsOf(patch: Partial<Record<EditableField, unknown>>): EditableField[] {
  return EDITABLE_FIELDS.filter((field) => patch[field] !== undefined);
}

/** Reads each value as it would be read in a record, so null and blank text give what a record has without it. */
export function parsePatch(input: Partial<Record<EditableField, unknown>>): Parsed<Patch> {
  const parsed = parseRecord({ ...input, repo: "any/repo", errorMessage: "any" });
  if (!parsed.ok) return parsed;
  const { data, error } = ownerNames.safeParse(input.owners);
  if (error) return { ok: false, problem: { field: "owners", cause: error.issues[0]?.message ?? "" } };
  const values = { ...parsed.value, owners: [...new Set(data)] };
  return { ok: true, value: Object.fromEntries(fieldsOf(input).map((field) => [field, values[field]])) };
}

export function toPatch(edits: readonly Pick<Edit, "field" | "value">[]): Patch {
  return Object.fromEntries(edits.map(({ field, value }) => [field, value]));
}

/** The record as users see it, and the values of its own that are hidden. Laying those over it gives it back. */
export function applyPatch(
  record: ErrorRecord,
  { owners, ...fields }: Patch,
): { record: ErrorRecord; unedited: Partial<ErrorRecord> } {
  const changes = owners ? { ...fields, extra: { ...record.extra, owners } } : fields;
  const hidden = Object.entries(record).filter(([field]) => field in changes);
  return { record: { ...record, ...changes }, unedited: Object.fromEntries(hidden) };
}
