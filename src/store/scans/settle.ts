// Makes a repo's errors agree with its scans: each scanned message is an error of its own, or else its sites
// belong to the richer record that describes it. It runs after every write, so the order of the two is no matter.
import { sql } from "drizzle-orm";
import { readScanned, type StoredScanned, scannedRecords, slugAddress } from "../../catalog/sites.js";
import { intArray, type Session, textArray } from "../../db/session.js";
import { fileUnderSites } from "../../identify/match-index.js";
import type { Origin } from "../../record/error-record.js";
import { ownersOf } from "../../record/owners.js";
import { joinRecords, type Richer } from "../../record/same-error.js";
import { compareText } from "../../record/text.js";
import { compareVersions } from "../../record/versions.js";
import { deleteErrors, insertErrors } from "../error-rows.js";
import type { GraphWrite } from "../write-graph.js";
import { moveCuration, storeRedirects } from "./follow.js";

const ERRORS_AT_ONCE = 2_000;
/** Most packages are small, so many of their repos share each statement. */
const REPOS_AT_ONCE = 50;

interface StoredError extends Richer {
  key: number;
  repoName: string;
  slug: string;
  origin: Origin;
  contentHash: string;
}

/** For each scanned id, the error that shows each of its sites. */
type ShownAs = Map<string, string[]>;

/** The highest rank first, which is the record that a site prefers. */
function readErrors(tx: Session, repoNames: string[]): Promise<StoredError[]> {
  return tx.rows(sql`
    select key, id, repo_name as "repoName", slug, origin, message, error_code as "errorCode",
           error_class as "errorClass", file_path as "filePath", line_number as "lineNumber",
           (select content_hash from error_provenance where error_key = key) as "contentHash"
    from errors where repo_name = any(${textArray(repoNames)}) order by origin desc, id`);
}

/** The repo's own source first, then the newest release. */
function byPreference({ release: a }: StoredScanned, { release: b }: StoredScanned): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  return compareVersions(b.version, a.version) || compareText(a.purl, b.purl);
}

/** One row for each message: the preferred scan's, with the sites of all. */
function mergeReleases(rows: StoredScanned[]): StoredScanned[] {
  const merged = new Map<string, StoredScanned>();
  for (const row of rows.toSorted(byPreference)) {
    const first = merged.get(row.id);
    if (first) first.sites.push(...row.sites);
    else merged.set(row.id, { ...row, sites: [...row.sites] });
  }
  return [...merged.values()];
}

async function showScanned(write: GraphWrite, scanned: StoredScanned[]): Promise<void> {
  for (let start = 0; start < scanned.length; start += ERRORS_AT_ONCE) {
    const rows = await scannedRecords(write.tx, scanned.slice(start, start + ERRORS_AT_ONCE));
    await insertErrors(
      write,
      rows.flatMap((row) =>
        row ? { ...row, origin: "scan", datasetVersion: null, fromDataset: false } : [],
      ),
    );
  }
}

/** An error that gains or loses a site has changed, for those who follow the history. */
export async function noteSitesChanged({ tx, history }: GraphWrite, errorIds: string[]): Promise<void> {
  const unnoted = errorIds.filter((id) => !history.changes.has(id));
  if (unnoted.length === 0) return;
  const present = await tx.rows<{ id: string }>(
    sql`select id from errors where id = any(${textArray(unnoted)})`,
  );
  for (const { id } of present) history.changes.set(id, "UPDATED");
}

async function assignSites(write: GraphWrite, scan: StoredScanned[], shownAs: ShownAs): Promise<void> {
  const moved = scan.flatMap(({ id, sites }) =>
    sites
      .map((site, index) => ({ ...site, id, to: shownAs.get(id)?.[index] ?? id }))
      .filter(({ errorId, to }) => errorId !== to),
  );
  if (moved.length === 0) return;
  await write.tx.rows(sql`
    update sites set error_id = moved.error_id
    from unnest(
      ${textArray(moved.map(({ id }) => id))},
      ${intArray(moved.map(({ releaseKey }) => releaseKey))},
      ${intArray(moved.map(({ position }) => position))},
      ${textArray(moved.map(({ to }) => to))}
    ) as moved(scanned_id, release_key, position, error_id)
    where (sites.scanned_id, sites.release_key, sites.position) = (moved.scanned_id, moved.release_key, moved.position)`);
  await noteSitesChanged(
    write,
    moved.flatMap(({ errorId, to }) => [errorId, to]),
  );
}

