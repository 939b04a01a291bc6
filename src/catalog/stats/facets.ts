import { type SQL, sql } from "drizzle-orm";
import type { Session } from "../../db/session.js";
import { type ErrorScope, forEachScope, numberScopes } from "../error-scope.js";
import { compileFilter } from "../filter.js";
import type { ErrorFilter } from "../filter-input.js";
import { byParent } from "../paging.js";
import { DIMENSIONS, type Dimension } from "./dimensions.js";
import { selectGroups } from "./groups.js";
import { type CountSource, chooseSource } from "./sources.js";

export interface FacetValue {
  value: string | number;
  count: number;
}

export interface FacetArgs {
  filter?: ErrorFilter | null | undefined;
  by: Dimension;
  top: number;
}

/** Selects FacetValues, largest first. */
export function selectFacet(source: CountSource, condition: SQL, by: Dimension, top: number): SQL {
  const where = sql`${condition} and ${DIMENSIONS[by].key} is not null`;
  const groups = selectGroups({ source, where, dimensions: [by], limit: top, withRepoCount: false });
  return sql`select ${sql.identifier(by)} as value, count from (${groups}) groups`;
}

/** A facet for each scope. The scopes must all have one shape. */
export async function facetErrors(
  session: Session,
  scopes: readonly ErrorScope[],
  { filter, by, top }: FacetArgs,
): Promise<FacetValue[][]> {
  const source = chooseSource([by], filter, scopes[0]);
  const wanted = await compileFilter(session, filter);
  const rows = await session.rows<FacetValue & { parent: number }>(
    forEachScope(numberScopes(scopes), (confined) =>
      selectFacet(source, sql`${confined} and ${wanted}`, by, top),
    ),
  );
  return byParent(rows, scopes.length);
}
