import { MAX_TOP } from "../../catalog/paging.js";
import { BadInput } from "../../record/faults.js";
import { formatNodeId, type NodeKind } from "../../record/node-id.js";
import { builder } from "../builder.js";
import { defineEnum } from "../enums.js";
import { findNode, NODE_KINDS, type NodeKindDefinition } from "../nodes.js";
import { LOOK_UP } from "../policy.js";
import { GraphNodeRef, NodeRef } from "../refs.js";

const MAX_IDS = MAX_TOP;
const KINDS = Object.entries(NODE_KINDS) as [NodeKind, NodeKindDefinition][];

const NodeKindEnum = defineEnum(
  "NodeKind",
  "The kinds of node in the graph.",
  Object.fromEntries(KINDS.map(([kind, { type }]) => [kind, `Its type is \`${type.name}\`.`])),
);

const ID = {
  description:
    "An error's id is its record's 16 hex digits. The others read `repo:owner/name`, `tag:name`, `family:slug`, `service:name` and `package:purl`.",
};
const KIND = { type: NodeKindEnum, description: "Which kind of node this is." };
const LABEL = {
  description:
    "A short name: an error's code or else the start of its message, a family's slug, or else the node's name.",
};
const PAGE_URL = {
  description:
    "The address of its page for people, for a portal, an alert or a dashboard to link to. It starts with the server's public URL or mount path.",
};

NodeRef.implement({
  description: "Something with an id, by which `Query.node` finds it again.",
  fields: (t) => ({ id: t.id(ID) }),
});

GraphNodeRef.implement({
  description: "An error, repo, tag, family, service or package, with what is needed to draw it in a graph.",
  interfaces: [NodeRef],
  fields: (t) => {
    const extensions = { columns: KINDS.flatMap(([, { columns = [] }]) => columns) };
    return {
      kind: t.field(KIND),
      label: t.string({ ...LABEL, extensions }),
      url: t.string({ ...PAGE_URL, extensions }),
    };
  },
});

for (const [kind, { type, nameOf, labelOf = nameOf, pathOf, columns = [] }] of KINDS) {
  builder.objectFields(type, (t) => ({
    id: t.id({ ...ID, resolve: (row) => formatNodeId(kind, nameOf(row)) }),
    kind: t.field({ ...KIND, resolve: () => kind }),
    label: t.string({ ...LABEL, extensions: { columns }, resolve: (row) => labelOf(row) }),
    url: t.string({
      ...PAGE_URL,
      extensions: { columns },
      resolve: async (row, _args, context) => context.baseUrl + (await pathOf(row, context)),
    }),
  }));
}

builder.queryFields((t) => ({
  node: t.field({
    type: NodeRef,
    nullable: true,
    description: "The node with this id.",
    args: { id: t.arg.id({ required: true, description: "Such as `repo:axios/axios` or `tag:http`." }) },
    extensions: { cost: LOOK_UP },
    resolve: (_root, { id }, context) => findNode(context, id),
  }),
  nodes: t.field({
    type: [NodeRef],
    nullable: { list: false, items: true },
    description: "The nodes with these ids, in the same order, with null for each that is not found.",
    args: { ids: t.arg.idList({ required: true, description: `Up to ${MAX_IDS} ids, of any kinds.` }) },
    extensions: { cost: { points: 1, items: "ids" } },
    resolve: (_root, { ids }, context) => {
      if (ids.length > MAX_IDS) throw new BadInput(`"ids" may hold ${MAX_IDS} ids, and holds ${ids.length}.`);
      return ids.map(async (id) => {
        await context.throttle?.turnFor(1);
        return findNode(context, id);
      });
    },
  }),
}));