/** A record that names no owners has those of its sites. */
async function assignOwners(
  tx: Session,
  scan: StoredScanned[],
  shownAs: ShownAs,
  repoNames: string[],
): Promise<void> {
  const richer = await tx.rows<{ key: number; id: string; owners: string[]; extra: string | null }>(sql`
    select key, id, owners, (select extra from error_details where error_key = key and extra like '%"owners"%')
    from errors where repo_name = any(${textArray(repoNames)}) and origin <> 'scan'`);
  const ofSites = new Map<string, string[]>();
  for (const { id, owners } of scan) {
    for (const errorId of new Set(shownAs.get(id)))
      ofSites.set(errorId, [...new Set([...(ofSites.get(errorId) ?? []), ...owners])]);
  }
  const changes = richer
    .filter(({ extra }) => ownersOf(JSON.parse(extra ?? "{}")).length === 0)
    .map(({ id, key, owners }) => ({
      key,
      before: owners.join("\n"),
      after: ofSites.get(id)?.join("\n") ?? "",
    }))
    .filter(({ before, after }) => before !== after);
  if (changes.length === 0) return;
  await tx.rows(sql`
    update errors set owners = string_to_array(changed.owners, chr(10))
    from unnest(${intArray(changes.map(({ key }) => key))}, ${textArray(changes.map(({ after }) => after))}) as changed(key, owners)
    where errors.key = changed.key`);
}

/** An error's key changes whenever it is replaced. */
async function listErrorsOfReleases(tx: Session, repoNames: string[]): Promise<void> {
  await tx.rows(sql`
    with fresh as materialized (
      select key as release_key, array(
        select distinct (select key from errors where id = error_id) from sites where release_key = releases.key order by 1
      ) as keys
      from releases where scanned and repo_name = any(${textArray(repoNames)})
    )
    update releases set error_keys = keys from fresh where key = release_key and error_keys <> keys`);
}

/** An error is gone if it was reworded, if it joined a record, or if the record that it had joined was removed. */
async function followGone(
  write: GraphWrite,
  scan: StoredScanned[],
  shownAs: ShownAs,
  outdated: StoredError[],
  present: Set<string>,
): Promise<void> {
  const successors = new Map<string, string>();
  const follow = (id: string, next: string | undefined): void => {
    if (next !== undefined && !present.has(id)) successors.set(id, next);
  };
  for (const { id, sites } of scan) {
    for (const [index, { errorId }] of sites.entries())
      if (errorId !== id) follow(errorId, shownAs.get(id)?.[index]);
  }
  for (const { id } of outdated) follow(id, shownAs.get(write.scans.rewordings.get(id) ?? id)?.[0]);
  await moveCuration(write, successors);

  const formerSlugs = outdated
    .map(({ id, repoName, slug }) => ({
      address: slugAddress(repoName, slug),
      errorId: successors.get(id) ?? id,
    }))
    .filter(({ errorId }) => present.has(errorId));
  const formerIds = [...successors].map(([address, errorId]) => ({ address, errorId }));
  await storeRedirects(write, [...formerSlugs, ...formerIds], true);
}

async function settleRepos(write: GraphWrite, repoNames: string[]): Promise<void> {
  const { tx } = write;
  const scan = mergeReleases(await readScanned(tx, sql`repo_name = any(${textArray(repoNames)})`));
  const stored = await readErrors(tx, repoNames);
  const richer = stored.filter(({ origin }) => origin !== "scan");
  const richerIds = new Set(richer.map(({ id }) => id));
  const shownAs: ShownAs = new Map(
    repoNames.flatMap((name) => {
      const isIn = ({ repoName }: { repoName: string }): boolean => repoName === name;
      return [...joinRecords(scan.filter(isIn), richer.filter(isIn))];
    }),
  );

  const alone = scan.filter(({ id }) => shownAs.get(id)?.[0] === id && !richerIds.has(id));
  const wantedHashes = new Map(alone.map(({ id, contentHash }) => [id, contentHash]));
  const storedHashes = new Map(stored.map(({ id, contentHash }) => [id, contentHash]));
  const outdated = stored.filter(
    ({ id, origin, contentHash }) => origin === "scan" && wantedHashes.get(id) !== contentHash,
  );
  const fresh = alone.filter(({ id, contentHash }) => storedHashes.get(id) !== contentHash);
  await deleteErrors(write, outdated);
  await showScanned(write, fresh);
  await assignSites(write, scan, shownAs);
  const present = new Set([...richerIds, ...wantedHashes.keys()]);
  // An error that inherits an edit is stored anew, so this comes before all that needs its key.
  await followGone(write, scan, shownAs, outdated, present);
  await assignOwners(tx, scan, shownAs, repoNames);
  await listErrorsOfReleases(tx, repoNames);

  // A new error's record is its first site, under which it is filed already.
  const filed = new Set(fresh.filter(({ sites }) => sites.length === 1).map(({ id }) => id));
  await fileUnderSites(
    tx,
    [...present].filter((id) => write.history.changes.has(id) && !filed.has(id)),
  );
}

/** Settles each touched repo that has a scan, or had one. */
export async function settleScans(write: GraphWrite): Promise<void> {
  const scanned = await write.tx.rows<{ name: string }>(sql`
    select folded_name as name from repos
    where key = any(${intArray(write.touchedRepos)}) and exists (select from scanned_errors where repo_name = folded_name)`);
  const names = [...new Set([...scanned.map(({ name }) => name), ...write.scans.shrunkRepos])].sort();
  for (let start = 0; start < names.length; start += REPOS_AT_ONCE)
    await settleRepos(write, names.slice(start, start + REPOS_AT_ONCE));
}
