import { eq } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { explanations, failedExplanations } from "../db/tables/explanations.js";
import type { Explanation } from "../record/explanation.js";
import { showAnew } from "../store/error-rows.js";
import { writeWithEdges } from "../store/indexes.js";
import { storeArticlesAliasing } from "../store/store-article.js";

/** Replaces the error's last explanation. */
export function storeExplanation(session: Session, explanation: Explanation): Promise<void> {
  const { errorId, prose } = explanation;
  return writeWithEdges(session, async (write) => {
    const { orm } = write.tx;
    await orm
      .insert(explanations)
      .values(explanation)
      .onConflictDoUpdate({ target: explanations.errorId, set: explanation });
    await orm.delete(failedExplanations).where(eq(failedExplanations.errorId, errorId));
    // The model chooses among the families that a scan does, so they lead to the same articles.
    await storeArticlesAliasing(write, [prose.backgroundTag], { isScan: true });
    await showAnew(write, [errorId]);
    write.history.source = "explain";
  });
}

/** No answer of the graph changes by it, so it takes no revision. */
export async function storeFailure(
  { orm }: Session,
  failure: typeof failedExplanations.$inferInsert,
): Promise<void> {
  await orm
    .insert(failedExplanations)
    .values(failure)
    .onConflictDoUpdate({ target: failedExplanations.errorId, set: failure });
}
