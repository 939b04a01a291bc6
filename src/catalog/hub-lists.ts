// The lists of all repos, tags and families.
import { type SQL, sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { toTagName } from "../record/names.js";
import { toStorableText } from "../record/text.js";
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
  type Order,
  orderAndLimit,
  type PageArgs,
  parsePageArgs,
  type SortKey,
  textKey,
  toPage,
  withinCursors,
} from "./paging.js";

export type RepoOrder = "NAME" | "ERROR_COUNT" | "STARS";
export type GroupOrder = "NAME" | "ERROR_COUNT" | "REPO_COUNT";

interface ListArgs<OrderName> extends PageArgs {
  matching?: string | null | undefined;
  orderBy: OrderName;
}

function listing<Row>(
  session: Session,
  columns: SQL,
  fromWhere: SQL,
  order: Order<Row>,
  args: PageArgs,
): Listing<Row> {
  const request = parsePageArgs(order, args);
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

export function listRepos(
  session: Session,
  args: ListArgs<RepoOrder> & { language?: string | null | undefined },
): Listing<RepoRow> {
  const leading: Record<RepoOrder, SortKey<RepoRow>[]> = {
    NAME: [],
    ERROR_COUNT: [countKey(sql`error_count`, (repo) => repo.errorCount)],
    STARS: [countKey(sql`coalesce(stars, -1)`, (repo) => repo.stars ?? -1)],
  };
  const keys = [...leading[args.orderBy], textKey<RepoRow>(sql`folded_name`, (repo) => repo.foldedName)];
  const inLanguage = args.language
    ? sql`lower(language collate "C") = lower(${toStorableText(args.language)} collate "C")`
    : sql`true`;
  const fromWhere = sql`from repos where ${contains(sql`folded_name`, args.matching?.trim().toLowerCase())} and ${inLanguage}`;
  return listing(session, REPO_COLUMNS, fromWhere, { name: `repos ${args.orderBy}`, keys }, args);
}

export function listTags(session: Session, args: ListArgs<GroupOrder>): Listing<TagRow> {
  const order = groupOrder<TagRow>(
    "tags",
    args.orderBy,
    textKey(sql`name`, (tag) => tag.name),
  );
  return listing(
    session,
    TAG_COLUMNS,
    sql`from tags where ${contains(sql`name`, asPieceOfTag(args.matching))}`,
    order,
    args,
  );
}

export function listFamilies(
  session: Session,
  args: ListArgs<GroupOrder> & { minRepos?: number | null | undefined },
): Listing<FamilyRow> {
  const order = groupOrder<FamilyRow>(
    "families",
    args.orderBy,
    textKey(sql`slug`, (family) => family.slug),
  );
  const fromWhere = sql`from families where ${contains(sql`slug`, asPieceOfTag(args.matching))} and repo_count >= ${args.minRepos ?? 0}`;
  return listing(session, FAMILY_COLUMNS, fromWhere, order, args);
}
