// Counts within a list or a hub: ErrorConnection.facet, Tag.coOccurring and Family.tags.
import type { ErrorScope } from "../../catalog/error-lists.js";
import { checkTop } from "../../catalog/paging.js";
import type { FacetValue } from "../../catalog/stats/groups.js";
import { builder } from "../builder.js";
import type { Context } from "../context.js";
import { ErrorConnectionRef, errorList } from "../error-list.js";
import { FACET_DESCRIPTION, FacetValueRef, facetArgs, facetOf, topArg } from "../facet.js";
import { findTag, required } from "../nodes.js";
import { FamilyRef, TagRef } from "../refs.js";

function commonestTags(context: Context, scope: ErrorScope, top: number): Promise<FacetValue[]> {
  return errorList(context, scope, { orderBy: "REPO" }).facet("tag", top);
}

builder.objectField(ErrorConnectionRef, "facet", (t) =>
  t.field({
    type: [FacetValueRef],
    description: FACET_DESCRIPTION,
    args: facetArgs(t.arg),
    extensions: { cost: { points: 200, perClause: 50 } },
    resolve: facetOf,
  }),
);

const TagCountRef = builder.objectRef<FacetValue>("TagCount").implement({
  description: "A tag, with how often it occurs among some errors.",
  fields: (t) => ({
    tag: t.field({
      type: TagRef,
      description: "The tag.",
      resolve: ({ value }, _args, context) => required(findTag(context, String(value))),
    }),
    errorCount: t.exposeInt("count", { description: "How many of those errors have it." }),
  }),
});

builder.objectField(TagRef, "coOccurring", (t) =>
  t.field({
    type: [TagCountRef],
    description: "The other tags of this tag's errors, commonest first.",
    args: { top: topArg(t.arg, "tags", 10) },
    extensions: { cost: { points: 300 } },
    resolve: async (tag, { top }, context) => {
      const tags = await commonestTags(context, { tagKey: tag.key }, checkTop(top) + 1);
      return tags.filter(({ value }) => value !== tag.name).slice(0, top);
    },
  }),
);

builder.objectField(FamilyRef, "tags", (t) =>
  t.field({
    type: [TagCountRef],
    description: "The tags of this family's errors, commonest first.",
    args: { top: topArg(t.arg, "tags", 10) },
    extensions: { cost: { points: 100 } },
    resolve: (family, { top }, context) => commonestTags(context, { familyKey: family.key }, checkTop(top)),
  }),
);
