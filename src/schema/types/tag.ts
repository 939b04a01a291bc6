import { listTags } from "../../catalog/hub-lists.js";
import type { TagRow } from "../../catalog/hubs.js";
import { builder } from "../builder.js";
import { defineConnection, pageArgs, reverseArg } from "../connection.js";
import { GroupOrderEnum } from "../enums.js";
import { hubFilterArg } from "../error-filter.js";
import { ErrorConnectionRef, errorList, errorListArgs } from "../error-list.js";
import { findTag } from "../nodes.js";
import { HUB_LIST, LOOK_UP, NESTED_LIST } from "../policy.js";
import { GraphNodeRef, NodeRef, TagRef } from "../refs.js";

TagRef.implement({
  description: "A keyword on errors: a technology, a part of a library, or a kind of mistake.",
  interfaces: [NodeRef, GraphNodeRef],
  fields: (t) => ({
    name: t.exposeString("name", { description: "In kebab case, such as `connection-pool`." }),
    errorCount: t.exposeInt("errorCount", { description: "How many errors have it." }),
    repoCount: t.exposeInt("repoCount", { description: "How many repos those errors are in." }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "The errors that have it.",
      args: errorListArgs(t.arg),
      extensions: { cost: NESTED_LIST },
      resolve: (tag, args, context) => errorList(context, { tagKey: tag.key, size: tag.errorCount }, args),
    }),
  }),
});

const { connection } = defineConnection<TagRow, TagRow>({
  name: "Tag",
  description: "A page of a list of tags.",
  node: TagRef,
  nodeOf: (tag) => tag,
});

builder.queryFields((t) => ({
  tag: t.field({
    type: TagRef,
    nullable: true,
    description: "One tag, by its name.",
    args: { name: t.arg.string({ required: true, description: "Such as `http`." }) },
    extensions: { cost: LOOK_UP },
    resolve: (_root, { name }, context) => findTag(context, name),
  }),
  tags: t.field({
    type: connection,
    description: "The tags in the graph.",
    args: {
      matching: t.arg.string({
        description: "Keep those whose name holds this text. For drop-downs and completion.",
      }),
      orderBy: t.arg({
        type: GroupOrderEnum,
        required: true,
        defaultValue: "ERROR_COUNT",
        description: "The order of the list.",
      }),
      reverse: reverseArg(t.arg),
      filter: hubFilterArg(t.arg),
      ...pageArgs(t.arg),
    },
    extensions: { cost: HUB_LIST },
    resolve: (_root, args, { session }) => listTags(session, args),
  }),
}));
