// Where a scan meets the one before it: of a repo's own source, or of a release.
import { type SQL, sql } from "drizzle-orm";
import { readScanned, type StoredScanned } from "../../catalog/sites.js";
import { intArray, textArray } from "../../db/session.js";
import { scannedErrors, sites } from "../../db/tables/scans.js";
import { toPublishedRecord } from "../../record/error-record.js";
import { UserFault } from "../../record/faults.js";
import { foldRepoName } from "../../record/names.js";
import { ownersOf } from "../../record/owners.js";
import type { ReleaseScan } from "../../record/packages.js";
import { contentHash } from "../../record/precedence.js";
import { findRewordings, type Scanned } from "../../record/same-error.js";
import { OWN_SOURCE, type ReleasedError, type Scan, type ScannedError } from "../../record/scan.js";
import { repoKeys } from "../hub-keys.js";
import { storeReleases } from "../services.js";
import { storeArticlesAliasing } from "../store-article.js";
import type { GraphWrite } from "../write-graph.js";
import { mergeFolder } from "./folders.js";
import { noteSitesChanged } from "./settle.js";

/** Fewer errors than this may go at once, unless they are the last. */
const MANY_ERRORS = 20;

/** The primary key of a scanned error. */
interface RowKey {
  id: string;
  releaseKey: number;
}

type Row = ScannedError & RowKey & { hash: string };

/**
 * The hash leaves out the commit and the date. An error whose code did not change keeps those of the scan that
 * first saw it so, and its permalinks still show the right lines.
 */
