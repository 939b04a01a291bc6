import { restoreItems } from "../backup/restore.js";
import type { Entry } from "../record/entry.js";
import { contentHash } from "../record/precedence.js";
import type { GraphWrite } from "../store/graph-write.js";
import { storeArticle } from "../store/store-article.js";
import { type StoreOutcome, storeErrors } from "../store/store-errors.js";
import { storePage } from "../store/store-page.js";
import { storeRepoEntries } from "../store/store-repo-entries.js";
import { addReports, emptyReport, type ImportReport } from "./import-report.js";
import type { Source } from "./source.js";

function ofKind<Kind extends Entry["kind"]>(batch: Entry[], kind: Kind): Extract<Entry, { kind: Kind }>[] {
  return batch.filter((entry): entry is Extract<Entry, { kind: Kind }> => entry.kind === kind);
}

function toReport(
  source: Source,
  { added, updated, unchanged, clashing }: StoreOutcome,
): Partial<ImportReport> {
  const notices = clashing.map((id) => ({
    source: source.name,
    cause: `records that differ share the id ${id}, and one was kept; give each its own id, errorCode or filePath`,
  }));
  return { added: added.length, updated: updated.length, unchanged, notices };
}

/** Hands each kind of entry to its store. */
export async function storeBatch(write: GraphWrite, source: Source, batch: Entry[]): Promise<ImportReport> {
  const origin = source.starter ? "starter" : "record";
  const records = ofKind(batch, "record");
  const rejections = ofKind(batch, "rejected").map(({ position, problem }) => ({
    source: source.name,
    position,
    ...problem,
  }));

  let report: ImportReport = {
    ...emptyReport(),
    rejected: rejections.length,
    rejections,
    unknownFields: records.flatMap(({ record }) => Object.keys(record.extra)),
    repos: await storeRepoEntries(
      write,
      ofKind(batch, "repo").map((entry) => entry.repo),
      origin,
    ),
  };
  for (const { article } of ofKind(batch, "article")) {
    if (await storeArticle(write, article, origin)) report.articles++;
  }
  if (records.length > 0) {
    const incoming = records.map(
      ({ record, datasetVersion }) =>
        ({
          record,
          origin,
          datasetVersion: source.datasetVersion ?? datasetVersion,
          fromDataset: source.datasetVersion !== undefined,
          contentHash: contentHash(record),
        }) as const,
    );
    report = addReports(report, toReport(source, await storeErrors(write, incoming)));
  }
  for (const { record, page } of ofKind(batch, "page")) {
    report = addReports(report, toReport(source, await storePage(write, record, page)));
  }
  const backedUp = ofKind(batch, "backup").map((entry) => entry.item);
  return addReports(report, await restoreItems(write, backedUp));
}
