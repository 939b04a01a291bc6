// Which errors wait for an explanation, and in which order.
import { type SQL, sql } from "drizzle-orm";
import { codeOf, hasChanged, shownExplanationsOf } from "../catalog/explanations.js";
import type { Session } from "../db/session.js";
import { OWN_SOURCE } from "../record/scan.js";

const PAGE_SIZE = 500;

interface Candidate {
  id: string;
  isExplained: boolean;
  /** These two are of the last request that failed. */
  wasAnswered: boolean;
  codeHash: string | null;
}

export interface Pending {
  id: string;
  /** Whether this model was asked about the same code before, in vain. */
  failedBefore: boolean;
}

/** Code that changed is no reason to pay again if people have written all that matters since. */
async function outdatedAmong(session: Session, ids: string[]): Promise<string[]> {
  const shown = await shownExplanationsOf(session, ids);
  return ids.filter(
    (_, index) =>
      shown[index]?.isOutdated &&
      shown[index].fields.some((field) => field === "documentation" || field === "solutions"),
  );
}

async function unchangedAmong(session: Session, failed: Candidate[]): Promise<string[]> {
  const codes = await codeOf(
    session,
    failed.map(({ id }) => id),
  );
  return failed.filter((failure, index) => !hasChanged(codes[index], failure)).map(({ id }) => id);
}

async function inPages<Item>(
  items: Item[],
  select: (page: Item[]) => Promise<string[]>,
): Promise<Set<string>> {
  const selected = new Set<string>();
  for (let start = 0; start < items.length; start += PAGE_SIZE)
    for (const id of await select(items.slice(start, start + PAGE_SIZE))) selected.add(id);
  return selected;
}

/**
 * Of the errors that meet the condition, those that lack their meaning or their solutions, and those whose explanation
 * is outdated. The most sighted come first, then the team's own code, and what is thrown before what is only logged.
 * Those whose request failed go to the back, or a few that always fail would end every run.
 */
export async function pendingErrors(session: Session, model: string, condition: SQL): Promise<Pending[]> {
  const candidates = await session.rows<Candidate>(sql`
    select id, explanations.error_id is not null as "isExplained",
           failed.was_answered is true as "wasAnswered", failed.code_hash as "codeHash"
    from errors join error_details on error_key = key
    left join explanations on explanations.error_id = id
    left join failed_explanations failed on failed.error_id = id and failed.model = ${model}
    where ${condition} and (documentation is null or not has_solutions or explanations.error_id is not null)
    order by failed_at nulls first,
             (select coalesce(sum(count), 0) from sightings where error_id = id and hours = 24) desc,
             exists (select from sites where error_id = id and release_key = ${OWN_SOURCE}) desc,
             error_type is not distinct from 'console', id`);

  const explained = candidates.filter(({ isExplained }) => isExplained).map(({ id }) => id);
  const outdated = await inPages(explained, (ids) => outdatedAmong(session, ids));
  const pending = candidates.filter(({ id, isExplained }) => !isExplained || outdated.has(id));
  const failed = pending.filter(({ wasAnswered }) => wasAnswered);
  const inVain = await inPages(failed, (page) => unchangedAmong(session, page));
  return pending.map(({ id }) => ({ id, failedBefore: inVain.has(id) }));
}
