// Keeps what a writer imports inside the repos that it is limited to. docs/security.md gives these rules in words.
import { sql } from "drizzle-orm";
import { packagesByPurl, releasesByPurl, servicesByName } from "../catalog/services.js";
import { type Session, textArray } from "../db/session.js";
import type { SourceEntry } from "../import/source.js";
import type { Entry } from "../record/entry.js";
import { deriveId, foldRepoName } from "../record/names.js";
import { homeRepo, parsePurl, type ReleaseScan } from "../record/packages.js";
import { mayWriteTo } from "../record/rights.js";
import { OWN_SOURCE, type Scan, scannedId } from "../record/scan.js";
import { foldServiceName, type Service } from "../record/service.js";
import type { Problem } from "./problems.js";
import { checkRepo, checkService, forbidden, type Writer } from "./writer.js";

/**
 * Notes and edits hang on an id, and outlive its error. So whoever could choose a new id could take over those of a
 * removed error, or plant some on an error that is yet to come.
 */
async function checkIds(tx: Session, writer: Writer, entries: Entry[]): Promise<void> {
  const sent = entries.flatMap((entry, index) => (entry.kind === "record" ? { ...entry, index } : []));
  const ids = textArray(sent.map(({ record }) => record.id));
  const holders = await tx.rows<{ id: string; repo: string }>(sql`
    select id, repo_name as repo from errors where id = any(${ids})
    union select id, repo_name from scanned_errors where id = any(${ids})`);
  const repoOf = new Map(holders.map(({ id, repo }) => [id, repo]));
  for (const { record, index } of sent) {
    const path = ["records", String(index), "id"];
    const holder = repoOf.get(record.id);
    if (holder) checkRepo(writer, holder, ...path);
    else if (record.id !== deriveId(record))
      throw forbidden(writer, path, "leave it out of a new record: it could be another repo's");
  }
}

/** Refuses all the entries if one reaches past the writer's repos. */
export async function confineRecords(tx: Session, writer: Writer, entries: Entry[]): Promise<void> {
  if (!writer.repos) return;
  for (const [index, entry] of entries.entries()) {
    const path = ["records", String(index)];
    if (entry.kind === "rejected") continue;
    if (entry.kind === "repo") checkRepo(writer, entry.repo.repo, ...path, "repo");
    else if (entry.kind !== "record") throw forbidden(writer, path, "an article belongs to all repos");
    else if (entry.datasetVersion !== null)
      throw forbidden(writer, path, "a datasetVersion belongs to all repos");
    else checkRepo(writer, entry.record.repo, ...path, "repo");
  }
  await checkIds(tx, writer, entries);
}

/** Derives each id anew, so that a writer cannot choose one (see `checkIds`). A real scan's ids do not change. */
function withDerivedIds<Sent extends Scan>(scan: Sent): Sent {
  const errors = scan.errors.map(({ record, sites }) => {
    // An error that is raised with no message has a placeholder for one.
    const [worded = "", bare] = [record.errorMessage, ""].map((message) =>
      scannedId(scan.repo, { ...record, message }),
    );
    return { record: { ...record, id: record.id === bare ? bare : worded }, sites };
  });
  return { ...scan, errors: [...new Map(errors.map((error) => [error.record.id, error])).values()] };
}

function ownerOf(repo: string): string {
  return foldRepoName(repo).replace(/\/.*/, "");
}

/** A repo counts as public while it is not of the writer's organisation, and no team has put anything of its own there. */
async function isOwnOrPublic(tx: Session, writer: Writer, repo: string): Promise<boolean> {
  if (mayWriteTo(writer, repo)) return true;
  if (writer.repos?.some((pattern) => ownerOf(pattern) === ownerOf(repo))) return false;
  const [row] = await tx.rows<{ isKept: boolean }>(sql`
    select exists (select from scanned_errors where repo_name = ${repo} and release_key = ${OWN_SOURCE})
        or exists (select from services where repo_name = ${repo})
        or exists (select from errors join error_provenance on error_key = key
                   where repo_name = ${repo} and origin = 'record' and dataset_version is null) as "isKept"`);
  return !row?.isKept;
}

/** For each release, the repo that its package is tied to, unless that is its stand-in, such as `pkg.npm/zod`. */
async function tiedRepos(tx: Session, purls: string[]): Promise<(string | undefined)[]> {
  const packagePurls = purls.map((purl) => parsePurl(purl)?.packagePurl ?? "");
  const tied = (await packagesByPurl(tx, packagePurls)).filter(
    (row) => row.repoName !== foldRepoName(homeRepo(row)),
  );
  const repoOf = new Map(tied.map(({ purl, repoName }) => [purl, repoName]));
  return packagePurls.map((purl) => repoOf.get(purl));
}

/** Why the writer may not store this scan of a release, if it may not. */
async function objectionTo(
  tx: Session,
  writer: Writer,
  { purl, ...scan }: ReleaseScan,
): Promise<string | null> {
  const repo = foldRepoName(scan.repo);
  const [stored] = await releasesByPurl(tx, [purl]);
  if (stored?.scanned && !mayWriteTo(writer, stored.repoName ?? "")) return "it has been scanned already";
  const [tied] = await tiedRepos(tx, [purl]);
  for (const home of new Set([repo, tied ?? repo]))
    if (!(await isOwnOrPublic(tx, writer, home))) return `it belongs to ${home}`;
  if (!tied || tied === repo || mayWriteTo(writer, tied)) return null;
  const name = parsePurl(purl);
  return name && repo === foldRepoName(homeRepo(name)) ? null : `its package belongs to ${tied}`;
}

async function confineService(tx: Session, writer: Writer, service: Service): Promise<Service> {
  const name = foldServiceName(service.name);
  const [stored] = await servicesByName(tx, [name]);
  if (stored || service.repo === null) await checkService(tx, writer, name, "file");
  if (service.repo !== null) checkRepo(writer, service.repo, "file");
  if (!service.dependencies) return service;
  // A package goes with the repo of its newest release, so a list of dependencies could move it.
  const tied = await tiedRepos(
    tx,
    service.dependencies.map(({ purl }) => purl),
  );
  const dependencies = service.dependencies.map((one, index) => ({
    ...one,
    repo: one.repo && (tied[index] ?? one.repo),
  }));
  return { ...service, dependencies };
}

/**
 * Refuses another repo's source or service. A release that the writer may not store is only left out, and added to
 * `passedOver`: a project does not choose who owns its dependencies.
 */
export async function confineScans(
  tx: Session,
  writer: Writer,
  entries: SourceEntry[],
  passedOver: Problem[],
): Promise<SourceEntry[]> {
  if (!writer.repos) return entries;
  const admitted: SourceEntry[] = [];
  for (const entry of entries) {
    if (entry.kind === "scan") {
      checkRepo(writer, entry.scan.repo, "file");
      admitted.push({ ...entry, scan: withDerivedIds(entry.scan) });
    } else if (entry.kind === "service") {
      admitted.push({ ...entry, service: await confineService(tx, writer, entry.service) });
    } else if (entry.kind === "release") {
      const objection = await objectionTo(tx, writer, entry.scan);
      if (objection === null) admitted.push({ ...entry, scan: withDerivedIds(entry.scan) });
      else {
        const { problem } = forbidden(writer, [], `${entry.scan.purl} was left out: ${objection}`);
        passedOver.push({ ...problem, code: "PASSED_OVER", path: ["file"] });
      }
    }
  }
  return admitted;
}
