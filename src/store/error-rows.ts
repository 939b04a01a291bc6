// Adding errors to the tables and the indexes, and removing them. An error is replaced by doing both.
import { sql } from "drizzle-orm";
import { editsOf } from "../catalog/edits.js";
import type { ErrorRow } from "../catalog/errors.js";
import { explanationsOf } from "../catalog/explanations.js";
import { allRecords } from "../catalog/records.js";
import { makeRoomForGin } from "../db/maintenance.js";
import { intArray, type Session, textArray } from "../db/session.js";
import { errorDetails, errorProvenance, errors } from "../db/tables/errors.js";
import { detachErrors } from "../graph/relate/pending.js";
import { applyPatch, toPatch } from "../record/edits.js";
import type { ErrorRecord, SourcedRecord } from "../record/error-record.js";
import { applyExplanation } from "../record/explanation.js";
import { foldRepoName } from "../record/names.js";
import { ownersOf } from "../record/owners.js";
import { familiesOf } from "./family-membership.js";
import { noteDeleted, noteInserted } from "./history.js";
import { repoKeys, tagKeys } from "./hub-keys.js";
import { checkIndexVersions, INDEXES } from "./index-versions.js";
import type { GraphWrite } from "./write-graph.js";

type Edited = SourcedRecord & { unedited: Partial<ErrorRecord> | null };
type Placed = Edited & Pick<ErrorRow, "key" | "repoKey" | "familyKey" | "tagKeys" | "addedAt">;

/** A column that has a field's name takes that field, and COPY ignores the fields that have no column. */
function toErrorRow({ record, ...placed }: Placed): typeof errors.$inferInsert {
  return {
    ...record,
    ...placed,
    repoName: foldRepoName(record.repo),
    message: record.errorMessage,
    owners: ownersOf(record.extra),
    hasSolutions: record.solutions.length > 0,
  };
}

function toDetailsRow({ key, record, unedited }: Placed): typeof errorDetails.$inferInsert {
  const extra = Object.keys(record.extra).length > 0 ? record.extra : null;
  return { ...record, errorKey: key, extra, unedited };
}

function toProvenanceRow({
  key,
  fromDataset,
  contentHash,
  datasetVersion,
}: Placed): typeof errorProvenance.$inferInsert {
  return { errorKey: key, fromDataset, contentHash, datasetVersion };
}

/** Edits and a model's prose are laid over records here and nowhere else, so every table, index and count sees them. */
async function withEdits(tx: Session, errors: SourcedRecord[]): Promise<Edited[]> {
  const ids = errors.map(({ record }) => record.id);
  const allEdits = await editsOf(tx, ids);
  const explanations = await explanationsOf(tx, ids);
  return errors.map((error, index) => {
    const edits = allEdits[index] ?? [];
    const explanation = explanations.get(error.record.id);
    if (edits.length === 0 && !explanation) return { ...error, unedited: null };
    const patch = toPatch(edits);
    const edited = applyPatch(error.record, patch);
    if (!explanation) return { ...error, ...edited };
    const { record, unedited } = applyExplanation(edited.record, explanation, Object.keys(patch));
    return { ...error, record, unedited: { ...unedited, ...edited.unedited } };
  });
}

/** Stores errors whose ids are not in the graph, and adds them to every index. */
export async function insertErrors(write: GraphWrite, incoming: SourcedRecord[]): Promise<void> {
  if (incoming.length === 0) return;
  const { tx } = write;
  await checkIndexVersions(tx);
  const edited = await withEdits(tx, incoming);
  const records = edited.map(({ record }) => record);
  const repoKeyOf = await repoKeys(
    tx,
    records.map((record) => record.repo),
  );
  const tagKeyOf = await tagKeys(
    tx,
    records.flatMap((record) => record.tags),
  );
  const families = await familiesOf(tx, records);

  const now = new Date().toISOString();
  const placed = edited.map(
    (error, index): Placed => ({
      ...error,
      key: ++write.lastErrorKey,
      repoKey: repoKeyOf(error.record.repo),
      familyKey: families[index] ?? null,
      addedAt: error.addedAt ?? write.addedAt.get(error.record.id) ?? now,
      tagKeys: error.record.tags.map(tagKeyOf),
    }),
  );
  for (const { repoKey, record } of placed) {
    write.touchedRepos.add(repoKey);
    noteInserted(write.history, record.id);
  }

  // A foreign-key check that was planned while its table was tiny would go on scanning it as it grows.
  await tx.rows(sql`discard plans`);
  await makeRoomForGin(tx);

  // Only COPY from here on: the database stores each table's rows while the next one's are made.
  await tx.copy(errors, placed.map(toErrorRow));
  await tx.copy(errorProvenance, placed.map(toProvenanceRow));
  await tx.copy(errorDetails, placed.map(toDetailsRow));
  for (const index of INDEXES) await index.add(tx, placed);
}

/** Their details and index entries go with them. Notes, links and edits stay, and show again if the error returns. */
export async function deleteErrors(write: GraphWrite, errors: { key: number }[]): Promise<void> {
  if (errors.length === 0) return;
  const keys = errors.map(({ key }) => key);
  await detachErrors(write.tx, errors);
  const deleted = await write.tx.rows<
    Pick<ErrorRow, "id" | "repoKey" | "familyKey" | "tagKeys" | "addedAt">
  >(sql`
    delete from errors where key = any(${intArray(keys)})
    returning id, repo_key as "repoKey", family_key as "familyKey", tag_keys as "tagKeys", added_at as "addedAt"`);
  for (const { id, repoKey, familyKey, tagKeys, addedAt } of deleted) {
    write.addedAt.set(id, addedAt);
    write.touchedRepos.add(repoKey);
    if (familyKey !== null) write.touchedFamilies.add(familyKey);
    for (const key of tagKeys) write.touchedTags.add(key);
    noteDeleted(write.history, id);
  }
}

/** Replaces stored errors, whatever their precedence. */
export async function storeAnew(write: GraphWrite, errors: SourcedRecord[]): Promise<void> {
  const stored = await write.tx.rows<{ key: number }>(
    sql`select key from errors where id = any(${textArray(errors.map(({ record }) => record.id))})`,
  );
  await deleteErrors(write, stored);
  await insertErrors(write, errors);
}

/** For errors whose edits or explanations have changed. Ids that are not in the graph are passed over. */
export async function showAnew(write: GraphWrite, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  for await (const page of allRecords(write.tx, sql`id = any(${textArray(ids)})`))
    await storeAnew(write, page);
}
