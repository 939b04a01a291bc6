import type { ArgBuilder, ArgumentRef } from "@pothos/core";
import { UNSTORED_KEY } from "../../catalog/hubs.js";
import { checkSize } from "../../catalog/paging.js";
import { findPath, MAX_HOPS, NO_PATH, type Path } from "../../graph/traverse/path.js";
import { findSubgraph, MAX_DEPTH, MAX_NODES, type Subgraph } from "../../graph/traverse/subgraph.js";
import type { EdgeKind, GraphEdge, NodeRef } from "../../graph/traverse/walk.js";
import { BadInput } from "../../record/faults.js";
import { builder, type Types } from "../builder.js";
import type { Context } from "../context.js";
import { defineEnum } from "../enums.js";
import { findNode, NODE_KINDS, required, withKind } from "../nodes.js";
import { type AnyNode, GraphNodeRef } from "../refs.js";

const EdgeKindEnum = defineEnum<EdgeKind>(
  "EdgeKind",
  "The kinds of edge in the graph.",
  Object.assign({}, ...Object.values(NODE_KINDS).map(({ edges }) => edges)),
);

async function rowsOf(context: Context, nodes: NodeRef[]): Promise<(AnyNode | Promise<AnyNode>)[]> {
  await context.throttle?.turnFor(nodes.length);
  return nodes.map(({ kind, key }) => required(withKind(kind, NODE_KINDS[kind].load(context, key))));
}

/** Leaves out the ids that name nothing in the database. */
async function refsOf(context: Context, ids: string[]): Promise<NodeRef[]> {
  const nodes = await Promise.all(ids.map((id) => findNode(context, id)));
  return nodes.flatMap((node) =>
    node && node.key !== UNSTORED_KEY ? [{ kind: node.nodeKind, key: node.key }] : [],
  );
}

const GraphEdgeRef = builder.objectRef<GraphEdge>("GraphEdge").implement({
  description:
    "An edge. It points from an error to its repo, tag, family or related error, from a service to a package, or from either to a repo.",
  fields: (t) => ({
    id: t.id({
      description: "The same for this edge in every answer, so that a drawing can merge several.",
      resolve: ({ source, target }) => `${source}->${target}`,
    }),
    source: t.exposeID("source", { description: "The id of the node that it starts at." }),
    target: t.exposeID("target", { description: "The id of the node that it points to." }),
    kind: t.expose("kind", { type: EdgeKindEnum, description: "What it means." }),
    score: t.exposeFloat("score", {
      nullable: true,
      description: "For a RELATED edge, how closely the two are related, up to 1.",
    }),
  }),
});

const SubgraphRef = builder.objectRef<Subgraph>("Subgraph").implement({
  description: "A part of the graph, ready to be drawn.",
  fields: (t) => ({
    nodes: t.field({
      type: [GraphNodeRef],
      description: "The roots, then the other nodes, nearest first.",
      resolve: ({ nodes }, _args, context) => rowsOf(context, nodes),
    }),
    edges: t.expose("edges", {
      type: [GraphEdgeRef],
      description: "Every edge of the chosen kinds whose two ends are among `nodes`.",
    }),
    truncated: t.exposeBoolean("truncated", {
      description: "Whether more than `maxNodes` nodes lie within `depth` hops, so that some were left out.",
    }),
  }),
});

const PathRef = builder.objectRef<Path>("Path").implement({
  description: "A way from one node to another.",
  fields: (t) => ({
    found: t.exposeBoolean("found", {
      description:
        "Whether a path was found. If neither this nor `truncated`, there is none within `maxHops`.",
    }),
    nodes: t.field({
      type: [GraphNodeRef],
      description: "The nodes on the way, both ends included. Empty if no path was found.",
      extensions: { cost: { items: MAX_HOPS } },
      resolve: ({ nodes }, _args, context) => rowsOf(context, nodes),
    }),
    edges: t.expose("edges", {
      type: [GraphEdgeRef],
      description: "The edge between each node and the next. It may point either way.",
      extensions: { cost: { items: MAX_HOPS } },
    }),
    truncated: t.exposeBoolean("truncated", {
      description:
        "Whether the search had to pass over part of the graph. A path that it found is real, but there may be a better one.",
    }),
  }),
});

function viaArg(arg: ArgBuilder<Types>): ArgumentRef<Types, EdgeKind[] | null | undefined> {
  return arg({
    type: [EdgeKindEnum],
    description:
      "The kinds of edge to follow. Unless some are given: those of errors, and all if a service or a package is named.",
  });
}

builder.queryFields((t) => ({
  subgraph: t.field({
    type: SubgraphRef,
    description:
      "The nodes around some roots, and the edges among them. Edges are followed in both directions.",
    args: {
      roots: t.arg.idList({
        required: true,
        description: `Up to ${MAX_NODES} ids of nodes of any kind. One that names nothing is left out.`,
      }),
      depth: t.arg.int({
        required: true,
        defaultValue: 1,
        description: `How many hops to go, up to ${MAX_DEPTH}.`,
      }),
      via: viaArg(t.arg),
      maxNodes: t.arg.int({
        required: true,
        defaultValue: 100,
        description: `The most nodes to return, roots included, up to ${MAX_NODES}.`,
      }),
    },
    extensions: { cost: { points: 500, per: ["roots", 1] } },
    resolve: async (_root, { roots, depth, via, maxNodes }, context) => {
      if (roots.length > MAX_NODES) {
        throw new BadInput(`"roots" may hold ${MAX_NODES} ids, and holds ${roots.length}.`);
      }
      return findSubgraph(context.session, {
        depth: checkSize("depth", depth, MAX_DEPTH),
        maxNodes: checkSize("maxNodes", maxNodes, MAX_NODES),
        via: via ?? [],
        roots: await refsOf(context, roots),
      });
    },
  }),
  path: t.field({
    type: PathRef,
    description:
      "How two nodes are connected: a path with the fewest hops and, among those, the one whose repos, tags and families hold the fewest errors. Edges are followed in both directions.",
    args: {
      from: t.arg.id({
        required: true,
        description: "The id of the node to start at.",
      }),
      to: t.arg.id({ required: true, description: "The id of the one to end at." }),
      via: viaArg(t.arg),
      maxHops: t.arg.int({
        required: true,
        defaultValue: 6,
        description: `The most edges that the path may have, up to ${MAX_HOPS}.`,
      }),
    },
    extensions: { cost: { points: 1_000 } },
    resolve: async (_root, args, context) => {
      const maxHops = checkSize("maxHops", args.maxHops, MAX_HOPS);
      const [from, to] = await refsOf(context, [args.from, args.to]);
      return from && to ? findPath(context.session, { from, to, via: args.via ?? [], maxHops }) : NO_PATH;
    },
  }),
}));
