// Joins the two sides of a path search through an error that lies in a hub of each, without reading either hub's members.
import { sql } from "drizzle-orm";
import { intArray, textArray } from "../../db/session.js";
import { inHub } from "./members.js";
import {
  cheapestFirst,
  type ErrorNode,
  type HubNode,
  keysOfKind,
  loadErrors,
  type Route,
  type Walk,
} from "./walk.js";

type HubRoute = Route<HubNode>;

/** A statement takes about as long as scanning this many rows. */
const STATEMENT_COST = 500;

const LARGE_HUB = 5000;
const PROBED_ERRORS = 1000;

interface Member {
  key: number;
  /** Of the route to the other hub that it is in. */
  cost: number;
}

/** Two large hubs may share thousands of errors. Then the first of them is among the graph's first few. */
async function probe(walk: Walk, hub: HubNode, other: HubRoute | undefined): Promise<Member | undefined> {
  if (!other || Math.min(hub.size, other.node.size) < LARGE_HUB) return undefined;
  const [row] = await walk.tx.rows<{ key: number }>(sql`
    select key from (select * from errors order by id limit ${PROBED_ERRORS}) first
    where ${inHub(hub)} and ${inHub(other.node)} order by id limit 1`);
  return row && { key: row.key, cost: other.cost };
}

/** The hub's member that is in the cheapest of the other hubs, and of those the first by id. */
async function bestMember(walk: Walk, hub: HubNode, others: HubRoute[]): Promise<Member | undefined> {
  const probed = await probe(walk, hub, others[0]);
  if (probed) return probed;

  const nodes = others.map((route) => route.node);
  const [row] = await walk.tx.rows<Member>(sql`
    with shared as materialized (
      select key, id, repo_key, family_key, tag_keys from errors
      where ${inHub(hub)} and (
        repo_key = any(${intArray(keysOfKind(nodes, "REPO"))})
        or family_key = any(${intArray(keysOfKind(nodes, "FAMILY"))})
        or tag_keys && ${intArray(keysOfKind(nodes, "TAG"))})
    )
    select shared.key, cost
    from shared, lateral (
      select 'REPO', repo_key union all select 'FAMILY', family_key union all select 'TAG', unnest(tag_keys)
    ) own(kind, hub_key)
    join unnest(
      ${textArray(nodes.map((node) => node.kind))},
      ${intArray(nodes.map((node) => node.key))},
      ${intArray(others.map((route) => route.cost))}
    ) other(kind, hub_key, cost) using (kind, hub_key)
    order by cost, id limit 1`);
  return row;
}

function scanCost(routes: HubRoute[]): number {
  return routes.reduce((sum, { node }) => sum + node.size + STATEMENT_COST, 0);
}

/**
 * The error that joins the cheapest pair of hubs, one from each side, if that costs less than `bound`.
 * It tries the cheapest hubs first, so the large ones are scanned only if nothing smaller will do.
 */
export async function findBridge(
  walk: Walk,
  ours: HubRoute[],
  theirs: HubRoute[],
  bound: number,
): Promise<ErrorNode[]> {
  let [near, far] = [ours.toSorted(cheapestFirst), theirs.toSorted(cheapestFirst)];
  let best: { key: number | null; cost: number } = { key: null, cost: bound };
  for (;;) {
    near = near.filter(({ cost }) => cost + (far[0]?.cost ?? Infinity) < best.cost);
    far = far.filter(({ cost }) => cost + (near[0]?.cost ?? Infinity) < best.cost);
    if (scanCost(far) < scanCost(near)) [near, far] = [far, near];
    const hub = near.shift();
    if (!hub) return loadErrors(walk, best.key === null ? [] : [best.key]);
    const member = await bestMember(
      walk,
      hub.node,
      far.filter(({ cost }) => hub.cost + cost < best.cost),
    );
    if (member) best = { key: member.key, cost: hub.cost + member.cost };
  }
}
