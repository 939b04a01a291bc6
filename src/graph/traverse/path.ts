// The shortest path, by a breadth-first search from each end. Each side sees one hop past its frontier, so two
// sides that have gone `a` and `b` hops find every path of up to a + b + 2 hops without reading a hub's members.

import type { Session } from "../../db/session.js";
import { findBridge } from "./bridge.js";
import { linksFrom } from "./links.js";
import { connectorsOf, membersOf } from "./members.js";
import { stepsFrom } from "./steps.js";
import {
  byId,
  cheapestFirst,
  type EdgeKind,
  type ErrorNode,
  type GraphEdge,
  type GraphNode,
  type HubNode,
  isError,
  isHub,
  keysOfKind,
  loadNodes,
  membership,
  type NodeRef,
  type Route,
  type Walk,
  walkGraph,
} from "./walk.js";

/** The most errors in a frontier. With related edges, each of them brings some fifteen more to read. */
const MOST_ERRORS = 3000;
const MOST_ERRORS_WITH_RELATED = 400;
/** A frontier that must be cut can prove nothing, and a small one finds a path almost as well. */
const ERRORS_IN_CUT_FRONTIER = 120;

interface Side {
  depth: number;
  /** Every node within `depth` hops. */
  reached: Map<GraphNode, Route>;
  /** The hubs at exactly `depth` hops. Their members are one hop further, and have not been read. */
  hubs: Route<HubNode>[];
  /** The other nodes that are one hop further. */
  next: Map<GraphNode, Route>;
  /** Whether a frontier had to be cut, so that `reached` lacks some nodes. */
  truncated: boolean;
}

function sizeOf(node: GraphNode): number {
  return isHub(node) ? node.size : 0;
}

function extend(route: Route, node: GraphNode, edge: GraphEdge): Route {
  return { node, hops: route.hops + 1, cost: route.cost + sizeOf(node), last: { route, edge } };
}

/** The best route to a node that lies within one hop of what the side has reached. */
function routeTo(side: Side, node: GraphNode): Route | undefined {
  let best = side.reached.get(node) ?? side.next.get(node);
  if (isHub(node)) return best;
  for (const hub of node.hubs) {
    const toHub = side.reached.get(hub);
    const route = toHub && extend(toHub, node, membership(node, hub));
    if (route && (!best || cheapestFirst(route, best) < 0)) best = route;
  }
  return best;
}

async function settle(walk: Walk, side: Side, frontier: Route[]): Promise<void> {
  for (const route of frontier) side.reached.set(route.node, route);
  side.hubs = frontier.filter((route): route is Route<HubNode> => sizeOf(route.node) > 0);
  side.next = new Map();
  const nodes = frontier.map((route) => route.node);
  const steps = [...(await stepsFrom(walk, nodes.filter(isError))), ...(await linksFrom(walk, nodes))];
  for (const { from, to, edge } of steps) {
    const start = side.reached.get(from);
    if (!start || side.reached.has(to)) continue;
    const route = extend(start, to, edge);
    if (route.cost < (side.next.get(to)?.cost ?? Infinity)) side.next.set(to, route);
  }
}

async function startSide(walk: Walk, node: GraphNode): Promise<Side> {
  const side: Side = { depth: 0, reached: new Map(), hubs: [], next: new Map(), truncated: false };
  await settle(walk, side, [{ node, hops: 0, cost: sizeOf(node), last: null }]);
  return side;
}

/** At most this many nodes lie one hop further. None means that the side has seen all that it can reach. */
function breadthOf(side: Side): number {
  return side.hubs.reduce((sum, { node }) => sum + node.size, side.next.size);
}

function membersBeyond(walk: Walk, side: Side, count: number): Promise<ErrorNode[]> {
  const hubs = side.hubs.map((route) => route.node);
  // With only repos and families to step to, errors that have both in common lead to the same places.
  if (!walk.via.has("RELATED") && !walk.via.has("TAGGED")) return connectorsOf(walk, hubs, count);
  return membersOf(walk, hubs, count, keysOfKind([...side.reached.keys()], "ERROR"));
}

