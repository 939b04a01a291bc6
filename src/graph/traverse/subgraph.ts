import type { Session } from "../../db/session.js";
import { linksFrom } from "./links.js";
import { membersOf } from "./members.js";
import { edgesAmong, stepsFrom } from "./steps.js";
import {
  type EdgeKind,
  type GraphEdge,
  type GraphNode,
  isError,
  isHub,
  keysOfKind,
  loadNodes,
  type NodeRef,
  type Walk,
  walkGraph,
} from "./walk.js";

export const MAX_DEPTH = 3;
export const MAX_NODES = 500;

/** A few errors have neighbours enough to fill most subgraphs, so the rest are seldom read. */
const ERRORS_AT_ONCE = 20;

export interface SubgraphRequest {
  roots: NodeRef[];
  depth: number;
  via: EdgeKind[];
  maxNodes: number;
}

export interface Subgraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  truncated: boolean;
}

/** Adds the frontier's neighbours, until there are none left or `nodes` holds more than `maxNodes`. */
async function addNeighbours(
  walk: Walk,
  frontier: GraphNode[],
  nodes: Set<GraphNode>,
  maxNodes: number,
): Promise<void> {
  for (const step of await linksFrom(walk, frontier)) nodes.add(step.to);
  const errors = frontier.filter(isError);
  while (errors.length > 0 && nodes.size <= maxNodes) {
    for (const step of await stepsFrom(walk, errors.splice(0, ERRORS_AT_ONCE))) nodes.add(step.to);
  }
  const known = keysOfKind([...nodes], "ERROR");
  for (const member of await membersOf(walk, frontier.filter(isHub), maxNodes + 1 - nodes.size, known)) {
    nodes.add(member);
  }
}

/** The nodes nearest to the roots, and every edge among them. */
export function findSubgraph(
  session: Session,
  { roots, depth, via, maxNodes }: SubgraphRequest,
): Promise<Subgraph> {
  return walkGraph(session, roots, via, async (walk) => {
    const reached = new Set(await loadNodes(walk, roots));
    let expanded = 0;
    for (let hop = 0; hop < depth && reached.size <= maxNodes; hop++) {
      const frontier = [...reached].slice(expanded);
      expanded = reached.size;
      await addNeighbours(walk, frontier, reached, maxNodes);
    }
    const nodes = [...reached].slice(0, maxNodes);
    const kept = new Set(nodes);
    const links = (await linksFrom(walk, nodes)).filter(
      ({ from, to, edge }) => edge.source === from.id && kept.has(to),
    );
    const edges = [
      ...links.map(({ edge }) => edge),
      ...(await edgesAmong(walk, nodes.filter(isError), kept)),
    ];
    return { nodes, edges, truncated: reached.size > maxNodes };
  });
}
