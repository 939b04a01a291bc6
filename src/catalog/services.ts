// Looking services, packages and releases up.
import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { intArray, type Session, selectList, textArray } from "../db/session.js";
import { packages, releases, services } from "../db/tables/services.js";
import { parsePurl, type Release } from "../record/packages.js";
import type { Service } from "../record/service.js";
import { compareVersions } from "../record/versions.js";
import { byParent } from "./paging.js";
import { ERRORS_OF_RELEASE } from "./reach.js";

const { errorKeys: _errorKeys, ...releaseColumns } = getTableColumns(releases);

export type ServiceRow = typeof services.$inferSelect;
export type PackageRow = typeof packages.$inferSelect;
export type ReleaseRow = Omit<typeof releases.$inferSelect, "errorKeys">;

export const SERVICE_COLUMNS: SQL = selectList(getTableColumns(services));
const PACKAGE_COLUMNS = selectList(getTableColumns(packages));
export const RELEASE_COLUMNS: SQL = selectList(releaseColumns);

export function servicesByKey(session: Session, keys: readonly number[]): Promise<ServiceRow[]> {
  return session.rows(sql`select ${SERVICE_COLUMNS} from services where key = any(${intArray(keys)})`);
}

export function servicesByName(session: Session, foldedNames: readonly string[]): Promise<ServiceRow[]> {
  return session.rows(
    sql`select ${SERVICE_COLUMNS} from services where folded_name = any(${textArray(foldedNames)})`,
  );
}

export function packagesByKey(session: Session, keys: readonly number[]): Promise<PackageRow[]> {
  return session.rows(sql`select ${PACKAGE_COLUMNS} from packages where key = any(${intArray(keys)})`);
}

export function packagesByPurl(session: Session, purls: readonly string[]): Promise<PackageRow[]> {
  return session.rows(sql`select ${PACKAGE_COLUMNS} from packages where purl = any(${textArray(purls)})`);
}

export function releasesByKey(session: Session, keys: readonly number[]): Promise<ReleaseRow[]> {
  return session.rows(sql`select ${RELEASE_COLUMNS} from releases where key = any(${intArray(keys)})`);
}

export function releasesByPurl(session: Session, purls: readonly string[]): Promise<ReleaseRow[]> {
  return session.rows(sql`select ${RELEASE_COLUMNS} from releases where purl = any(${textArray(purls)})`);
}

/** Runs a query for each of the parents in one statement. It knows its parent as `wanted`. */
export async function rowsOfEach<Row>(
  session: Session,
  parents: SQL,
  count: number,
  query: SQL,
): Promise<Row[][]> {
  const rows = await session.rows<Row & { parent: number }>(sql`
    select parent, found.* from unnest(${parents}) with ordinality as parents(wanted, parent), lateral (${query}) found`);
  return byParent(rows, count);
}

export function packagesOfRepos(session: Session, foldedNames: readonly string[]): Promise<PackageRow[][]> {
  const query = sql`select ${PACKAGE_COLUMNS} from packages where repo_name = wanted order by purl`;
  return rowsOfEach(session, textArray(foldedNames), foldedNames.length, query);
}

/** Newest first. */
export async function releasesOfPackages(session: Session, keys: readonly number[]): Promise<ReleaseRow[][]> {
  const query = sql`select ${RELEASE_COLUMNS} from releases where package_key = wanted`;
  const lists = await rowsOfEach<ReleaseRow>(session, intArray(keys), keys.length, query);
  return lists.map((list) => list.sort((a, b) => compareVersions(b.version, a.version)));
}

export async function countErrorsOfReleases(session: Session, keys: readonly number[]): Promise<number[]> {
  const query = sql`
    select count(distinct error_key) from releases, lateral (${ERRORS_OF_RELEASE}) reached(error_key) where key = wanted`;
  const lists = await rowsOfEach<{ count: number }>(session, intArray(keys), keys.length, query);
  return lists.map(([row]) => row?.count ?? 0);
}

/** Those of the purls, as they were given, that name no scanned release. */
export async function unscannedAmong(session: Session, purls: readonly string[]): Promise<string[]> {
  const spelled = purls.map((purl) => parsePurl(purl)?.purl ?? "");
  const found = await releasesByPurl(session, spelled);
  const scanned = new Set(found.filter((release) => release.scanned).map(({ purl }) => purl));
  return purls.filter((_, index) => !scanned.has(spelled[index] ?? ""));
}

/** Those that were scanned, and that no service runs. */
export function unusedReleases(session: Session): Promise<ReleaseRow[]> {
  return session.rows(sql`
    select ${RELEASE_COLUMNS} from releases
    where scanned and not exists (select from dependencies where release_key = key) order by purl`);
}

/** For a backup. */
export function allScannedReleases(session: Session): Promise<Release[]> {
  return session.rows(sql`select purl, repo_name as repo, scanned from releases where scanned order by purl`);
}

/** For a backup: one service at a time, as each may have thousands of dependencies. */
export async function* allServices(session: Session): AsyncGenerator<Service> {
  const rows = await session.rows<ServiceRow>(
    sql`select ${SERVICE_COLUMNS} from services order by folded_name`,
  );
  for (const { key, name, repoName, folder } of rows) {
    yield {
      name,
      repo: repoName,
      folder,
      dependencies: await session.rows(sql`
        select purl, direct, development, repo_name as repo from dependencies join releases on key = release_key
        where service_key = ${key} order by purl`),
    };
  }
}
