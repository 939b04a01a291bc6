import { type SQL, sql } from "drizzle-orm";
import { isSiteWithin, isWithin, reachOfServices } from "../catalog/reach.js";
import { servicesByName } from "../catalog/services.js";
import type { DerivedIndex, StoredError } from "../db/derived-index.js";
import { intArray, type Session, textArray } from "../db/session.js";
import { matchKeys } from "../db/tables/match-keys.js";
import { BadInput } from "../record/faults.js";
import { foldRepoName } from "../record/names.js";
import type { StoredSite } from "../record/scan.js";
import { foldServiceName } from "../record/service.js";
import { excerpt, toStorableText } from "../record/text.js";
import { recordKeys, type Signature } from "./match/keys.js";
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
  version: 2,
  add: addKeys,
  async rebuild(tx, allErrors): Promise<void> {
    await tx.orm.delete(matchKeys);
    for await (const errors of allErrors) await addKeys(tx, errors);
    const raised = await tx.rows<{ id: string }>(sql`select distinct error_id as id from sites`);
    await fileUnderSites(
      tx,
      raised.map(({ id }) => id),
    );
  },
};

/** The sites of an error as JSON, each with the message, class and code that the scan found. Null if it has none. */
function sitesOf(errorId: SQL, isWanted: SQL = sql`true`): SQL {
  return sql`(
    select json_agg(json_build_object('message', message, 'errorCode', error_code, 'errorClass', error_class,
      'filePath', file_path, 'lineNumber', line_number, 'function', function, 'condition', condition, 'url', url,
      'scannedId', case when position = 0 then scanned_id end, 'releaseKey', release_key,
      'purl', (select purl from releases where releases.key = release_key)) order by position, scanned_id, release_key)
    from sites join scanned_errors scanned using (release_key)
    where scanned.id = scanned_id and error_id = ${errorId} and ${isWanted})`;
}

/** Files errors also under their sites' files, and under the scanned wording where a record has another. */
export async function fileUnderSites(tx: Session, errorIds: string[]): Promise<void> {
  if (errorIds.length === 0) return;
  const rows = await tx.rows<Signature & { key: number; sites: Signature[] | null }>(sql`
    select key, message, error_code as "errorCode", error_class as "errorClass", file_path as "filePath",
           ${sitesOf(sql`errors.id`)} as sites
    from errors where id = any(${textArray(errorIds)})`);
  await tx.rows(sql`delete from match_keys where error_key = any(${intArray(rows.map(({ key }) => key))})`);
  await tx.copy(
    matchKeys,
    rows.map((row) => ({
      errorKey: row.key,
      keys: [...new Set([row, ...(row.sites ?? [])].flatMap(recordKeys))],
    })),
  );
}

/** Where to look. What is left out or empty means everywhere. */
export interface ScopeRequest {
  repos?: readonly string[] | null | undefined;
  service?: string | null | undefined;
}

/** Conditions on `errors` and on `sites`. */
export interface Scope {
  errors: SQL;
  sites: SQL;
  isService: boolean;
}

export async function resolveScope(session: Session, { repos, service }: ScopeRequest): Promise<Scope> {
  const names = (repos ?? []).map((name) => foldRepoName(toStorableText(name)));
  const inRepos = names.length === 0 ? sql`true` : sql`errors.repo_name = any(${textArray(names)})`;
  if (!service) return { errors: inRepos, sites: sql`true`, isService: false };
  const [found] = await servicesByName(session, [foldServiceName(service)]);
  if (!found)
    throw new BadInput(
      `There is no service named "${excerpt(service, 60)}". errgraph scan --service records one.`,
    );
  const reach = await reachOfServices(session, [service]);
  return {
    errors: sql`${inRepos} and ${isWithin(reach)}`,
    sites: isSiteWithin(reach, sql`scanned.repo_name`),
    isService: true,
  };
}

/** The errors filed under each key, each as its record has it and as each of its sites does. */
export async function findCandidates(
  session: Session,
  keys: Iterable<number>,
  scope: Scope,
): Promise<Map<number, Candidate[]>> {
  // OFFSET 0 makes each error a look-up by key, whatever the planner guesses of a key's frequency.
  const rows = await session.rows<
    Candidate & { under: number[]; sites: (Signature & StoredSite)[] | null }
  >(sql`
    select hit.*, array_agg(probe) as under, ${sitesOf(sql`hit.id`, scope.sites)} as sites
    from unnest(${intArray(keys)}) probe, lateral (
      select e.*
      from match_keys m, lateral (
        select key, id, repo_name as repo, message, error_code as "errorCode", error_class as "errorClass",
          file_path as "filePath", line_number as "lineNumber"
        from errors where key = m.error_key and ${scope.errors} offset 0
      ) e
      where m.keys @> array[probe]
      order by e.id
      limit ${MAX_PER_KEY}
    ) hit
    group by 1, 2, 3, 4, 5, 6, 7, 8`);

  const found = new Map<number, Candidate[]>();
  for (const row of rows) {
    const candidates = [
      ...(row.sites ?? []).map((site) => ({ ...row, ...site, site, isInService: scope.isService })),
      row,
    ];
    for (const key of row.under) {
      const filed = found.get(key);
      if (filed) filed.push(...candidates);
      else found.set(key, [...candidates]);
    }
  }
  return found;
}
