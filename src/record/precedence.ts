import { createHash } from "node:crypto";
import { type ErrorRecord, ORIGINS, type Origin } from "./error-record.js";
import { foldRepoName } from "./names.js";
import { compareText } from "./text.js";

/** What decides between two versions of a record, an article or a repo entry. */
export interface Standing {
  origin: Origin;
  changedAt: string | null;
  datasetVersion?: string | null;
}

function compareRanks(a: Standing, b: Standing): number {
  return ORIGINS.indexOf(a.origin) - ORIGINS.indexOf(b.origin);
}

/** A missing date says nothing: a record written by hand must be able to replace a dated one. */
function compareIfKnown(a: string | null, b: string | null): number {
  return a === null || b === null ? 0 : compareText(a, b);
}

/** The higher rank wins, then the newer. With a tie, the incoming one does. */
export function supersedes(incoming: Standing, stored: Standing): boolean {
  const order =
    compareRanks(incoming, stored) ||
    // The version first, since a publisher's rescan can move a record's dates backwards.
    compareIfKnown(incoming.datasetVersion ?? null, stored.datasetVersion ?? null) ||
    compareIfKnown(incoming.changedAt, stored.changedAt);
  return order >= 0;
}

export interface SlugClaim extends Standing {
  id: string;
}

/** Best claim first. A total order, so that the outcome does not depend on the order of imports. */
export function compareSlugClaims(a: SlugClaim, b: SlugClaim): number {
  return (
    compareRanks(b, a) ||
    compareText(b.changedAt ?? "", a.changedAt ?? "") ||
    compareText(b.datasetVersion ?? "", a.datasetVersion ?? "") ||
    compareText(a.id, b.id)
  );
}

/** Stored hashes depend on this list and on its order, so it never changes, not even for a new field. */
const FIRST_FIELDS = new Set(
  `id repo slug errorCode errorMessage messagePattern errorType errorClass httpStatus severity filePath
  lineNumber sourceCode sourceCodeStart sourceCodeEnd githubUrl documentation triggerScenarios
  commonSituations solutions exampleFix handlingStrategy validationCode typeGuard tryCatchPattern
  preventionTips tags backgroundTag analyzedSha analyzedAt contentChangedAt`.split(/\s+/),
);

/**
 * Equal for two records that say the same. `context` is whatever else was read with the record.
 *
 * A field that was added later counts as the unknown field that it was before: among `extra` if it has a
 * value, and not at all if it is null or an empty list. So adding a field changes no record's hash.
 */
export function contentHash({ extra, ...record }: ErrorRecord, context: unknown = null): string {
  const fields: Record<string, unknown> = { ...record, repo: foldRepoName(record.repo) };
  const later = Object.entries(fields).filter(
    ([name, value]) =>
      !FIRST_FIELDS.has(name) && value !== null && !(Array.isArray(value) && value.length === 0),
  );
  const hashed: Record<string, unknown> = {};
  for (const name of FIRST_FIELDS) hashed[name] = fields[name];
  hashed.extra = Object.fromEntries(
    [...Object.entries(extra), ...later].sort(([a], [b]) => compareText(a, b)),
  );
  return createHash("sha256")
    .update(JSON.stringify([hashed, context]))
    .digest("base64url")
    .slice(0, 22);
}
