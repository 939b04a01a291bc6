import type { Session } from "../db/session.js";
import type { GraphWrite } from "../store/graph-write.js";
import { finishRelating } from "../store/relate-errors.js";
import { writeGraph } from "../store/write-graph.js";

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
