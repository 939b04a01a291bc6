// Storing services, and the rows of the packages and releases that they name.
import { type SQL, sql } from "drizzle-orm";
import { intArray, textArray } from "../db/session.js";
import { dependencies } from "../db/tables/services.js";
import { foldRepoName } from "../record/names.js";
import { type Dependency, homeRepo, type PackageName, parsePurl, type Release } from "../record/packages.js";
import { foldServiceName, type Service } from "../record/service.js";
import { compareVersions } from "../record/versions.js";
import type { KeyOf } from "./hub-keys.js";
import type { GraphWrite } from "./write-graph.js";

interface PackageFacts {
  key: number;
  ecosystem: string;
  name: string;
  releases: { version: string; repoName: string }[] | null;
}

function nameOf(purl: string): PackageName {
  const name = parsePurl(purl);
  if (!name) throw new Error(`${purl} was not checked to be a package URL.`);
  return name;
}

function homeOf(name: Pick<PackageName, "ecosystem" | "name">): string {
  return foldRepoName(homeRepo(name));
}

function repoOf({ releases, ...name }: PackageFacts): string {
  const home = homeOf(name);
  const tied = (releases ?? []).filter(({ repoName }) => repoName !== home);
  return tied.sort((a, b) => compareVersions(b.version, a.version))[0]?.repoName ?? home;
}

/** For packages whose releases changed: ties each to its repo, and drops those with no release left. */
async function describePackages(write: GraphWrite, changed: { packageKey: number }[]): Promise<void> {
  if (changed.length === 0) return;
  const { tx } = write;
  const keys = intArray(new Set(changed.map(({ packageKey }) => packageKey)));
  await tx.rows(sql`
    delete from packages where key = any(${keys}) and not exists (select from releases where package_key = packages.key)`);
  const found = await tx.rows<PackageFacts>(sql`
    select key, ecosystem, name,
      (select json_agg(json_build_object('version', version, 'repoName', repo_name))
       from releases where package_key = packages.key and repo_name is not null) as releases
    from packages where key = any(${keys})`);
  await tx.rows(sql`
    update packages set repo_name = tied.repo_name
    from unnest(${intArray(found.map(({ key }) => key))}, ${textArray(found.map(repoOf))}) as tied(key, repo_name)
    where packages.key = tied.key and packages.repo_name <> tied.repo_name`);
  write.changed = true;
}

/**
 * Makes the rows that are missing, and gives each purl's key. A scan decides a release's repo; a list of
 * dependencies only fills in one that is not known.
 */
export async function storeReleases(write: GraphWrite, releases: Release[]): Promise<KeyOf> {
  const { tx } = write;
  const names = releases.map(({ purl }) => nameOf(purl));
  const column = (of: (name: PackageName) => string | null): SQL => textArray(names.map(of));
  // Not ON CONFLICT, which would use up a key for every row that is there already.
  await tx.rows(sql`
    insert into packages (purl, ecosystem, name, repo_name)
    select distinct on (purl) * from unnest(
      ${column((name) => name.packagePurl)}, ${column((name) => name.ecosystem)}, ${column((name) => name.name)}, ${column(homeOf)}
    ) as given(purl, ecosystem, name, repo_name)
    where not exists (select from packages where purl = given.purl)`);
  const changed = await tx.rows<{ packageKey: number }>(sql`
    with given as (
      select distinct on (purl) * from unnest(
        ${column((name) => name.purl)}, ${column((name) => name.packagePurl)}, ${column((name) => name.version)},
        ${textArray(releases.map(({ repo }) => repo && foldRepoName(repo)))},
        ${intArray(releases.map(({ scanned }) => Number(scanned)))}::boolean[]
      ) as given(purl, package_purl, version, repo_name, scanned)
    ), added as (
      insert into releases (package_key, purl, version, repo_name, scanned)
      select (select key from packages where purl = package_purl), purl, version, repo_name, scanned from given
      where not exists (select from releases where purl = given.purl)
      returning package_key
    ), updated as (
      update releases set repo_name = given.repo_name, scanned = given.scanned from given
      where releases.purl = given.purl and (given.scanned or releases.repo_name is null)
        and (releases.repo_name, releases.scanned) is distinct from (given.repo_name, given.scanned)
      returning package_key
    )
    select package_key as "packageKey" from added union select package_key from updated`);
  await describePackages(write, changed);

  const rows = await tx.rows<{ purl: string; key: number }>(
    sql`select purl, key from releases where purl = any(${column((name) => name.purl)})`,
  );
  const keys = new Map(rows.map(({ purl, key }) => [purl, key]));
  return (purl) => {
    const key = keys.get(purl);
    if (key === undefined) throw new Error(`No key was looked up for ${purl}.`);
    return key;
  };
}

