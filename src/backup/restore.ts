// Stores a backup's items. Curation is only added: where this graph's users decided otherwise, that stands.
import { sql } from "drizzle-orm";
import { unscannedAmong } from "../catalog/services.js";
import { textArray } from "../db/session.js";
import { auditEntries } from "../db/tables/audit.js";
import { errorEdits, familyOverrides, notes } from "../db/tables/curation.js";
import { explanations } from "../db/tables/explanations.js";
import type { AuditEntry } from "../record/audit.js";
import type { FamilyMerge, FamilyOverride, Link, Note } from "../record/curation.js";
import type { Edit } from "../record/edits.js";
import { ORIGINS } from "../record/error-record.js";
import type { Explanation } from "../record/explanation.js";
import { provisionalFamilySlug } from "../record/names.js";
import type { Release } from "../record/packages.js";
import type { SavedPage } from "../record/saved-page.js";
import { restoreCounts } from "../sightings/counts.js";
import { showAnew } from "../store/error-rows.js";
import { redirectSlugs } from "../store/family-aliases.js";
import { refileErrors } from "../store/family-membership.js";
import { repoKeys } from "../store/hub-keys.js";
import { storeRedirects } from "../store/scans/follow.js";
import { restoreScanned } from "../store/scans/store-scan.js";
import { storeReleases, storeService } from "../store/services.js";
import { storeArticle } from "../store/store-article.js";
import { storeErrors } from "../store/store-errors.js";
import { adoptPages, storePageFacts } from "../store/store-page.js";
import { storeRepoEntries } from "../store/store-repo-entries.js";
import { type GraphWrite, noteDatasetVersion } from "../store/write-graph.js";
import type { BackupItem, BackupKind, BackupValues } from "./items.js";

async function restoreRepos(write: GraphWrite, repos: BackupValues["repo"][]): Promise<number> {
  // First, so that a new repo is spelled as it was, and not as its entry has it.
  await repoKeys(
    write.tx,
    repos.map(({ name }) => name),
  );
  let changed = 0;
  for (const origin of ORIGINS) {
    const entries = repos.filter((repo) => repo.origin === origin).map(({ entry }) => entry);
    changed += await storeRepoEntries(write, entries, origin);
  }
  return changed;
}

/** This graph may have the article that the backup's page was still waiting for. */
async function restorePage(write: GraphWrite, page: SavedPage): Promise<void> {
  await storePageFacts(write, page);
  if (page.familyTitle === null) return;
  const waiting = await write.tx.rows(sql`
    select from errors join error_details on error_key = key
    where id = ${page.errorId} and background_tag = ${provisionalFamilySlug(page.familyTitle)}`);
  if (waiting.length > 0) await adoptPages(write, page.familyTitle);
}

async function restoreMerge(write: GraphWrite, merge: FamilyMerge): Promise<void> {
  const rows = await write.tx.rows<{ alias: string; slug: string }>(sql`
    select alias, slug from family_aliases
    where not by_article and alias = any(${textArray([...merge.from, merge.into])})`);
  const merged = new Map(rows.map(({ alias, slug }) => [alias, slug]));
  const from = merge.from.filter((slug) => !merged.has(slug));
  if (from.length > 0) await redirectSlugs(write, { from, into: merged.get(merge.into) ?? merge.into });
}

async function restoreOverrides(write: GraphWrite, overrides: FamilyOverride[]): Promise<void> {
  if (overrides.length === 0) return;
  const added = await write.tx.orm
    .insert(familyOverrides)
    .values(overrides)
    .onConflictDoNothing()
    .returning();
  await refileErrors(write, sql`id = any(${textArray(added.map(({ errorId }) => errorId))})`);
}

async function restoreEdits(write: GraphWrite, edits: Edit[]): Promise<void> {
  if (edits.length === 0) return;
  const added = await write.tx.orm
    .insert(errorEdits)
    .values(edits)
    .onConflictDoNothing()
    .returning({ id: errorEdits.errorId });
  await showAnew(
    write,
    added.map(({ id }) => id),
  );
}

async function restoreExplanations(write: GraphWrite, restored: Explanation[]): Promise<void> {
  if (restored.length === 0) return;
  const added = await write.tx.orm
    .insert(explanations)
    .values(restored)
    .onConflictDoNothing()
    .returning({ id: explanations.errorId });
  write.changed ||= added.length > 0;
  await showAnew(
    write,
    added.map(({ id }) => id),
  );
}

async function restoreAudit({ tx }: GraphWrite, entries: AuditEntry[]): Promise<void> {
  if (entries.length > 0) await tx.orm.insert(auditEntries).values(entries).onConflictDoNothing();
}

async function restoreNotes(write: GraphWrite, restored: Note[]): Promise<void> {
  if (restored.length === 0) return;
  const added = await write.tx.orm
    .insert(notes)
    .values(restored)
    .onConflictDoNothing()
    .returning({ id: notes.id });
  write.changed ||= added.length > 0;
}

async function restoreLinks(write: GraphWrite, links: Link[]): Promise<void> {
  if (links.length === 0) return;
  const added = await write.tx.rows(sql`
    insert into error_links (from_id, to_id, kind)
    select from_id, to_id, kind::link_kind from unnest(
      ${textArray(links.map(({ fromId }) => fromId))},
      ${textArray(links.map(({ toId }) => toId))},
      ${textArray(links.map(({ kind }) => kind))}
    ) as restored(from_id, to_id, kind)
    where not exists (select from error_links where from_id = restored.to_id and to_id = restored.from_id)
    on conflict do nothing
    returning from_id`);
  write.changed ||= added.length > 0;
}

async function restoreReleases(write: GraphWrite, releases: Release[]): Promise<void> {
  if (releases.length === 0) return;
  const lacking = new Set(
    await unscannedAmong(
      write.tx,
      releases.map(({ purl }) => purl),
    ),
  );
  await storeReleases(
    write,
    releases.filter(({ purl }) => lacking.has(purl)),
  );
}

type Restored = Record<"added" | "updated" | "unchanged" | "repos" | "articles", number>;

/** Stores a batch of a backup's items. What was imported meets what is stored by the usual precedence. */
export async function restoreItems(write: GraphWrite, items: BackupItem[]): Promise<Restored> {
  const all = <Kind extends BackupKind>(kind: Kind): BackupValues[Kind][] =>
    items.filter((item) => item.kind === kind).map(({ value }) => value as BackupValues[Kind]);

  for (const { version } of all("dataset")) noteDatasetVersion(write, version);
  for (const merge of all("merge")) await restoreMerge(write, merge);
  await restoreOverrides(write, all("override"));
  await restoreEdits(write, all("edit"));
  await restoreExplanations(write, all("explanation"));
  const repos = await restoreRepos(write, all("repo"));
  let articles = 0;
  for (const { article, origin } of all("article")) {
    if (await storeArticle(write, article, origin)) articles++;
  }
  const { added, updated, unchanged } = await storeErrors(write, all("error"));
  await restoreReleases(write, all("release"));
  await restoreScanned(write, all("scanned"));
  for (const service of all("service")) await storeService(write, service, false);
  await storeRedirects(write, all("redirect"), false);
  for (const page of all("page")) await restorePage(write, page);
  await restoreNotes(write, all("note"));
  await restoreLinks(write, all("link"));
  await restoreCounts(write.tx, all("sighting"), all("recordedLog"));
  await restoreAudit(write, all("audit"));
  return { added: added.length, updated: updated.length, unchanged, repos, articles };
}
