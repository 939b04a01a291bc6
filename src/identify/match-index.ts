import { sql } from "drizzle-orm";
import type { DerivedIndex, StoredError } from "../db/derived-index.js";
import { intArray, type Session, textArray } from "../db/session.js";
import { matchKeys } from "../db/tables/match-keys.js";
import { foldRepoName } from "../record/names.js";
import { toStorableText } from "../record/text.js";
import { recordKeys } from "./match/keys.js";
import type { Candidate } from "./rank/score.js";

/** A key that more errors share gives the first by id. The others are found by their other keys. */
const MAX_PER_KEY = 250;

async function addKeys(tx: Session, errors: StoredError[]): Promise<void> {
  const rows = errors.map(({ key, record }) => ({
    errorKey: key,
    keys: recordKeys({ ...record, message: record.errorMessage }),
  }));
  await tx.copy(matchKeys, rows);
}

/** The keys under which each error is filed, as match/keys.ts makes them from its message's template. */
export const matchIndex: DerivedIndex = {
  name: "match",
  version: 1,
  add: addKeys,
  async rebuild(tx, allErrors): Promise<void> {
    await tx.orm.delete(matchKeys);
    for await (const errors of allErrors) await addKeys(tx, errors);
  },
};

/** The errors filed under each of the keys, in one statement. No repos means all. */
export async function findCandidates(
  session: Session,
  keys: Iterable<number>,
  repos: readonly string[],
): Promise<Map<number, Candidate[]>> {
  const names = textArray(repos.map((name) => foldRepoName(toStorableText(name))));
  // OFFSET 0 makes each error a look-up by key, whatever the planner guesses of a key's frequency.
  const rows = await session.rows<Candidate & { under: number[] }>(sql`
    select hit.*, array_agg(probe) as under
    from unnest(${intArray(keys)}) probe, lateral (
      select e.*
      from match_keys m, lateral (
        select key, id, repo_name as repo, message, error_code as "errorCode", error_class as "errorClass",
          file_path as "filePath", line_number as "lineNumber"
        from errors where key = m.error_key offset 0
      ) e
      where m.keys @> array[probe] and (cardinality(${names}) = 0 or e.repo = any(${names}))
      order by e.id
      limit ${MAX_PER_KEY}
    ) hit
    group by 1, 2, 3, 4, 5, 6, 7, 8`);

  const found = new Map<number, Candidate[]>();
  for (const row of rows) {
    for (const key of row.under) {
      const filed = found.get(key);
      if (filed) filed.push(row);
      else found.set(key, [row]);
    }
  }
  return found;
}
