// Which errors a service or a package can raise. A scanned release has exactly the errors with a site in it. One that
// was never scanned has what the graph knows of its library: its package's other releases, and its repo's own errors.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session, textArray } from "../db/session.js";
import { parsePurl } from "../record/packages.js";
import { OWN_SOURCE } from "../record/scan.js";
import { foldServiceName } from "../record/service.js";

export interface Reach {
  /** Scanned releases. */
  releaseKeys: number[];
  /** The repos whose own errors count. */
  ownRepos: string[];
  /** Of these repos, only the errors in a folder count. */
  folders: { repo: string; folder: string }[];
  /** The repos of all three. */
  repos: string[];
}

export const NO_REACH: Reach = { releaseKeys: [], ownRepos: [], folders: [], repos: [] };

/** A condition on `errors`: it was imported, or found in its repo's own source, and not only in releases. */
const IS_REPOS_OWN: SQL = sql`(errors.origin <> 'scan' or exists (
  select from scanned_errors own where own.id = errors.id and own.release_key = ${sql.raw(String(OWN_SOURCE))}))`;

/** A condition on `errors`. An imported error with no site goes by its file, and with no file it is in every folder. */
function liesIn(folder: SQL | string): SQL {
  return sql`coalesce(
    (select bool_or(starts_with(sites.file_path, ${folder})) from sites where error_id = errors.id and release_key = ${OWN_SOURCE}),
    errors.origin <> 'scan' and starts_with(errors.file_path, ${folder}) is not false)`;
}

/** `wanted` selects a package's key and, if the release is scanned, that release's. `isService` is on `services`. */
async function readReach(session: Session, wanted: SQL, isService: SQL): Promise<Reach> {
  const [row] = await session.rows<Reach>(sql`
    with wanted(package_key, release_key) as materialized (${wanted}),
    unscanned as (select distinct package_key from wanted where release_key is null),
    scanned as (
      select key, repo_name from releases where error_keys <> '{}' and key = any(array(
        select release_key from wanted union all select key from releases join unscanned using (package_key)))
    ),
    code as (select repo_name as repo, folder from services where ${isService} and repo_name is not null),
    own as (select repo_name from packages where key = any(array(table unscanned)) union select repo from code where folder = '')
    select array(select key from scanned) as "releaseKeys", array(table own) as "ownRepos",
           (select coalesce(json_agg(code), '[]') from code where folder <> '') as folders,
           array(table own union select repo from code union select repo_name from scanned) as repos`);
  return row ?? NO_REACH;
}

/** Their own code, their dependencies and their runtimes. */
export function reachOfServices(session: Session, names: readonly string[]): Promise<Reach> {
  const named = sql`folded_name = any(${textArray(names.map(foldServiceName))})`;
  return readReach(
    session,
    sql`select package_key, case when scanned then key end from releases where key = any(array(
          select release_key from dependencies where service_key = any(array(select key from services where ${named}))))`,
    named,
  );
}

/** A purl with no version stands for all of them. */
export function reachOfPackages(session: Session, purls: readonly string[]): Promise<Reach> {
  const names = purls.flatMap((purl) => parsePurl(purl) ?? []);
  return readReach(
    session,
    sql`select key, (select key from releases where purl = given.purl and scanned)
        from unnest(${textArray(names.map((name) => name.packagePurl))}, ${textArray(names.map((name) => name.purl))})
          as given(package_purl, purl)
        join packages on packages.purl = package_purl`,
    sql`false`,
  );
}

/** A condition on `errors`. */
export function isWithin({ releaseKeys, ownRepos, folders, repos }: Reach): SQL {
  const inFolders = folders.map(
    ({ repo, folder }) => sql` or errors.repo_name = ${repo} and ${liesIn(folder)}`,
  );
  // The repos let an index give the order. Through one array, the keys are hashed however many the planner expects.
  return sql`(errors.repo_name = any(${textArray(repos)}) and (
    errors.key in (select unnest(array(select unnest(error_keys) from releases where releases.key = any(${intArray(releaseKeys)}))))
    or errors.repo_name = any(${textArray(ownRepos)}) and ${IS_REPOS_OWN}${sql.join(inFolders)}))`;
}

/** A condition on `sites`, whose repo is `repoName`. */
export function isSiteWithin({ releaseKeys, ownRepos, folders }: Reach, repoName: SQL): SQL {
  const inFolders = folders.map(
    ({ repo, folder }) => sql` or ${repoName} = ${repo} and starts_with(sites.file_path, ${folder})`,
  );
  return sql`(release_key = any(${intArray(releaseKeys)})
    or release_key = ${OWN_SOURCE} and (${repoName} = any(${textArray(ownRepos)})${sql.join(inFolders)}))`;
}

/** The other way round: selects the keys of the services that reach any of the errors that meet the condition. */
export function servicesReaching(condition: SQL): SQL {
  return sql`
    with own as materialized (select distinct errors.repo_name from errors where ${condition} and ${IS_REPOS_OWN}),
    holders as materialized (
      select key, package_key from releases
      where key in (select release_key from sites join errors on errors.id = error_id where ${condition})
    ),
    stood_for as (
      select key from releases where not scanned and package_key = any(array(
        select package_key from holders union select key from packages where repo_name = any(array(table own))))
    )
    select key from services where repo_name in (table own) and (folder = '' or exists (
      select from errors where ${condition} and errors.repo_name = services.repo_name and ${liesIn(sql`services.folder`)}))
    union
    select service_key from dependencies
    where release_key = any(array(select key from holders union all table stood_for))`;
}

// Each is made once for a statement. A join would be planned for one error, and read these tables again for each.
const PURLS_BY_RELEASE = sql`(
  select jsonb_object_agg(releases.key, packages.purl) from releases join packages on packages.key = package_key where scanned)`;
const PURLS_BY_REPO = sql`(
  select jsonb_object_agg(repo_name, purls) from (select repo_name, jsonb_agg(purl) as purls from packages group by 1) listed)`;

/** For a row of `errors`: the purls of the packages that reach it, in any version. Most repos have none. */
export const PACKAGES_OF_ERROR: SQL = sql`
  case when errors.repo_name not in (select repo_name from packages union select repo_name from releases where scanned)
  then '{}' else array(
    select ${PURLS_BY_RELEASE} ->> release_key::text from sites
    where error_id = errors.id and release_key <> ${sql.raw(String(OWN_SOURCE))}
    union select jsonb_array_elements_text(${PURLS_BY_REPO} -> errors.repo_name) where ${IS_REPOS_OWN}
  ) end`;

/** For a row of `releases`: selects the keys of the errors that it reaches. */
export const ERRORS_OF_RELEASE: SQL = sql`
  select unnest(sibling.error_keys) from releases sibling
  where sibling.package_key = releases.package_key and (sibling.key = releases.key or not releases.scanned)
  union all
  select errors.key from errors
  where not releases.scanned and ${IS_REPOS_OWN}
    and errors.repo_name = (select repo_name from packages where packages.key = releases.package_key)`;
