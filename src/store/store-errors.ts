// Where incoming records meet stored ones.
import { sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { changedAtOf, type SourcedRecord } from "../record/error-record.js";
import { type Standing, supersedes } from "../record/precedence.js";
import { deleteErrors, insertErrors } from "./error-rows.js";
import { type GraphWrite, noteDatasetVersion } from "./write-graph.js";

export interface StoreOutcome {
  added: string[];
  updated: string[];
  unchanged: number;
  /** Ids that the write itself gave to records that differ. */
  clashing: string[];
}

interface Stored extends Standing {
  key: number;
  id: string;
  datasetVersion: string | null;
  contentHash: string;
  fromDataset: boolean;
}

function standingOf({ record, origin, datasetVersion }: SourcedRecord): Standing {
  return { origin, datasetVersion, changedAt: changedAtOf(record) };
}

function bestOfEachId(batch: SourcedRecord[]): { best: SourcedRecord[]; clashing: string[] } {
  const best = new Map<string, SourcedRecord>();
  const clashing = new Set<string>();
  for (const error of batch) {
    const earlier = best.get(error.record.id);
    if (earlier && earlier.contentHash !== error.contentHash) clashing.add(error.record.id);
    if (!earlier || supersedes(standingOf(error), standingOf(earlier))) best.set(error.record.id, error);
  }
  return { best: [...best.values()], clashing: [...clashing] };
}

async function findStored(tx: Session, ids: string[]): Promise<Map<string, Stored>> {
  // LIMIT keeps this to an index probe for each id, whatever the planner believes of a growing table.
  const rows = await tx.rows<Stored>(sql`
    select stored.* from unnest(${textArray(ids)}) as wanted(id), lateral (
      select key, id, origin, coalesce(content_changed_at, analyzed_at) as "changedAt",
             dataset_version as "datasetVersion", content_hash as "contentHash", from_dataset as "fromDataset"
      from errors join error_provenance on error_key = key
      where errors.id = wanted.id
      limit 1
    ) stored`);
  return new Map(rows.map((row) => [row.id, row]));
}

/**
 * The same content under a newer version is no change, but the version is kept: otherwise other content
 * of a version in between would win or lose by the order of the imports.
 */
async function confirm(write: GraphWrite, confirmed: [SourcedRecord, Stored][]): Promise<void> {
  const updates = confirmed.flatMap(([incoming, stored]) => {
    const version = incoming.datasetVersion ?? stored.datasetVersion;
    const fromDataset = incoming.fromDataset || stored.fromDataset;
    const same = version === stored.datasetVersion && fromDataset === stored.fromDataset;
    return same ? [] : [{ key: stored.key, version, fromDataset }];
  });
  if (updates.length === 0) return;
  await write.tx.rows(sql`
    update error_provenance set dataset_version = confirmed.version, from_dataset = confirmed.from_dataset = 1
    from unnest(
      ${intArray(updates.map((update) => update.key))},
      ${textArray(updates.map((update) => update.version))},
      ${intArray(updates.map((update) => Number(update.fromDataset)))}
    ) as confirmed(key, version, from_dataset)
    where error_key = confirmed.key`);
  write.changed = true;
}

/** With `overrule`, a stored record loses whatever its date, unless a publisher gave it a version. */
export async function storeErrors(
  write: GraphWrite,
  batch: SourcedRecord[],
  overrule = false,
): Promise<StoreOutcome> {
  const { best, clashing } = bestOfEachId(batch);
  const storedById = await findStored(
    write.tx,
    best.map(({ record }) => record.id),
  );

  const added: SourcedRecord[] = [];
  const replacing: [SourcedRecord, Stored][] = [];
  const confirmed: [SourcedRecord, Stored][] = [];
  for (const error of best) {
    const stored = storedById.get(error.record.id);
    if (!stored) added.push(error);
    else if ((overrule && stored.datasetVersion === null) || supersedes(standingOf(error), stored)) {
      const same = stored.contentHash === error.contentHash && stored.origin === error.origin;
      if (!same && write.history.changes.has(stored.id)) clashing.push(stored.id);
      (same ? confirmed : replacing).push([error, stored]);
    }
    noteDatasetVersion(write, error.datasetVersion);
  }

  const updated = replacing.map(([error]) => error);
  await confirm(write, confirmed);
  await deleteErrors(
    write,
    replacing.map(([, stored]) => stored),
  );
  await insertErrors(write, [...added, ...updated]);
  return {
    added: added.map(({ record }) => record.id),
    updated: updated.map(({ record }) => record.id),
    unchanged: batch.length - added.length - updated.length,
    clashing,
  };
}
