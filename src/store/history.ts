// What a write did to errors, noted as it goes and stored when it commits.
import { desc, sql } from "drizzle-orm";
import type { PgInsertValue } from "drizzle-orm/pg-core";
import type { ChangeKind } from "../catalog/imports.js";
import type { Session } from "../db/session.js";
import { IDS_PER_CHUNK, importChanges, imports } from "../db/tables/history.js";

export interface HistoryLimits {
  imports: number;
  changes: number;
}

/** Room for several loads of the whole public dataset. docs/limits.md states these. */
const LIMITS: HistoryLimits = { imports: 100_000, changes: 2_000_000 };

export interface HistoryEntry {
  /** A file, a URL or a mutation, as API clients will read it. */
  source: string;
  datasetVersion: string | null;
  unchanged: number;
  rejected: number;
  /** By error id, the net effect of the write so far. */
  readonly changes: Map<string, ChangeKind>;
  /** Set where several files share the write. Each is stored as an entry of its own. */
  shares?: HistoryShare[];
}

/** One of those files, and the ids of its records. */
export interface HistoryShare extends Pick<HistoryEntry, "source" | "datasetVersion"> {
  ids: Set<string>;
}

export function newHistoryEntry(): HistoryEntry {
  return { source: "mutation", datasetVersion: null, unchanged: 0, rejected: 0, changes: new Map() };
}

/** An error is replaced by deleting and inserting it. */
export function noteInserted({ changes }: HistoryEntry, id: string): void {
  changes.set(id, changes.has(id) ? "UPDATED" : "ADDED");
}

export function noteDeleted({ changes }: HistoryEntry, id: string): void {
  if (changes.get(id) === "ADDED") changes.delete(id);
  else changes.set(id, "REMOVED");
}

function* toChunks(importNumber: number, ids: string[]): Generator<typeof importChanges.$inferInsert> {
  for (let chunk = 0; chunk * IDS_PER_CHUNK < ids.length; chunk++) {
    yield { importNumber, chunk, errorIds: ids.slice(chunk * IDS_PER_CHUNK, (chunk + 1) * IDS_PER_CHUNK) };
  }
}

/** A change to an error that no file lists goes to the last, so that none is lost. */
function divide({ shares, ...whole }: HistoryEntry): HistoryEntry[] {
  if (!shares) return [whole];
  const entries = shares.map(({ ids, ...share }) => ({
    ...newHistoryEntry(),
    ...share,
    unchanged: [...ids].filter((id) => !whole.changes.has(id)).length,
  }));
  const entryOf = new Map(shares.flatMap(({ ids }, index) => [...ids].map((id) => [id, entries[index]])));
  for (const [id, kind] of whole.changes) (entryOf.get(id) ?? entries.at(-1))?.changes.set(id, kind);
  return entries;
}

/** Also drops the imports that newer ones have pushed wholly past a limit. The caller holds the write lock. */
export async function storeHistoryEntry(
  tx: Session,
  whole: HistoryEntry,
  limits: HistoryLimits = LIMITS,
): Promise<void> {
  if (whole.changes.size === 0) return;
  const [previous] = await tx.orm.select().from(imports).orderBy(desc(imports.number)).limit(1);
  let { number = 0, changesSoFar = 0 } = previous ?? {};
  const rows: PgInsertValue<typeof imports>[] = [];
  const chunks: (typeof importChanges.$inferInsert)[] = [];
  for (const { changes, ...entry } of divide(whole)) {
    if (changes.size === 0) continue;
    const ids: Record<ChangeKind, string[]> = { ADDED: [], UPDATED: [], REMOVED: [] };
    for (const [id, kind] of changes) ids[kind].push(id);
    number++;
    changesSoFar += changes.size;
    rows.push({
      ...entry,
      number,
      changesSoFar,
      finishedAt: sql`clock_timestamp()`,
      added: ids.ADDED.length,
      updated: ids.UPDATED.length,
      removed: ids.REMOVED.length,
    });
    chunks.push(...toChunks(number, [...ids.ADDED, ...ids.UPDATED, ...ids.REMOVED]));
  }
  await tx.orm.insert(imports).values(rows);
  await tx.copy(importChanges, chunks);
  await tx.rows(sql`
    delete from imports where number < (
      select min(number) from imports
      where number > ${number - limits.imports} and changes_so_far > ${changesSoFar - limits.changes}
    )`);
}

export function countChanges({ changes }: HistoryEntry): Record<"added" | "updated" | "removed", number> {
  const kinds = [...changes.values()];
  const count = (kind: ChangeKind): number => kinds.filter((one) => one === kind).length;
  return { added: count("ADDED"), updated: count("UPDATED"), removed: count("REMOVED") };
}
