// Where a scan meets the one before it.
import { sql } from "drizzle-orm";
import { textArray } from "../../db/session.js";
import { scannedErrors, sites } from "../../db/tables/scans.js";
import { toPublishedRecord } from "../../record/error-record.js";
import { UserFault } from "../../record/faults.js";
import { foldRepoName } from "../../record/names.js";
import { ownersOf } from "../../record/owners.js";
import { contentHash } from "../../record/precedence.js";
import type { Scan, ScannedError } from "../../record/scan.js";
import { repoKeys } from "../hub-keys.js";
import { storeArticlesAliasing } from "../store-article.js";
import type { GraphWrite } from "../write-graph.js";
import { findRewordings, type Scanned } from "./match.js";
import { noteSitesChanged, readScanned, type StoredScanned, settleScan } from "./settle.js";

/** Fewer errors than this may go at once, unless they are the last. */
const MANY_ERRORS = 20;

type Hashed = ScannedError & { hash: string };

export type ScanCounts = Record<"added" | "updated" | "unchanged" | "removed", number>;

/**
 * Leaves out the commit and the date. An error whose code did not change keeps those of the scan that first
 * saw it so, and its permalinks still show the right lines.
 */
function withHash(error: ScannedError): Hashed {
  const { record } = error;
  const anyCommit = (url: string | null): string | null =>
    url?.replace(`/${record.analyzedSha}/`, "/") ?? null;
  const timeless = { ...record, analyzedSha: null, analyzedAt: null, githubUrl: anyCommit(record.githubUrl) };
  const places = error.sites.map((site) => ({ ...site, url: anyCommit(site.url) }));
  return { ...error, hash: contentHash(timeless, places) };
}

function toScanned({ record: { id, errorMessage, errorCode, errorClass }, sites }: ScannedError): Scanned {
  return { id, message: errorMessage, errorCode, errorClass, sites };
}

async function rewrite(
  write: GraphWrite,
  oldIds: string[],
  errors: Hashed[],
  repos: string[],
): Promise<void> {
  const { tx } = write;
  const keyOf = await repoKeys(tx, repos);
  for (const repo of repos) write.touchedRepos.add(keyOf(repo));
  const joined = await tx.rows<{ id: string }>(sql`
    select distinct id from sites join errors on id = error_id where scanned_id = any(${textArray(oldIds)}) and origin <> 'scan'`);
  for (const { id } of joined) noteSitesChanged(write, id);
  await tx.rows(sql`delete from scanned_errors where id = any(${textArray(oldIds)})`);
  // A foreign-key check that was planned while its table was tiny would go on scanning it as it grows.
  await tx.rows(sql`discard plans`);
  await tx.copy(
    scannedErrors,
    errors.map(({ record, hash }) => ({
      ...record,
      repoName: foldRepoName(record.repo),
      contentHash: hash,
      message: record.errorMessage,
      owners: ownersOf(record.extra),
      record: toPublishedRecord(record),
    })),
  );
  await tx.copy(
    sites,
    errors.flatMap(({ record: { id }, sites }) =>
      sites.map((site, position) => ({ ...site, scannedId: id, errorId: id, position })),
    ),
  );
}

/** The new errors, and the old ones with only their new sites: a message may be reworded into another. */
function arrivals(changed: Scanned[], before: Map<string, StoredScanned>): Scanned[] {
  const placeOf = (site: Scanned["sites"][number]): string =>
    `${site.filePath} ${site.function} ${site.condition}`;
  return changed
    .map((error) => {
      const known = new Set(before.get(error.id)?.sites.map(placeOf));
      return { ...error, sites: error.sites.filter((site) => !known.has(placeOf(site))) };
    })
    .filter(({ sites }) => sites.length > 0);
}

/** A wrong folder, or a checkout that failed, must not empty a repo. */
function refuseLoss({ repo, errors }: Scan, lost: number, had: number): void {
  if (lost === 0 || (errors.length > 0 && (lost < MANY_ERRORS || lost <= had / 2))) return;
  throw new UserFault(
    `it would remove ${lost} of the ${had} errors of the last scan of ${repo}. ` +
      "If that is right, add --prune. If this is another part of the repo, give it a --repo of its own",
  );
}

/** A scan from a file may name any id. */
async function refuseForeignIds({ tx }: GraphWrite, repoName: string, ids: string[]): Promise<void> {
  const [taken] = await tx.rows<{ id: string; repo: string }>(sql`
    select id, repo_name as repo from (select id, repo_name from errors union all select id, repo_name from scanned_errors) known
    where id = any(${textArray(ids)}) and repo_name <> ${repoName} limit 1`);
  if (taken) throw new UserFault(`the id ${taken.id} belongs to an error of ${taken.repo}`);
}

/** Replaces the repo's last scan. Unless `prune` is set, it refuses a scan that would remove most of it. */
export async function replaceScan(write: GraphWrite, scan: Scan, prune: boolean): Promise<ScanCounts> {
  const repoName = foldRepoName(scan.repo);
  const before = new Map((await readScanned(write.tx, repoName)).map((error) => [error.id, error]));
  const changed = scan.errors
    .map(withHash)
    .filter(({ record, hash }) => before.get(record.id)?.contentHash !== hash);
  const changedIds = changed.map(({ record }) => record.id);
  const foundIds = new Set(scan.errors.map(({ record }) => record.id));
  const gone = [...before.values()].filter(({ id }) => !foundIds.has(id));
  const counts = { added: 0, updated: 0, unchanged: scan.errors.length - changed.length, removed: 0 };
  if (changed.length + gone.length === 0) return counts;

  const rewordings = findRewordings(
    gone,
    arrivals(changed.map(toScanned), before),
    scan.errors.map(toScanned),
  );
  if (!prune) refuseLoss(scan, gone.length - rewordings.size, before.size);
  await refuseForeignIds(write, repoName, changedIds);
  const families = changed.map(({ record }) => record.backgroundTag);
  await storeArticlesAliasing(write, families, { isScan: true });

  const earlier = new Map(write.history.changes);
  await rewrite(write, [...changedIds, ...gone.map(({ id }) => id)], changed, [scan.repo]);
  await settleScan(write, repoName, rewordings);
  for (const [id, kind] of write.history.changes) {
    if (earlier.get(id) !== kind)
      counts[({ ADDED: "added", UPDATED: "updated", REMOVED: "removed" } as const)[kind]]++;
  }
  return counts;
}

/** Stores the errors of a backup's scans, unless this graph has them from a later one. */
export async function restoreScanned(write: GraphWrite, errors: ScannedError[]): Promise<void> {
  if (errors.length === 0) return;
  const rows = await write.tx.rows<{ id: string; hash: string; at: string | null }>(sql`
    select id, content_hash as hash, analyzed_at as at from scanned_errors
    where id = any(${textArray(errors.map(({ record }) => record.id))})`);
  const stored = new Map(rows.map((row) => [row.id, row]));
  const newer = errors.map(withHash).filter(({ record, hash }) => {
    const known = stored.get(record.id);
    return !known || (known.hash !== hash && (known.at ?? "") <= (record.analyzedAt ?? ""));
  });
  if (newer.length === 0) return;
  await rewrite(
    write,
    newer.map(({ record }) => record.id),
    newer,
    [...new Set(newer.map(({ record }) => record.repo))],
  );
}
