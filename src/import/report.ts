import type { Position } from "../record/entry.js";
import { DatabaseFault, UserFault } from "../record/faults.js";
import type { FieldProblem } from "../record/fields.js";

/** A report lists this many of each kind of remark, so that it stays small whatever the input. */
const MAX_REMARKS = 1_000;

export interface Rejection extends FieldProblem {
  source: string;
  position: Position;
}

export interface SourceRemark {
  source: string;
  cause: string;
}

export interface ImportReport {
  added: number;
  updated: number;
  unchanged: number;
  removed: number;
  rejected: number;
  /** Repo entries that were new or changed. */
  repos: number;
  /** Articles that were new or changed. */
  articles: number;
  rejections: Rejection[];
  /** Inputs that could not be read to their end. Nothing of them was stored. */
  failures: SourceRemark[];
  /** What a user should know, although nothing failed. */
  notices: SourceRemark[];
  /** Fields that errgraph does not know, and kept. */
  unknownFields: string[];
}

export function emptyReport(): ImportReport {
  const counts = { added: 0, updated: 0, unchanged: 0, removed: 0, rejected: 0, repos: 0, articles: 0 };
  return { ...counts, rejections: [], failures: [], notices: [], unknownFields: [] };
}

function joined<Item>(a: Item[], b: Item[] = []): Item[] {
  return a.length >= MAX_REMARKS ? a : [...new Set([...a, ...b])].slice(0, MAX_REMARKS);
}

export function addReports(a: ImportReport, b: Partial<ImportReport>): ImportReport {
  return {
    added: a.added + (b.added ?? 0),
    updated: a.updated + (b.updated ?? 0),
    unchanged: a.unchanged + (b.unchanged ?? 0),
    removed: a.removed + (b.removed ?? 0),
    rejected: a.rejected + (b.rejected ?? 0),
    repos: a.repos + (b.repos ?? 0),
    articles: a.articles + (b.articles ?? 0),
    rejections: joined(a.rejections, b.rejections),
    failures: joined(a.failures, b.failures),
    notices: joined(a.notices, b.notices),
    unknownFields: joined(a.unknownFields, b.unknownFields),
  };
}

/** An input's own fault goes into the report, and the import goes on. Any other error ends it. */
export function reportFailure(source: string, error: unknown): Partial<ImportReport> {
  if (!(error instanceof UserFault) || error instanceof DatabaseFault) throw error;
  return { failures: [{ source, cause: error.message }] };
}