function toRow({ record, sites }: ScannedError, releaseKey: number): Row {
  const anyCommit = (url: string | null): string | null => url?.replace(/\/blob\/[0-9a-f]+\//, "/") ?? null;
  const timeless = { ...record, analyzedSha: null, analyzedAt: null, githubUrl: anyCommit(record.githubUrl) };
  const places = sites.map((site) => ({ ...site, url: anyCommit(site.url) }));
  return { id: record.id, releaseKey, record, sites, hash: contentHash(timeless, places) };
}

function nameOf({ id, releaseKey }: RowKey): string {
  return `${id} ${releaseKey}`;
}

function isAmong(rows: RowKey[]): SQL {
  return sql`(id, release_key) in (select * from unnest(
    ${textArray(rows.map(({ id }) => id))}, ${intArray(rows.map(({ releaseKey }) => releaseKey))}))`;
}

/** Deletes the rows of `scanned_errors` that meet the condition. Their errors follow when the write is settled. */
export async function deleteScanned(write: GraphWrite, condition: SQL): Promise<void> {
  const deleted = await write.tx.rows<{ repoKey: number; repoName: string; errorIds: string[] }>(sql`
    with gone as (delete from scanned_errors where ${condition} returning id, release_key, repo_name)
    select repos.key as "repoKey", repo_name as "repoName", array_agg(distinct error_id) as "errorIds"
    from gone join sites on scanned_id = id and sites.release_key = gone.release_key
    join repos on folded_name = repo_name group by 1, 2`);
  for (const { repoKey, repoName } of deleted) {
    write.touchedRepos.add(repoKey);
    write.scans.shrunkRepos.add(repoName);
  }
  await noteSitesChanged(
    write,
    deleted.flatMap(({ errorIds }) => errorIds),
  );
}

/** A scan from a file may name any id. */
async function refuseForeignIds({ tx }: GraphWrite, rows: Row[]): Promise<void> {
  const [taken] = await tx.rows<{ id: string; repo: string }>(sql`
    select given.id, known.repo_name as repo
    from unnest(${textArray(rows.map(({ id }) => id))}, ${textArray(rows.map(({ record }) => foldRepoName(record.repo)))})
      as given(id, repo_name),
    lateral (select repo_name from errors where id = given.id
             union all select repo_name from scanned_errors where id = given.id) known
    where known.repo_name <> given.repo_name limit 1`);
  if (taken) throw new UserFault(`the id ${taken.id} belongs to an error of ${taken.repo}`);
}

async function insertScanned(write: GraphWrite, rows: Row[]): Promise<void> {
  if (rows.length === 0) return;
  const { tx } = write;
  const repos = [...new Set(rows.map(({ record }) => record.repo))];
  const keyOf = await repoKeys(tx, repos);
  for (const repo of repos) write.touchedRepos.add(keyOf(repo));
  await noteSitesChanged(
    write,
    rows.map(({ id }) => id),
  );
  // A foreign-key check that was planned while its table was tiny would go on scanning it as it grows.
  await tx.rows(sql`discard plans`);
  await tx.copy(
    scannedErrors,
    rows.map(({ record, releaseKey, hash }) => ({
      ...record,
      releaseKey,
      repoName: foldRepoName(record.repo),
      contentHash: hash,
      message: record.errorMessage,
      owners: ownersOf(record.extra),
      record: toPublishedRecord(record),
    })),
  );
  await tx.copy(
    sites,
    rows.flatMap(({ id, releaseKey, sites }) =>
      sites.map((site, position) => ({ ...site, scannedId: id, releaseKey, errorId: id, position })),
    ),
  );
  await refuseForeignIds(write, rows);
}

/** What a new scan changes. `gone` are the stored rows that it lacks. */
function compare<Stored extends RowKey & { contentHash: string }>(
  stored: Stored[],
  rows: Row[],
): { changed: Row[]; gone: Stored[] } {
  const hashes = new Map(stored.map((row) => [nameOf(row), row.contentHash]));
  const found = new Set(rows.map(nameOf));
  return {
    changed: rows.filter((row) => hashes.get(nameOf(row)) !== row.hash),
    gone: stored.filter((row) => !found.has(nameOf(row))),
  };
}

async function rewrite(write: GraphWrite, changed: Row[], gone: RowKey[]): Promise<void> {
  if (changed.length + gone.length === 0) return;
  const families = changed.map(({ record }) => record.backgroundTag);
  await storeArticlesAliasing(write, families, { isScan: true });
  await deleteScanned(write, isAmong([...changed, ...gone]));
  await insertScanned(write, changed);
}

function toScanned({ record: { id, errorMessage, errorCode, errorClass }, sites }: ScannedError): Scanned {
  return { id, message: errorMessage, errorCode, errorClass, sites };
}

/** The new errors, and the old ones with only their new sites: a message may be reworded into another. */
function arrivals(changed: Scanned[], stored: StoredScanned[]): Scanned[] {
  const before = new Map(stored.map((error) => [error.id, error]));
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
function refuseLoss({ repo, folder, errors }: Scan, lost: number, had: number): void {
  if (lost === 0 || (errors.length > 0 && (lost < MANY_ERRORS || lost <= had / 2))) return;
  throw new UserFault(
    `it would remove ${lost} of the ${had} errors of the last scan of ${folder ? `${folder} in ` : ""}${repo}. ` +
      "If that is right, add --prune. If this is another project, give it a --repo of its own",
  );
}

/**
 * Replaces the last scan of the repo's own source, or of a folder of it, and counts the errors that stay as they were.
 * Unless `prune` is set, it refuses a scan that would remove most of them.
 */
export async function replaceScan(write: GraphWrite, scan: Scan, prune: boolean): Promise<number> {
  const stored = await readScanned(
    write.tx,
    sql`repo_name = ${foldRepoName(scan.repo)} and release_key = ${OWN_SOURCE}`,
  );
  const { before, after } = await mergeFolder(write.tx, scan, stored);
  const { changed, gone } = compare(
    before,
    after.map((error) => toRow(error, OWN_SOURCE)),
  );
  const rewordings = findRewordings(
    gone,
    arrivals(changed.map(toScanned), before),
    scan.errors.map(toScanned),
  );
  // Not `gone`: an error that another folder keeps alive is lost to this one all the same.
  const found = new Set(scan.errors.map(({ record }) => record.id));
  const lost = before.filter(({ id }) => !found.has(id) && !rewordings.has(id));
  if (!prune) refuseLoss(scan, lost.length, before.length);
  for (const [from, to] of rewordings) write.scans.rewordings.set(from, to);
  await rewrite(write, changed, gone);
  return after.length - changed.length;
}

/** Replaces the scans of any number of releases in a few statements, and counts the errors that stay as they were. */
export async function replaceReleaseScans(write: GraphWrite, given: ReleaseScan[]): Promise<number> {
  if (given.length === 0) return 0;
  const scans = [...new Map(given.map((scan) => [scan.purl, scan])).values()];
  const keyOf = await storeReleases(
    write,
    scans.map(({ purl, repo }) => ({ purl, repo, scanned: true })),
  );
  const stored = await write.tx.rows<RowKey & { contentHash: string }>(sql`
    select id, release_key as "releaseKey", content_hash as "contentHash" from scanned_errors
    where release_key = any(${intArray(scans.map(({ purl }) => keyOf(purl)))})`);
  const rows = scans.flatMap(({ purl, errors }) => errors.map((error) => toRow(error, keyOf(purl))));
  const { changed, gone } = compare(stored, rows);
  await rewrite(write, changed, gone);
  return rows.length - changed.length;
}

/** Stores the errors of a backup's scans, unless this graph has them from a later one. */
export async function restoreScanned(write: GraphWrite, errors: ReleasedError[]): Promise<void> {
  if (errors.length === 0) return;
  const found = await write.tx.rows<{ purl: string; key: number; repoName: string }>(sql`
    select purl, key, repo_name as "repoName" from releases
    where scanned and purl = any(${textArray(errors.map(({ release }) => release))})`);
  const releases = new Map(found.map((release) => [release.purl, release]));
  const rows = errors.flatMap(({ release: purl, error }) => {
    if (purl === null) return toRow(error, OWN_SOURCE);
    const release = releases.get(purl);
    // This graph's own scan of the release may have gone to another repo.
    return release?.repoName === foldRepoName(error.record.repo) ? toRow(error, release.key) : [];
  });
  const stored = await write.tx.rows<RowKey & { hash: string; at: string | null }>(sql`
    select id, release_key as "releaseKey", content_hash as hash, analyzed_at as at from scanned_errors
    where ${isAmong(rows)}`);
  const byName = new Map(stored.map((row) => [nameOf(row), row]));
  const newer = rows.filter((row) => {
    const known = byName.get(nameOf(row));
    return !known || (known.hash !== row.hash && (known.at ?? "") <= (row.record.analyzedAt ?? ""));
  });
  if (newer.length === 0) return;
  await deleteScanned(write, isAmong(newer));
  await insertScanned(write, newer);
}
