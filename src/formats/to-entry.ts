import { parseArticle } from "../record/article.js";
import type { Entry, Position } from "../record/entry.js";
import { parseRecord, RECORD_FIELDS } from "../record/error-record.js";
import { type FieldProblem, InvalidValue, isObject, name } from "../record/fields.js";
import { parseRepoEntry } from "../record/repo-entry.js";
import { MAX_NESTING, MAX_RECORD_CHARACTERS } from "./limits.js";

type Fields = Record<string, unknown>;

const SHARED_FIELDS = ["repo", "slug", "analyzedSha", "analyzedAt", "schemaVersion"];
const RECORD_ONLY_FIELDS = RECORD_FIELDS.filter((field) => !SHARED_FIELDS.includes(field));
const REPO_ONLY_FIELDS = ["description", "language", "stars", "sourceFiles", "defaultBranch", "errorCount"];
const ARTICLE_ONLY_FIELDS = ["clusterKey", "title", "summary", "background", "commonCauses", "fixes"];

const readDatasetVersion = name();

export function rejection(position: Position, cause: string, field: string | null = null): Entry {
  return { kind: "rejected", position, problem: { field, cause } };
}

/**
 * Counts text by its length and any other value as 1. Stops at a limit, so a cycle cannot trap it, and at a
 * value that its format could not read.
 */
export function findExcess(fields: Fields): FieldProblem | null {
  let size = 0;
  function measure(value: unknown, depth: number): string | null {
    size += typeof value === "string" ? value.length : 1;
    if (size > MAX_RECORD_CHARACTERS) {
      return `takes the record past ${MAX_RECORD_CHARACTERS} characters, which is the limit`;
    }
    if (typeof value !== "object" || value === null) return null;
    if (value instanceof InvalidValue) return value.cause;
    if (depth > MAX_NESTING) return `is nested more than ${MAX_NESTING} levels deep, which is the limit`;
    if (!Array.isArray(value)) size += Object.keys(value).join("").length;
    for (const item of Array.isArray(value) ? value : Object.values(value)) {
      const cause = measure(item, depth + 1);
      if (cause) return cause;
    }
    return null;
  }
  for (const field of Object.keys(fields)) {
    size += field.length;
    const cause = measure(fields[field], 1);
    if (cause) return { field, cause };
  }
  return null;
}

/** When in doubt it is a record, so that a forgotten `errorMessage` is reported and not swallowed. */
function kindOf(fields: Fields): "record" | "repo" | "article" {
  const hasAny = (names: string[]): boolean => names.some((field) => field in fields);
  if ("errorMessage" in fields) return "record";
  if (!("repo" in fields)) return hasAny(ARTICLE_ONLY_FIELDS) ? "article" : "record";
  return hasAny(REPO_ONLY_FIELDS) && !hasAny(RECORD_ONLY_FIELDS) ? "repo" : "record";
}

function isApiResponse(value: unknown): value is Fields {
  return isObject(value) && "record" in value && !("errorMessage" in value) && !("repo" in value);
}

function toRecordEntry(value: unknown, position: Position, version: unknown): Entry {
  const datasetVersion = readDatasetVersion(version ?? "");
  if (datasetVersion instanceof InvalidValue)
    return rejection(position, datasetVersion.cause, "datasetVersion");
  const parsed = parseRecord(value);
  if (!parsed.ok) return { kind: "rejected", position, problem: parsed.problem };
  return { kind: "record", position, record: parsed.value, datasetVersion: datasetVersion || null };
}

/** Reads a parsed value as an API response, a record, a repo entry or an article. Never throws. */
export function toEntry(value: unknown, position: Position): Entry {
  const content = isApiResponse(value) ? value.record : value;
  const excess = isObject(content) && findExcess(content);
  if (excess) return { kind: "rejected", position, problem: excess };
  if (isApiResponse(value)) return toRecordEntry(content, position, value.datasetVersion);

  const kind = isObject(value) ? kindOf(value) : "record";
  if (kind === "record") return toRecordEntry(value, position, null);
  if (kind === "repo") {
    const parsed = parseRepoEntry(value);
    if (parsed.ok) return { kind, position, repo: parsed.value };
    return { kind: "rejected", position, problem: parsed.problem };
  }
  const parsed = parseArticle(value);
  if (parsed.ok) return { kind, position, article: parsed.value };
  return { kind: "rejected", position, problem: parsed.problem };
}
