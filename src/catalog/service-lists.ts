// Pages and counts of services, and of their dependencies.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session } from "../db/session.js";
import { type Coverage, foldServiceName } from "../record/service.js";
import { compileFilter } from "./filter.js";
import { activeFields, type ErrorFilter } from "./filter-input.js";
import { escapeLike } from "./like.js";
import {
  type Listing,
  type Order,
  orderAndLimit,
  type Page,
  type PageArgs,
  parsePageArgs,
  textKey,
  toPage,
  withinCursors,
} from "./paging.js";
import { ERRORS_OF_RELEASE, servicesReaching } from "./reach.js";
import {
  RELEASE_COLUMNS,
  type ReleaseRow,
  rowsOfEach,
  SERVICE_COLUMNS,
  type ServiceRow,
} from "./services.js";

export type DependencyRow = ReleaseRow & { direct: boolean; development: boolean; coverage: Coverage };

const BY_NAME: Order<ServiceRow> = {
  name: "services",
  keys: [textKey(sql`folded_name`, (service) => service.foldedName)],
};

/** Selects the keys of a list's services. It knows its parent as `wanted`. */
const SERVICE_LISTS: Record<ServiceListName, SQL> = {
  ofPackage: sql`
    select service_key from dependencies where release_key = any(array(select key from releases where package_key = wanted))`,
  ofError: servicesReaching(sql`errors.key = wanted`),
};

export type ServiceListName = "ofPackage" | "ofError";

export function checkServicePage(args: PageArgs): void {
  parsePageArgs(BY_NAME, args);
}

export async function pageServicesOf(
  session: Session,
  keys: readonly number[],
  { list, ...args }: PageArgs & { list: ServiceListName },
): Promise<Page<ServiceRow>[]> {
  const request = parsePageArgs(BY_NAME, args);
  const query = sql`
    select ${SERVICE_COLUMNS} from services
    where key = any(array(${SERVICE_LISTS[list]})) and ${withinCursors(request)} ${orderAndLimit(request)}`;
  return (await rowsOfEach<ServiceRow>(session, intArray(keys), keys.length, query)).map((rows) =>
    toPage(request, rows),
  );
}

export async function countServicesOf(
  session: Session,
  keys: readonly number[],
  list: ServiceListName,
): Promise<number[]> {
  const query = sql`select count(distinct key) from (${SERVICE_LISTS[list]}) listed(key)`;
  const lists = await rowsOfEach<{ count: number }>(session, intArray(keys), keys.length, query);
  return lists.map(([row]) => row?.count ?? 0);
}

export function listServices(
  session: Session,
  args: PageArgs & { matching?: string | null | undefined; filter?: ErrorFilter | null | undefined },
): Listing<ServiceRow> {
  const request = parsePageArgs(BY_NAME, args);
  const isNamed = sql`folded_name like ${`%${escapeLike(foldServiceName(args.matching ?? ""))}%`}`;
  // The filter may visit every error, so the page and the count share its result.
  let keys: Promise<SQL> | undefined;
  async function readKeys(): Promise<SQL> {
    if (activeFields(args.filter).length === 0) return sql`true`;
    const rows = await session.rows<{ key: number }>(
      servicesReaching(await compileFilter(session, args.filter)),
    );
    return sql`key = any(${intArray(rows.map(({ key }) => key))})`;
  }
  async function fromWhere(): Promise<SQL> {
    keys ??= readKeys();
    return sql`from services where ${isNamed} and ${await keys}`;
  }
  return {
    page: async () =>
      toPage(
        request,
        await session.rows<ServiceRow>(
          sql`select ${SERVICE_COLUMNS} ${await fromWhere()} and ${withinCursors(request)} ${orderAndLimit(request)}`,
        ),
      ),
    count: async () =>
      (await session.rows<{ count: number }>(sql`select count(*) ${await fromWhere()}`))[0]?.count ?? 0,
  };
}

export interface DependencyArgs extends PageArgs {
  direct?: boolean | null | undefined;
  coverage?: Coverage | null | undefined;
}

const BY_PURL: Order<DependencyRow> = {
  name: "dependencies",
  keys: [textKey(sql`releases.purl`, (release) => release.purl)],
};

const COVERAGE = sql`
  case when releases.scanned then 'EXACT' when exists (${ERRORS_OF_RELEASE}) then 'OTHER_VERSION' else 'NONE' end`;

function dependenciesFromWhere({ direct = null, coverage = null }: DependencyArgs): SQL {
  return sql`
    from dependencies join releases on releases.key = release_key
    where service_key = wanted and ${direct === null ? sql`true` : sql`direct = ${direct}`}
      and ${coverage === null ? sql`true` : sql`${COVERAGE} = ${coverage}`}`;
}

export function checkDependencyPage(args: PageArgs): void {
  parsePageArgs(BY_PURL, args);
}

export async function pageDependencies(
  session: Session,
  serviceKeys: readonly number[],
  args: DependencyArgs,
): Promise<Page<DependencyRow>[]> {
  const request = parsePageArgs(BY_PURL, args);
  const query = sql`
    select ${RELEASE_COLUMNS}, direct, development, ${COVERAGE} as coverage
    ${dependenciesFromWhere(args)} and ${withinCursors(request)} ${orderAndLimit(request)}`;
  const lists = await rowsOfEach<DependencyRow>(session, intArray(serviceKeys), serviceKeys.length, query);
  return lists.map((rows) => toPage(request, rows));
}

export async function countDependencies(
  session: Session,
  serviceKeys: readonly number[],
  args: DependencyArgs,
): Promise<number[]> {
  const query = sql`select count(*) ${dependenciesFromWhere(args)}`;
  const lists = await rowsOfEach<{ count: number }>(
    session,
    intArray(serviceKeys),
    serviceKeys.length,
    query,
  );
  return lists.map(([row]) => row?.count ?? 0);
}

export async function countCoverage(
  session: Session,
  serviceName: string,
): Promise<Record<Coverage, number>> {
  const rows = await session.rows<{ coverage: Coverage; count: number }>(sql`
    select ${COVERAGE} as coverage, count(*) from dependencies join releases on releases.key = release_key
    where service_key = (select key from services where folded_name = ${foldServiceName(serviceName)}) group by 1`);
  const counts = { EXACT: 0, OTHER_VERSION: 0, NONE: 0 };
  for (const { coverage, count } of rows) counts[coverage] = count;
  return counts;
}
