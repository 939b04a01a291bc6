// What an error record is. Its type, its checks and its CSV columns all follow from `recordFields`.
import { z } from "zod";
import * as read from "./fields.js";
import { list, optional, type Parsed, parseFields, type Reader, required } from "./fields.js";
import { deriveId, deriveSlug } from "./names.js";
import { parseTemplate } from "./template.js";

const SCHEMA_VERSION = 2;

/** Most severe first. */
export const SEVERITIES = ["critical", "error", "warning", "info"] as const;
export const ERROR_TYPES = ["exception", "error_code", "console", "http", "validation", "panic"] as const;
export const HANDLING_STRATEGIES = ["try-catch", "type-guard", "validation", "retry", "fallback"] as const;
/** Lowest rank first. */
export const ORIGINS = ["scan", "starter", "page", "record"] as const;

export type Severity = (typeof SEVERITIES)[number];
export type ErrorType = (typeof ERROR_TYPES)[number];
export type HandlingStrategy = (typeof HANDLING_STRATEGIES)[number];
export type Origin = (typeof ORIGINS)[number];

const MAX_MESSAGE_LENGTH = 20_000;
const MAX_PROSE_LENGTH = 200_000;
const MAX_PATH_LENGTH = 2_000;
const MAX_CODE_LENGTH = 500;
const MAX_LIST_ITEMS = 100;

/** What a field holds, for a format such as CSV, in which every value is text. */
export type FieldKind = "text" | "texts" | "names";

const kinds = z.registry<{ kind: FieldKind }>();

const prose = optional(read.text(MAX_PROSE_LENGTH));
const date = optional(read.instant);
const texts = list(read.text(MAX_PROSE_LENGTH), MAX_LIST_ITEMS).register(kinds, { kind: "texts" });

function names(readName: Reader<string>): z.ZodType<string[]> {
  return list(readName, MAX_LIST_ITEMS, ",").register(kinds, { kind: "names" });
}

const recordFields = z.object({
  // First, so that a newer format is refused as such, and not for a field that it changed.
  schemaVersion: optional(read.schemaVersion(SCHEMA_VERSION)),
  id: optional(read.matching(/^[0-9a-f]{16}$/i, "16 hex digits")),
  repo: required(read.repoName),
  slug: optional(read.matching(/^(?!\.\.?$)[^/\p{Cc}]+$/u, "one segment of a URL's path")),
  errorCode: optional(read.name(MAX_CODE_LENGTH)),
  errorMessage: required(read.text(MAX_MESSAGE_LENGTH)),
  messagePattern: prose,
  errorType: optional(read.oneOf(ERROR_TYPES)),
  errorClass: optional(read.name(MAX_CODE_LENGTH)),
  httpStatus: optional(read.integer(100, 599)),
  severity: optional(read.oneOf(SEVERITIES)),
  filePath: optional(read.name(MAX_PATH_LENGTH)),
  lineNumber: optional(read.integer(0)),
  sourceCode: prose,
  sourceCodeStart: optional(read.integer(0)),
  sourceCodeEnd: optional(read.integer(0)),
  githubUrl: optional(read.name(2 * MAX_PATH_LENGTH)),
  documentation: prose,
  triggerScenarios: prose,
  commonSituations: prose,
  solutions: texts,
  exampleFix: prose,
  handlingStrategy: optional(read.oneOf(HANDLING_STRATEGIES)),
  validationCode: prose,
  typeGuard: prose,
  tryCatchPattern: prose,
  preventionTips: texts,
  tags: names(read.tagName),
  /** The slug of the family that the record names. */
  backgroundTag: optional(read.tagName),
  analyzedSha: optional(read.name()),
  analyzedAt: date,
  contentChangedAt: date,
});

/** Fields that this version does not know. They are kept, and exported again. */
export type ExtraFields = Record<string, unknown>;

/** One place in a library's code that raises an error. Dates are ISO 8601 in UTC. */
export interface ErrorRecord extends Omit<z.output<typeof recordFields>, "schemaVersion"> {
  // An author may leave these four out, and `parseRecord` fills them in.
  id: string;
  slug: string;
  messagePattern: string;
  severity: Severity;
  extra: ExtraFields;
}

/** A record, and where it came from. */
export interface SourcedRecord {
  record: ErrorRecord;
  origin: Origin;
  datasetVersion: string | null;
  fromDataset: boolean;
  contentHash: string;
  /** When it came into the graph, if it has been stored before. */
  addedAt?: string | null;
}

export type RecordField = keyof typeof recordFields.shape;

/** The fields of a published record. */
export const RECORD_FIELDS: readonly RecordField[] = recordFields.keyof().options;

export function kindOfField(field: RecordField): FieldKind {
  return kinds.get(recordFields.shape[field])?.kind ?? "text";
}

export function fitsField(field: RecordField, value: unknown): boolean {
  return recordFields.shape[field].safeParse(value).success;
}

function derivePattern(message: string): string {
  return parseTemplate(message)
    .map(({ kind, text }) => (kind === "literal" ? text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&") : "(.+?)"))
    .join("");
}

/** Checks and normalises a record, and fills in what its author may leave out. */
export function parseRecord(input: unknown): Parsed<ErrorRecord> {
  const parsed = parseFields(recordFields, input);
  if (!parsed.ok) return parsed;
  const { schemaVersion: _, ...fields } = parsed.value;
  return {
    ok: true,
    value: {
      ...fields,
      id: fields.id?.toLowerCase() ?? deriveId(fields),
      slug: fields.slug ?? deriveSlug(fields),
      messagePattern: fields.messagePattern ?? derivePattern(fields.errorMessage),
      severity: fields.severity ?? "error",
      tags: [...new Set(fields.tags)],
    },
  };
}

/** The record in the shape that ErrLookup publishes, which `parseRecord` reads back. */
export function toPublishedRecord({ extra, ...fields }: ErrorRecord): Record<string, unknown> {
  return { ...fields, schemaVersion: SCHEMA_VERSION, ...extra };
}

export function changedAtOf(record: Pick<ErrorRecord, "contentChangedAt" | "analyzedAt">): string | null {
  return record.contentChangedAt ?? record.analyzedAt;
}
