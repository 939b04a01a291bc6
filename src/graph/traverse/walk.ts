// The nodes and edges of a traversal, and reading them from one snapshot.

import { sql } from "drizzle-orm";
import { intArray, type Session } from "../../db/session.js";
import { formatNodeId, type NodeKind } from "../../record/node-id.js";

const ERROR_EDGES = ["IN_REPO", "TAGGED", "IN_FAMILY", "RELATED"] as const;
const SERVICE_EDGES = ["DEPENDS_ON", "PUBLISHED_FROM"] as const;
export type EdgeKind = (typeof ERROR_EDGES | typeof SERVICE_EDGES)[number];
/** Services and packages count as hubs that hold no errors of their own. */
export type HubKind = Exclude<NodeKind, "ERROR">;

export interface NodeRef {
  kind: NodeKind;
  key: number;
}

export interface HubNode {
  kind: HubKind;
  key: number;
  id: string;
  /** How many errors it holds. 0 if the traversal does not follow its kind of edge. */
  size: number;
}

export interface ErrorNode {
  kind: "ERROR";
  key: number;
  id: string;
  /** Those that the traversal may step to: its repo, its family, then its tags. */
  hubs: HubNode[];
}

export type GraphNode = HubNode | ErrorNode;

export interface GraphEdge {
  source: string;
  target: string;
  kind: EdgeKind;
  score: number | null;
}

const EDGE_TO_HUB: Record<HubKind, EdgeKind> = {
  REPO: "IN_REPO",
  FAMILY: "IN_FAMILY",
  TAG: "TAGGED",
  SERVICE: "DEPENDS_ON",
  PACKAGE: "DEPENDS_ON",
};

export function isError(node: GraphNode): node is ErrorNode {
  return node.kind === "ERROR";
}

export function isHub(node: GraphNode): node is HubNode {
  return node.kind !== "ERROR";
}

export function membership(error: ErrorNode, hub: HubNode): GraphEdge {
  return { source: error.id, target: hub.id, kind: EDGE_TO_HUB[hub.kind], score: null };
}

/** Ties are broken by id, never by key, so that two databases with the same errors answer alike. */
export function byId(a: { id: string }, b: { id: string }): number {
  return Number(a.id > b.id) - Number(a.id < b.id);
}

export function keysOfKind(nodes: readonly NodeRef[], kind: NodeKind): number[] {
  return nodes.filter((node) => node.kind === kind).map((node) => node.key);
}

/** The best way known from one end of a path to a node. */
export interface Route<Node extends GraphNode = GraphNode> {
  node: Node;
  hops: number;
  /** The sizes of its hubs, added up. */
  cost: number;
  last: { route: Route; edge: GraphEdge } | null;
}

export function cheapestFirst(a: Route, b: Route): number {
  return a.hops - b.hops || a.cost - b.cost || byId(a.node, b.node);
}

/** One traversal: the snapshot that it reads, the edges that it follows, and the nodes read so far. */
export interface Walk {
  readonly tx: Session;
  readonly via: ReadonlySet<EdgeKind>;
  readonly errors: Map<number, ErrorNode>;
  readonly hubs: Record<HubKind, Map<number, HubNode>>;
}

/** With no kinds given, it follows those of errors, and the others too if it starts at a service or a package. */
export function walkGraph<Result>(
  session: Session,
  roots: readonly NodeRef[],
  via: readonly EdgeKind[],
  work: (walk: Walk) => Promise<Result>,
): Promise<Result> {
  const isAmongServices = roots.some(({ kind }) => kind === "SERVICE" || kind === "PACKAGE");
  const kinds = new Set(via.length > 0 ? via : [...ERROR_EDGES, ...(isAmongServices ? SERVICE_EDGES : [])]);
  return session.transaction(
    (tx) =>
      work({
        tx,
        via: kinds,
        errors: new Map(),
        hubs: { REPO: new Map(), FAMILY: new Map(), TAG: new Map(), SERVICE: new Map(), PACKAGE: new Map() },
      }),
    "snapshot",
  );
}

async function loadHubs(walk: Walk, refs: readonly NodeRef[]): Promise<void> {
  const missing = refs.filter(({ kind, key }) => kind !== "ERROR" && !walk.hubs[kind].has(key));
  if (missing.length === 0) return;
  const keys = (kind: HubKind): Set<number> => new Set(keysOfKind(missing, kind));
  const rows = await walk.tx.preparedRows<{ kind: HubKind; key: number; name: string; size: number }>(sql`
    select 'REPO' as kind, key, name collate "C", error_count as size
    from repos where key = any(${intArray(keys("REPO"))})
    union all select 'FAMILY', key, slug, error_count from families where key = any(${intArray(keys("FAMILY"))})
    union all select 'TAG', key, name, error_count from tags where key = any(${intArray(keys("TAG"))})
    union all select 'SERVICE', key, name, 0 from services where key = any(${intArray(keys("SERVICE"))})
    union all select 'PACKAGE', key, purl, 0 from packages where key = any(${intArray(keys("PACKAGE"))})`);
  for (const { kind, key, name, size } of rows) {
    const followed = walk.via.has(EDGE_TO_HUB[kind]);
    walk.hubs[kind].set(key, { kind, key, id: formatNodeId(kind, name), size: followed ? size : 0 });
  }
}

interface ErrorRow {
  key: number;
  id: string;
  repo_key: number;
  family_key: number | null;
  tag_keys: number[];
}

function hubRefsOf(walk: Walk, row: ErrorRow): { kind: HubKind; key: number }[] {
  const refs: { kind: HubKind; key: number }[] = [{ kind: "REPO", key: row.repo_key }];
  if (row.family_key !== null) refs.push({ kind: "FAMILY", key: row.family_key });
  for (const key of row.tag_keys) refs.push({ kind: "TAG", key });
  return refs.filter(({ kind }) => walk.via.has(EDGE_TO_HUB[kind]));
}

/** In the order of the keys. */
export async function loadErrors(walk: Walk, keys: readonly number[]): Promise<ErrorNode[]> {
  const missing = new Set(keys.filter((key) => !walk.errors.has(key)));
  if (missing.size > 0) {
    const rows = await walk.tx.preparedRows<ErrorRow>(sql`
      select key, id, repo_key, family_key, tag_keys from errors where key = any(${intArray(missing)})`);
    const refs = rows.map((row) => hubRefsOf(walk, row));
    await loadHubs(walk, refs.flat());
    rows.forEach(({ key, id }, index) => {
      const hubs = refs[index]?.flatMap((ref) => walk.hubs[ref.kind].get(ref.key) ?? []) ?? [];
      walk.errors.set(key, { kind: "ERROR", key, id, hubs });
    });
  }
  return keys.flatMap((key) => walk.errors.get(key) ?? []);
}

/** In the order given, without any that have gone. */
export async function loadNodes(walk: Walk, refs: readonly NodeRef[]): Promise<GraphNode[]> {
  await loadErrors(walk, keysOfKind(refs, "ERROR"));
  await loadHubs(walk, refs);
  return refs.flatMap(({ kind, key }) => (kind === "ERROR" ? walk.errors : walk.hubs[kind]).get(key) ?? []);
}
