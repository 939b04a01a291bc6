// The lists of all repos, tags and families.
import { type SQL, sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { toTagName } from "../record/names.js";
import { toStorableText } from "../record/text.js";
import { compileFilter } from "./filter.js";
import { activeFields, type ErrorFilter } from "./filter-input.js";
import {
  FAMILY_COLUMNS,
  type FamilyRow,
  REPO_COLUMNS,
  type RepoRow,
  TAG_COLUMNS,
  type TagRow,
} from "./hubs.js";
import { escapeLike } from "./like.js";
import {
  countKey,
  type Listing,
  newestFirstKey,
  type Order,
  orderAndLimit,
  type PageArgs,
  parsePageArgs,
  reversedIf,
  type SortKey,
  textKey,
  toPage,
  withinCursors,
} from "./paging.js";
import { DIMENSIONS } from "./stats/dimensions.js";
import { chooseSource } from "./stats/sources.js";

export type RepoOrder = "NAME" | "ERROR_COUNT" | "STARS" | "ANALYZED_AT";
export type GroupOrder = "NAME" | "ERROR_COUNT" | "REPO_COUNT";

interface ListArgs<OrderName> extends PageArgs {
  matching?: string | null | undefined;
  filter?: ErrorFilter | null | undefined;
  orderBy: OrderName;
  reverse: boolean;
}

const HUBS = {
  repo: { table: sql`repos`, columns: REPO_COLUMNS },
  tag: { table: sql`tags`, columns: TAG_COLUMNS },
  family: { table: sql`families`, columns: FAMILY_COLUMNS },
};

type Hub = keyof typeof HUBS;

/** A condition on a hub's table: it has an error that the filter selects. */
async function hasSuchError(session: Session, hub: Hub, { filter }: ListArgs<unknown>): Promise<SQL> {
  if (activeFields(filter).length === 0) return sql`true`;
  const { from } = chooseSource([hub], filter);
  return sql`key in (select ${DIMENSIONS[hub].key} from ${from} where ${await compileFilter(session, filter)})`;
}

async function listing<Row>(
  session: Session,
  hub: Hub,
  condition: SQL,
  order: Order<Row>,
  args: ListArgs<unknown>,
): Promise<Listing<Row>> {
  const { table, columns } = HUBS[hub];
  const request = parsePageArgs(reversedIf(args.reverse, order), args);
  const fromWhere = sql`from ${table} where ${condition} and ${await hasSuchError(session, hub, args)}`;
  return {
    page: async () =>
      toPage(
        request,
        await session.rows<Row>(
          sql`select ${columns} ${fromWhere} and ${withinCursors(request)} ${orderAndLimit(request)}`,
        ),
      ),
    count: async () =>
      (await session.rows<{ count: number }>(sql`select count(*) ${fromWhere}`))[0]?.count ?? 0,
  };
}

function contains(column: SQL, text: string | null | undefined): SQL {
  return text ? sql`${column} like ${`%${escapeLike(text)}%`}` : sql`true`;
}

/** Spells a piece of a name as names are stored, so that "Null pointer" finds null-pointer. */
function asPieceOfTag(text: string | null | undefined): string | undefined {
  return text ? toTagName(text) || text.trim() : undefined;
}

function groupOrder<Row extends TagRow | FamilyRow>(
  list: string,
  orderBy: GroupOrder,
  byName: SortKey<Row>,
): Order<Row> {
  const leading: Record<GroupOrder, SortKey<Row>[]> = {
    NAME: [],
    ERROR_COUNT: [countKey(sql`error_count`, (row) => row.errorCount)],
    REPO_COUNT: [countKey(sql`repo_count`, (row) => row.repoCount)],
  };
  return { name: `${list} ${orderBy}`, keys: [...leading[orderBy], byName] };
}

const REPO_ORDERS: Record<RepoOrder, SortKey<RepoRow>[]> = {
  NAME: [],
  ERROR_COUNT: [countKey(sql`error_count`, (repo) => repo.errorCount)],
  STARS: [countKey(sql`coalesce(stars, -1)`, (repo) => repo.stars ?? -1)],
  ANALYZED_AT: [newestFirstKey(sql`analyzed_at`, (repo) => repo.analyzedAt)],
};

export function listRepos(
  session: Session,
  args: ListArgs<RepoOrder> & { language?: string | null | undefined },
): Promise<Listing<RepoRow>> {
  const keys = [...REPO_ORDERS[args.orderBy], textKey<RepoRow>(sql`folded_name`, (repo) => repo.foldedName)];
  const inLanguage = args.language
    ? sql`lower(language collate "C") = lower(${toStorableText(args.language)} collate "C")`
    : sql`true`;
  const condition = sql`${contains(sql`folded_name`, args.matching?.trim().toLowerCase())} and ${inLanguage}`;
  return listing(session, "repo", condition, { name: `repos ${args.orderBy}`, keys }, args);
}

export function listTags(session: Session, args: ListArgs<GroupOrder>): Promise<Listing<TagRow>> {
  const byName = textKey<TagRow>(sql`name`, (tag) => tag.name);
  const condition = contains(sql`name`, asPieceOfTag(args.matching));
  return listing(session, "tag", condition, groupOrder("tags", args.orderBy, byName), args);
}

export function listFamilies(
  session: Session,
  args: ListArgs<GroupOrder> & { minRepos?: number | null | undefined },
): Promise<Listing<FamilyRow>> {
  const bySlug = textKey<FamilyRow>(sql`slug`, (family) => family.slug);
  const condition = sql`${contains(sql`slug`, asPieceOfTag(args.matching))} and repo_count >= ${args.minRepos ?? 0}`;
  return listing(session, "family", condition, groupOrder("families", args.orderBy, bySlug), args);
}
