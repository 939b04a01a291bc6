// Keeps the derived indexes in step with the errors, and with the version of the code that makes them.
import { notInArray, sql } from "drizzle-orm";
import { allRecords } from "../catalog/records.js";
import type { Backlog, DerivedIndex, StoredError } from "../db/derived-index.js";
import { countAllErrors } from "../db/error-count.js";
import { makeRoomForGin, tidyTables } from "../db/maintenance.js";
import type { ReindexProgress } from "../db/opening.js";
import { type Session, textArray } from "../db/session.js";
import { indexVersions } from "../db/tables/state.js";
import { edgeIndex } from "../graph/relate/relate.js";
import { countRelations } from "../graph/related.js";
import { checkIndexVersions, INDEXES, storedVersions } from "./index-versions.js";
import { type GraphWrite, writeGraph } from "./write-graph.js";

/** A rebuild reports its progress each time that it has read this share of the errors. */
const PROGRESS_STEP = 0.1;

type OnProgress = (progress: ReindexProgress) => void;

/** Finishes what earlier writes left, such as edges. It is a write of its own, as it needs their counts. */
export function settleIndexes(session: Session, backlog: Backlog = "all"): Promise<void> {
  return writeGraph(session, async (write) => {
    await checkIndexVersions(write.tx);
    for (const index of INDEXES) if (await index.settle?.(write.tx, backlog)) write.changed = true;
  });
}

/** For a change that adds, removes or moves errors: readers see it and its related errors at one moment. */
export function writeWithEdges<Result>(
  session: Session,
  work: (write: GraphWrite) => Promise<Result>,
): Promise<Result> {
  return session.transaction(async (tx) => {
    const result = await writeGraph(tx, work);
    // Not the queue of an import that is under way, which could take minutes.
    await settleIndexes(tx, "own");
    return result;
  });
}

async function* allErrors(tx: Session, onPage: (size: number) => void): AsyncGenerator<StoredError[]> {
  for await (const page of allRecords(tx)) {
    const records = new Map(page.map(({ shown }) => [shown.id, shown]));
    const rows = await tx.rows<{ key: number; id: string }>(
      sql`select key, id from errors where id = any(${textArray(records.keys())})`,
    );
    yield rows.flatMap(({ key, id }) => {
      const record = records.get(id);
      return record ? [{ key, record }] : [];
    });
    onPage(page.length);
  }
}

/** The new rows and their version are committed together, so a rebuild that is killed changes nothing. */
async function rebuild(write: GraphWrite, index: DerivedIndex, onProgress?: OnProgress): Promise<void> {
  const { tx } = write;
  const { name, version } = index;
  const total = await countAllErrors(tx);
  let [read, reported] = [0, 0];
  function report(done: number): void {
    reported = done;
    if (total > 0) onProgress?.({ index: name, done, total });
  }

  report(0);
  await makeRoomForGin(tx);
  await index.rebuild(
    tx,
    allErrors(tx, (size) => {
      read += size;
      if (read < total && read - reported >= total * PROGRESS_STEP) report(read);
    }),
  );
  await index.settle?.(tx, "all");
  await tx.orm
    .insert(indexVersions)
    .values({ name, version })
    .onConflictDoUpdate({ target: indexVersions.name, set: { version } });
  write.changed = true;
  report(total);
}

/** Rebuilds the indexes that an older errgraph made. Of several processes that open at once, one does each. */
export async function upgradeIndexes(session: Session, onProgress?: OnProgress): Promise<void> {
  async function olderIndexes(on: Session): Promise<DerivedIndex[]> {
    const stored = await storedVersions(on);
    return INDEXES.filter(({ name, version }) => (stored.get(name) ?? 0) < version);
  }
  const older = await olderIndexes(session);
  for (const index of older) {
    await writeGraph(session, async (write) => {
      // Another process may have rebuilt it while this one waited for the lock.
      if ((await olderIndexes(write.tx)).includes(index)) await rebuild(write, index, onProgress);
    });
  }
  if (older.length > 0) await tidyTables(session, Infinity);
}

/** Rebuilds every index in this program's version, even a newer one, and gives the number of errors. */
export async function reindex(session: Session, onProgress?: OnProgress): Promise<number> {
  for (const index of INDEXES) await writeGraph(session, (write) => rebuild(write, index, onProgress));
  // This program will not feed an index that only a newer one knows, so that one must build it again.
  const names = INDEXES.map(({ name }) => name);
  await writeGraph(session, async ({ tx }) =>
    tx.orm.delete(indexVersions).where(notInArray(indexVersions.name, names)),
  );
  await tidyTables(session, Infinity);
  return countAllErrors(session);
}

/** Rebuilds only the computed edges, and gives their number. */
export async function rebuildEdges(session: Session): Promise<number> {
  await writeGraph(session, async (write) => {
    await checkIndexVersions(write.tx);
    await rebuild(write, edgeIndex);
  });
  await tidyTables(session, Infinity);
  return countRelations(session);
}
