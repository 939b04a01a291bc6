// What a language model wrote about an error. It shows only in the fields that nobody else has filled.
import { type ErrorRecord, parseRecord } from "./error-record.js";
import type { Parsed } from "./fields.js";

const PROSE_FIELDS = [
  "documentation",
  "triggerScenarios",
  "commonSituations",
  "solutions",
  "exampleFix",
  "preventionTips",
  "handlingStrategy",
  "backgroundTag",
] as const;

export type ProseField = (typeof PROSE_FIELDS)[number];
export type Prose = Pick<ErrorRecord, ProseField>;

export interface Explanation {
  errorId: string;
  model: string;
  writtenAt: string;
  /** Of the source excerpt that the model saw, if there was one. */
  codeHash: string | null;
  prose: Prose;
}

/** A record has it as the field `aiAssisted`, so that an export still says whose text it holds. */
export interface AiAssisted {
  model: string;
  fields: ProseField[];
}

/** Reads each value as it would be read in a record. */
export function parseProse(input: unknown): Parsed<Prose> {
  const parsed = parseRecord({ ...(input as object), repo: "any/repo", errorMessage: "any" });
  if (!parsed.ok) return parsed;
  const prose = Object.fromEntries(PROSE_FIELDS.map((field) => [field, parsed.value[field]]));
  return { ok: true, value: prose as Prose };
}

function isEmpty(value: unknown): boolean {
  return value === null || (Array.isArray(value) && value.length === 0);
}

/** The record with the prose in its empty fields, but for those that were `edited`, and the values that it had. */
export function applyExplanation(
  record: ErrorRecord,
  { model, prose }: Explanation,
  edited: string[],
): { record: ErrorRecord; unedited: Partial<ErrorRecord> } {
  const fields = PROSE_FIELDS.filter(
    (field) => isEmpty(record[field]) && !isEmpty(prose[field]) && !edited.includes(field),
  );
  if (fields.length === 0) return { record, unedited: {} };
  const pick = (values: Prose): Partial<Prose> =>
    Object.fromEntries(fields.map((field) => [field, values[field]]));
  const aiAssisted: AiAssisted = { model, fields };
  return {
    record: { ...record, ...pick(prose), extra: { ...record.extra, aiAssisted } },
    unedited: { ...pick(record), extra: record.extra },
  };
}
