import { sql } from "drizzle-orm";
import type { ImportReport } from "../import/import-report.js";
import type { BackupItem, BackupKind, BackupValues } from "../record/backup-item.js";
import { ORIGINS } from "../record/error-record.js";
import { provisionalFamilySlug } from "../record/names.js";
import type { SavedPage } from "../record/saved-page.js";
import { adoptPages } from "../store/adopt-pages.js";
import { type GraphWrite, noteDatasetVersion } from "../store/graph-write.js";
import { repoKeys } from "../store/hub-keys.js";
import { storeArticle } from "../store/store-article.js";
import { storeErrors } from "../store/store-errors.js";
import { storePageFacts } from "../store/store-page.js";
import { storeRepoEntries } from "../store/store-repo-entries.js";
import { restoreLinks, restoreMerge, restoreNotes, restoreOverrides } from "./restore-curation.js";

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

/** Stores a batch of a backup's items. What was imported meets what is stored by the usual precedence. */
export async function restoreItems(write: GraphWrite, items: BackupItem[]): Promise<Partial<ImportReport>> {
  if (items.length === 0) return {};
  const all = <Kind extends BackupKind>(kind: Kind): BackupValues[Kind][] =>
    items.filter((item) => item.kind === kind).map(({ value }) => value as BackupValues[Kind]);

  for (const { version } of all("dataset")) noteDatasetVersion(write, version);
  for (const merge of all("merge")) await restoreMerge(write, merge);
  await restoreOverrides(write, all("override"));
  const repos = await restoreRepos(write, all("repo"));
  let articles = 0;
  for (const { article, origin } of all("article")) {
    if (await storeArticle(write, article, origin)) articles++;
  }
  const { added, updated, unchanged } = await storeErrors(write, all("error"));
  for (const page of all("page")) await restorePage(write, page);
  await restoreNotes(write, all("note"));
  await restoreLinks(write, all("link"));
  return { added: added.length, updated: updated.length, unchanged, repos, articles };
}
