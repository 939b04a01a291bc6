// The fixes that a family's errors give most often. Each library words its own, so they are grouped by how they begin.

import { detailsByKey, solvedInFamily } from "../catalog/errors.js";
import type { Session } from "../db/session.js";
import { compareText } from "../record/text.js";
import { wordsIn } from "./words.js";

/** A fix opens with what to do and to what: "retry exponential backoff", "check API key". */
const OPENING_WORDS = 3;
const OPENING_LENGTH = 200;
/** Other requests run between two batches. */
const BATCH_SIZE = 1_000;

export interface CommonSolution {
  text: string;
  errorCount: number;
  repoCount: number;
}

interface Group extends CommonSolution {
  lastError?: number;
  lastRepo?: number;
}

/** Equal for like fixes: letter case, punctuation, endings, stop words and what follows make no difference. */
function openingOf(solution: string): string {
  const telling = wordsIn(solution.slice(0, OPENING_LENGTH)).filter((word) => !word.isStopWord);
  return telling.length > 0
    ? telling
        .slice(0, OPENING_WORDS)
        .map((word) => word.whole)
        .join(" ")
    : solution;
}

/** Those of the most libraries first. A group is shown by its shortest wording, which has the least that is one library's own. */
export async function commonSolutions(
  session: Session,
  familyKey: number,
  top: number,
): Promise<CommonSolution[]> {
  const groups = new Map<string, Group>();
  const solved = await solvedInFamily(session, familyKey);
  for (let start = 0; start < solved.length; start += BATCH_SIZE) {
    const batch = solved.slice(start, start + BATCH_SIZE);
    const details = await detailsByKey(
      session,
      batch.map(({ key }) => key),
      ["solutions"],
    );
    const solutionsOf = new Map(details.map(({ errorKey, solutions }) => [errorKey, solutions]));
    for (const { key, repoKey } of batch) {
      for (const text of solutionsOf.get(key) ?? []) {
        const opening = openingOf(text);
        const group = groups.get(opening) ?? { text, errorCount: 0, repoCount: 0 };
        groups.set(opening, group);
        if ((text.length - group.text.length || compareText(text, group.text)) < 0) group.text = text;
        // The errors come repo by repo, so the last one seen tells whether this one is new.
        if (group.lastError !== key) group.errorCount++;
        if (group.lastRepo !== repoKey) group.repoCount++;
        group.lastError = key;
        group.lastRepo = repoKey;
      }
    }
  }
  return [...groups.values()]
    .sort((a, b) => b.repoCount - a.repoCount || b.errorCount - a.errorCount || compareText(a.text, b.text))
    .slice(0, top);
}
