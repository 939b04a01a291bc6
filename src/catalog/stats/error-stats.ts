import { sql } from "drizzle-orm";
import type { Session } from "../../db/session.js";
import { BadInput } from "../../record/faults.js";
import { compileFilter } from "../filter.js";
import type { ErrorFilter } from "../filter-input.js";
import { checkTop } from "../paging.js";
import type { Dimension } from "./dimensions.js";
import { selectGroups } from "./groups.js";
import { chooseSource } from "./sources.js";

export const MAX_DIMENSIONS = 3;

export interface ErrorStat extends Partial<Record<Dimension, string | number | null>> {
  count: number;
  repoCount: number;
}

export interface ErrorStats {
  rows: ErrorStat[];
  truncated: boolean;
}

interface StatsArgs {
  filter?: ErrorFilter | null | undefined;
  groupBy: readonly Dimension[];
  top: number;
}

export async function errorStats(session: Session, { filter, groupBy, top }: StatsArgs): Promise<ErrorStats> {
  const dimensions = [...new Set(groupBy)];
  if (dimensions.length > MAX_DIMENSIONS)
    throw new BadInput(`"groupBy" takes ${MAX_DIMENSIONS} dimensions at most, and has ${dimensions.length}.`);
  const limit = checkTop(top) + 1;
  const source = chooseSource(dimensions, filter);
  const where = await compileFilter(session, filter);

  const rows = await session.rows<ErrorStat>(
    dimensions.length > 0
      ? selectGroups({ source, where, dimensions, limit, withRepoCount: true })
      : sql`
          select coalesce(sum(count), 0) as count, count(*) as "repoCount"
          from (select ${source.count} as count from ${source.from} where ${where} group by errors.repo_key) by_repo`,
  );
  return { rows: rows.slice(0, top), truncated: rows.length > top };
}