/** Moves the frontier one hop further. */
async function advance(walk: Walk, side: Side): Promise<void> {
  const limit = walk.via.has("RELATED") ? MOST_ERRORS_WITH_RELATED : MOST_ERRORS;
  const members = await membersBeyond(walk, side, limit + 1);
  const routes = [...new Set([...side.next.keys(), ...members])]
    .filter((node) => !side.reached.has(node))
    .flatMap((node) => routeTo(side, node) ?? [])
    .sort(cheapestFirst);
  const toErrors = routes.filter((route) => isError(route.node));
  const cut = members.length > limit || toErrors.length > limit;
  const kept = cut ? toErrors.slice(0, ERRORS_IN_CUT_FRONTIER) : toErrors;
  side.truncated ||= cut;
  side.depth++;
  await settle(walk, side, [...routes.filter((route) => isHub(route.node)), ...kept]);
}

export const MAX_HOPS = 10;

interface PathRequest {
  from: NodeRef;
  to: NodeRef;
  via: EdgeKind[];
  maxHops: number;
}

export interface Path {
  found: boolean;
  nodes: GraphNode[];
  edges: GraphEdge[];
  truncated: boolean;
}

export const NO_PATH: Path = { found: false, nodes: [], edges: [], truncated: false };

/** Two routes to the same node, one from each end. */
interface Meeting {
  there: Route;
  back: Route;
  hops: number;
  cost: number;
}

function bestMeeting(start: Side, end: Side, nodes: GraphNode[]): Meeting | undefined {
  const meetings = nodes.flatMap((node) => {
    const there = routeTo(start, node);
    const back = there && routeTo(end, node);
    if (!there || !back) return [];
    return { there, back, hops: there.hops + back.hops, cost: there.cost + back.cost - sizeOf(node) };
  });
  return meetings.sort((a, b) => a.hops - b.hops || a.cost - b.cost || byId(a.there.node, b.there.node))[0];
}

async function meet(walk: Walk, start: Side, end: Side): Promise<Meeting | undefined> {
  const direct = bestMeeting(start, end, [...start.next.keys(), ...end.next.keys()]);
  if (direct && direct.hops < start.depth + end.depth + 2) return direct;
  const bridge = await findBridge(walk, start.hubs, end.hubs, direct?.cost ?? Infinity);
  return bestMeeting(start, end, bridge) ?? direct;
}

/** From the route's node back to where it began. */
function unwind(route: Route): Pick<Path, "nodes" | "edges"> {
  const rest = route.last ? unwind(route.last.route) : { nodes: [], edges: [] };
  return { nodes: [route.node, ...rest.nodes], edges: route.last ? [route.last.edge, ...rest.edges] : [] };
}

function join({ there, back }: Meeting): Pick<Path, "nodes" | "edges"> {
  const [first, second] = [unwind(there), unwind(back)];
  return {
    nodes: [...first.nodes.reverse(), ...second.nodes.slice(1)],
    edges: [...first.edges.reverse(), ...second.edges],
  };
}

/** A path with the fewest hops; among those, the one whose hubs hold the fewest errors in all. */
export function findPath(session: Session, { from, to, via, maxHops }: PathRequest): Promise<Path> {
  return walkGraph(session, [from, to], via, async (walk) => {
    const [origin, goal] = await loadNodes(walk, [from, to]);
    if (!origin || !goal) return NO_PATH;
    if (origin === goal) return { ...NO_PATH, found: true, nodes: [origin] };

    const [start, end] = [await startSide(walk, origin), await startSide(walk, goal)];
    // Every path of up to this many hops has been ruled out.
    let ruledOut = 0;
    for (;;) {
      const truncated = start.truncated || end.truncated;
      const meeting = await meet(walk, start, end);
      if (meeting && meeting.hops <= maxHops) {
        const unbeatable = meeting.hops === ruledOut + 1 && meeting.cost === sizeOf(origin) + sizeOf(goal);
        return { found: true, ...join(meeting), truncated: truncated && !unbeatable };
      }
      const searched = start.depth + end.depth + 2;
      if (!truncated) ruledOut = searched;
      const narrower = breadthOf(start) <= breadthOf(end) ? start : end;
      if (breadthOf(narrower) === 0 || searched >= maxHops) return { ...NO_PATH, truncated };
      await advance(walk, narrower);
    }
  });
}
