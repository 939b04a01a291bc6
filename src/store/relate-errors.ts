import { tidyTables } from "../db/maintenance.js";
import type { Session } from "../db/session.js";
import { relateAll, relatePending } from "../graph/relate/relate.js";
import { countRelations } from "../graph/related.js";
import { type GraphWrite, writeGraph } from "./write-graph.js";

/** Makes the edges that earlier writes left pending. It is a write of its own, as it needs their counts. */
export function finishRelating(session: Session): Promise<void> {
  return writeGraph(session, async (write) => {
    write.changed = await relatePending(write.tx);
  });
}

/** Makes every computed edge anew, and gives their number. Readers see the old edges until it ends. */
export async function rebuildRelations(session: Session): Promise<number> {
  await writeGraph(session, async (write) => {
    await relateAll(write.tx);
    write.changed = true;
  });
  await tidyTables(session, Infinity);
  return countRelations(session);
}

/** For a change that adds, removes or moves errors: readers see it and its related errors at one moment. */
export function writeWithEdges<Result>(
  session: Session,
  work: (write: GraphWrite) => Promise<Result>,
): Promise<Result> {
  return session.transaction(async (tx) => {
    const result = await writeGraph(tx, work);
    await finishRelating(tx);
    return result;
  });
}
