// From who needs whom, to which packages are direct and which are only for development.
import type { Listed } from "./ecosystem.js";

export interface GraphNode {
  /** Null for the project's own code, such as a member of its workspace. */
  release: Omit<Listed, "direct" | "development"> | null;
  /** The keys of other nodes. A key that no node has is passed over. */
  needs: string[];
  /** Counts only in a root. */
  developmentNeeds?: string[];
}

export type Graph = Map<string, GraphNode>;

/** Every node that the keys lead to, and whether the project's own code needs it. */
function reach(graph: Graph, keys: string[]): Map<string, boolean> {
  const reached = new Map(keys.map((key) => [key, true]));
  // A Map's iterator also visits what is added on the way.
  for (const key of reached.keys()) {
    const node = graph.get(key);
    for (const need of node?.needs ?? []) reached.set(need, reached.get(need) || node?.release === null);
  }
  return reached;
}

export function listGraph(graph: Graph, roots: GraphNode[]): Listed[] {
  const needed = reach(
    graph,
    roots.flatMap(({ needs }) => needs),
  );
  const forDevelopment = reach(
    graph,
    roots.flatMap(({ developmentNeeds = [] }) => developmentNeeds),
  );
  return [...graph].flatMap(([key, { release }]) => {
    const direct = needed.get(key) ?? forDevelopment.get(key);
    return release && direct !== undefined ? { ...release, direct, development: !needed.has(key) } : [];
  });
}

/** For a file that does not say what the project asked for: whatever nothing else needs, and one of each cycle. */
export function inferRoot(graph: Graph): GraphNode {
  const needed = new Set([...graph.values()].flatMap(({ needs }) => needs));
  const needs = [...graph.keys()].filter((key) => !needed.has(key));
  const reached = new Set(reach(graph, needs).keys());
  for (const key of graph.keys()) {
    if (reached.has(key)) continue;
    needs.push(key);
    for (const other of reach(graph, [key]).keys()) reached.add(other);
  }
  return { release: null, needs };
}
