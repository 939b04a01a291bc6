// A scan of one folder replaces only the sites in it. A message that other folders raise too stays one error.
import { sql } from "drizzle-orm";
import { allScannedErrors, type StoredScanned } from "../../catalog/sites.js";
import { type Session, textArray } from "../../db/session.js";
import { foldRepoName } from "../../record/names.js";
import { MAX_SITES_OF_AN_ERROR, OWN_SOURCE, type Scan, type ScannedError } from "../../record/scan.js";
import { compareText, excerpt } from "../../record/text.js";

/** Above any slug that the scanner makes, and leaves room for a suffix within a record's limit. */
const MAX_SLUG_STEM = 80;
const NO_EXCERPT = { sourceCode: null, sourceCodeStart: null, sourceCodeEnd: null, githubUrl: null };

/** The folder that holds the first site goes on describing the error, so that scans in turn change nothing. */
function replaceSites(stored: ScannedError, found: ScannedError | undefined, folder: string): ScannedError {
  const outside = stored.sites.filter(({ filePath }) => !filePath.startsWith(folder));
  const inside = found?.sites ?? [];
  const isDescribedOutside = outside[0] === stored.sites[0];
  const [first, ...others] = isDescribedOutside ? [...outside, ...inside] : [...inside, ...outside];
  if (!first) return stored;
  others.sort((a, b) => compareText(a.filePath, b.filePath) || a.lineNumber - b.lineNumber);
  const sites = [first, ...others].slice(0, MAX_SITES_OF_AN_ERROR);

  // If the site with the excerpt has gone, the next scan of the other folder brings its own.
  const moved = { ...stored.record, ...NO_EXCERPT, filePath: first.filePath, lineNumber: first.lineNumber };
  const record = isDescribedOutside ? stored.record : (found?.record ?? moved);
  const { owners: _former, ...extra } = record.extra;
  const owners = [...new Set(sites.flatMap((site) => site.owners))];
  return { record: { ...record, extra: owners.length > 0 ? { ...extra, owners } : extra }, sites };
}

/** A folder's slugs are chosen without sight of the others'. Left alone, the one scanned last would take the page. */
async function yieldSlugs(tx: Session, { repo, errors }: Scan, otherIds: string[]): Promise<ScannedError[]> {
  if (otherIds.length === 0) return errors;
  const held = await tx.rows<{ id: string; slug: string }>(sql`
    select id, slug from errors
    where repo_name = ${foldRepoName(repo)} and origin = 'scan' and id = any(${textArray(otherIds)})`);
  const holders = new Map(held.map(({ id, slug }) => [slug, id]));
  return errors.map(({ record, sites }) => {
    const { id, slug } = record;
    const isTaken = (holders.get(slug) ?? id) !== id;
    const own = `${excerpt(slug, MAX_SLUG_STEM)}-${id.slice(0, 6)}`;
    return { record: isTaken ? { ...record, slug: own } : record, sites };
  });
}

/** Gives the stored errors that the scan has a say in, and what they become: its own, with other folders' sites. */
export async function mergeFolder(
  tx: Session,
  scan: Scan,
  ofRepo: StoredScanned[],
): Promise<{ before: StoredScanned[]; after: ScannedError[] }> {
  const { folder = "" } = scan;
  const isInside = ({ filePath }: { filePath: string }): boolean => filePath.startsWith(folder);
  const otherIds = ofRepo.filter(({ sites }) => !sites.every(isInside)).map(({ id }) => id);
  const errors = await yieldSlugs(tx, scan, otherIds);
  const after = new Map(errors.map((error) => [error.record.id, error]));
  const before = ofRepo.filter(({ id, sites }) => after.has(id) || sites.some(isInside));
  const sharedIds = before.filter(({ sites }) => !sites.every(isInside)).map(({ id }) => id);
  const isShared = sql`release_key = ${OWN_SOURCE} and id = any(${textArray(sharedIds)})`;
  for await (const page of allScannedErrors(tx, isShared)) {
    for (const { error } of page)
      after.set(error.record.id, replaceSites(error, after.get(error.record.id), folder));
  }
  return { before, after: [...after.values()] };
}