/** Of the releases that meet the condition, drops those that are not scanned and that no service runs. */
async function dropIdleReleases(write: GraphWrite, condition: SQL): Promise<void> {
  const dropped = await write.tx.rows<{ packageKey: number }>(sql`
    delete from releases
    where ${condition} and not scanned and not exists (select from dependencies where release_key = releases.key)
    returning package_key as "packageKey"`);
  await describePackages(write, dropped);
}

/** Makes the releases that meet the condition count as never scanned. The caller removes their errors. */
export async function forgetScans(write: GraphWrite, condition: SQL): Promise<void> {
  const forgotten = await write.tx.rows<{ key: number }>(sql`
    update releases set scanned = false, error_keys = '{}' where scanned and ${condition} returning key`);
  write.changed ||= forgotten.length > 0;
  await dropIdleReleases(write, sql`key = any(${intArray(forgotten.map(({ key }) => key))})`);
}

export async function replaceDependencies(
  write: GraphWrite,
  serviceKey: number,
  listed: Dependency[],
): Promise<void> {
  const { tx } = write;
  const keyOf = await storeReleases(
    write,
    listed.map(({ purl, repo }) => ({ purl, repo, scanned: false })),
  );
  const wanted = listed.map(({ purl, direct, development }) => ({
    serviceKey,
    releaseKey: keyOf(purl),
    direct,
    development,
  }));
  const stored = await tx.orm.select().from(dependencies).where(sql`service_key = ${serviceKey}`);
  const textOf = (row: (typeof wanted)[number]): string =>
    `${row.releaseKey} ${row.direct} ${row.development}`;
  const [wantedTexts, storedTexts] = [new Set(wanted.map(textOf)), new Set(stored.map(textOf))];
  const gone = stored.filter((row) => !wantedTexts.has(textOf(row)));
  const added = wanted.filter((row) => !storedTexts.has(textOf(row)));
  if (gone.length + added.length === 0) return;

  const goneKeys = intArray(gone.map(({ releaseKey }) => releaseKey));
  await tx.rows(
    sql`delete from dependencies where service_key = ${serviceKey} and release_key = any(${goneKeys})`,
  );
  // A foreign-key check that was planned while its table was tiny would go on scanning it as it grows.
  await tx.rows(sql`discard plans`);
  await tx.copy(dependencies, added);
  await dropIdleReleases(write, sql`key = any(${goneKeys})`);
  write.changed = true;
}

/** `replace` is false for a backup, which only adds. */
export async function storeService(write: GraphWrite, service: Service, replace: boolean): Promise<void> {
  const { tx } = write;
  const foldedName = foldServiceName(service.name);
  const [stored] = await tx.rows<{ key: number; repoName: string | null; folder: string }>(
    sql`select key, repo_name as "repoName", folder from services where folded_name = ${foldedName}`,
  );
  if (stored && !replace) return;
  const repoName = service.repo === null ? (stored?.repoName ?? null) : foldRepoName(service.repo);
  const folder = service.folder ?? (stored?.repoName === repoName ? stored.folder : "");
  let row: { key: number } | undefined = stored;
  if (stored?.repoName !== repoName || stored.folder !== folder) {
    [row] = await tx.rows<{ key: number }>(sql`
      insert into services (name, folded_name, repo_name, folder) values (${service.name}, ${foldedName}, ${repoName}, ${folder})
      on conflict (folded_name) do update set repo_name = excluded.repo_name, folder = excluded.folder returning key`);
    write.changed = true;
  }
  if (row && service.dependencies) await replaceDependencies(write, row.key, service.dependencies);
}
