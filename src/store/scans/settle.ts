// Makes a repo's errors agree with its scan: each scanned message is an error of its own, or else its sites
// belong to the richer record that describes it. It runs after every write, so the order of the two is no matter.
import { sql } from "drizzle-orm";
import { scannedErrorsById, slugAddress } from "../../catalog/sites.js";
import { intArray, type Session, textArray } from "../../db/session.js";
import { fileUnderSites } from "../../identify/match-index.js";
import type { Origin } from "../../record/error-record.js";
import { ownersOf } from "../../record/owners.js";
import { deleteErrors, insertErrors } from "../error-rows.js";
import type { GraphWrite } from "../write-graph.js";
import { moveCuration, storeRedirects } from "./follow.js";
import { joinRecords, type Richer, type Scanned } from "./match.js";

const BATCH_SIZE = 2_000;

export interface StoredScanned extends Scanned {
  contentHash: string;
  owners: string[];
  sites: (Scanned["sites"][number] & { errorId: string })[];
}

interface StoredError extends Richer {
  key: number;
  slug: string;
  origin: Origin;
  contentHash: string;
  owners: string[];
  /** JSON, if it may name owners. */
  extra: string | null;
}

export function readScanned(tx: Session, repoName: string): Promise<StoredScanned[]> {
  return tx.rows(sql`
    select id, message, error_code as "errorCode", error_class as "errorClass", content_hash as "contentHash", owners,
      (select json_agg(json_build_object('errorId', error_id, 'filePath', file_path, 'lineNumber', line_number,
                                         'function', function, 'condition', condition) order by position)
       from sites where scanned_id = id) as sites
    from scanned_errors where repo_name = ${repoName} order by id`);
}

/** The highest rank first, which is the record that a site prefers. */
function readErrors(tx: Session, repoName: string): Promise<StoredError[]> {
  return tx.rows(sql`
    select key, id, slug, origin, message, error_code as "errorCode", error_class as "errorClass",
           file_path as "filePath", line_number as "lineNumber", owners,
           (select content_hash from error_provenance where error_key = key) as "contentHash",
           (select extra from error_details where error_key = key and origin <> 'scan' and extra like '%"owners"%') as extra
    from errors where repo_name = ${repoName} order by origin desc, id`);
}

async function showScanned(write: GraphWrite, scanned: StoredScanned[]): Promise<void> {
  for (let start = 0; start < scanned.length; start += BATCH_SIZE) {
    const ids = scanned.slice(start, start + BATCH_SIZE).map(({ id }) => id);
    const rows = await scannedErrorsById(write.tx, ids);
    await insertErrors(
      write,
      rows.map(({ record, contentHash }) => ({
        record,
        contentHash,
        origin: "scan",
        datasetVersion: null,
        fromDataset: false,
      })),
    );
  }
}

/** A record that gains or loses a site has changed, for those who follow the history. */
export function noteSitesChanged({ history }: GraphWrite, errorId: string): void {
  if (!history.changes.has(errorId)) history.changes.set(errorId, "UPDATED");
}

async function assignSites(
  write: GraphWrite,
  scan: StoredScanned[],
  shownAs: Map<string, string[]>,
  richerIds: Set<string>,
): Promise<void> {
  const moved = scan.flatMap(({ id, sites }) =>
    sites
      .map(({ errorId: from }, position) => ({ id, position, from, to: shownAs.get(id)?.[position] ?? id }))
      .filter(({ from, to }) => from !== to),
  );
  if (moved.length === 0) return;
  await write.tx.rows(sql`
    update sites set error_id = moved.error_id
    from unnest(
      ${textArray(moved.map(({ id }) => id))},
      ${intArray(moved.map(({ position }) => position))},
      ${textArray(moved.map(({ to }) => to))}
    ) as moved(scanned_id, position, error_id)
    where sites.scanned_id = moved.scanned_id and sites.position = moved.position`);
  for (const id of moved.flatMap(({ from, to }) => [from, to]))
    if (richerIds.has(id)) noteSitesChanged(write, id);
}

/** A record that names no owners has those of its sites. */
async function assignOwners(
  tx: Session,
  scan: StoredScanned[],
  shownAs: Map<string, string[]>,
  richer: StoredError[],
): Promise<void> {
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

/** `rewordings` gives, for a scanned error that is gone, the one that took its place. */
export async function settleScan(
  write: GraphWrite,
  repoName: string,
  rewordings: Map<string, string> = new Map(),
): Promise<void> {
  const { tx } = write;
  const scan = await readScanned(tx, repoName);
  const stored = await readErrors(tx, repoName);
  const richer = stored.filter(({ origin }) => origin !== "scan");
  const richerIds = new Set(richer.map(({ id }) => id));
  const shownAs = joinRecords(scan, richer);

  const alone = scan.filter(({ id }) => shownAs.get(id)?.[0] === id && !richerIds.has(id));
  const wantedHashes = new Map(alone.map(({ id, contentHash }) => [id, contentHash]));
  const storedHashes = new Map(stored.map(({ id, contentHash }) => [id, contentHash]));
  const outdated = stored.filter(
    ({ id, origin, contentHash }) => origin === "scan" && wantedHashes.get(id) !== contentHash,
  );
  await deleteErrors(write, outdated);
  await showScanned(
    write,
    alone.filter(({ id, contentHash }) => storedHashes.get(id) !== contentHash),
  );
  await assignSites(write, scan, shownAs, richerIds);
  await assignOwners(tx, scan, shownAs, richer);
  await fileUnderSites(
    tx,
    [...write.history.changes.keys()].filter((id) => richerIds.has(id) || wantedHashes.has(id)),
  );

  // An error is gone if it was reworded, if it joined a record, or if the record that it had joined was removed.
  const successors = new Map<string, string>();
  const follow = (id: string, next: string | undefined): void => {
    if (next !== undefined && !richerIds.has(id) && !wantedHashes.has(id)) successors.set(id, next);
  };
  for (const { id, sites } of scan) {
    for (const [position, { errorId }] of sites.entries())
      if (errorId !== id) follow(errorId, shownAs.get(id)?.[position]);
  }
  for (const { id } of outdated) follow(id, shownAs.get(rewordings.get(id) ?? id)?.[0]);
  await moveCuration(write, successors);
  const formerSlugs = outdated.map(({ id, slug }) => ({
    address: slugAddress(repoName, slug),
    errorId: successors.get(id) ?? id,
  }));
  const formerIds = [...successors].map(([address, errorId]) => ({ address, errorId }));
  await storeRedirects(write, [...formerSlugs, ...formerIds], true);
}

/** Settles each touched repo that has a scan. */
export async function settleScans(write: GraphWrite): Promise<void> {
  const scanned = await write.tx.rows<{ name: string }>(sql`
    select folded_name as name from repos
    where key = any(${intArray(write.touchedRepos)}) and exists (select from scanned_errors where repo_name = folded_name)`);
  for (const { name } of scanned) await settleScan(write, name);
}
