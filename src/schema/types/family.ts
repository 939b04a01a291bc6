import { listFamilies } from "../../catalog/hub-lists.js";
import { aliasesBySlug, articlesBySlug, type FamilyRow } from "../../catalog/hubs.js";
import { bundledArticle } from "../../families/articles.js";
import type { ArticleText, Cause } from "../../record/article.js";
import { builder } from "../builder.js";
import { defineConnection, pageArgs, reverseArg } from "../connection.js";
import type { Context } from "../context.js";
import { GroupOrderEnum } from "../enums.js";
import { hubFilterArg } from "../error-filter.js";
import { ErrorConnectionRef, errorList, errorListArgs } from "../error-list.js";
import { defineLoader } from "../loader.js";
import { findFamily } from "../nodes.js";
import { HUB_LIST, LOOK_UP, NESTED_LIST } from "../policy.js";
import { FamilyRef, GraphNodeRef, NodeRef } from "../refs.js";

const loadArticle = defineLoader(articlesBySlug, (row) => row.slug);
const loadAliases = defineLoader(aliasesBySlug, (row) => row.slug);

/** The stored article, else one that comes with errgraph, for its slug or for one merged into it. */
async function articleOf(
  context: Context,
  { slug, articleSlug }: FamilyRow,
): Promise<ArticleText | undefined> {
  if (articleSlug !== null) return (await loadArticle(context, articleSlug))?.article;
  return (
    bundledArticle(slug) ?? (await loadAliases(context, slug))?.merged?.map(bundledArticle).find(Boolean)
  );
}

function inWords(slug: string): string {
  return slug.replaceAll("-", " ").replace(/^./u, (first) => first.toUpperCase());
}

const CauseRef = builder.objectRef<Cause>("Cause").implement({
  description: "A frequent reason for the errors of a family.",
  fields: (t) => ({
    cause: t.exposeString("cause", { description: "The reason, in a few words." }),
    detail: t.exposeString("detail", { description: "How it comes about, and how to recognise it." }),
  }),
});

FamilyRef.implement({
  description: "A kind of failure that many libraries share, such as `api-error-response`.",
  interfaces: [NodeRef, GraphNodeRef],
  fields: (t) => ({
    slug: t.exposeString("slug", {
      description: "Its name, in kebab case. Records call it `backgroundTag`.",
    }),
    title: t.string({
      description: "The title of its article, or else its slug in words.",
      resolve: (family) => family.title ?? bundledArticle(family.slug)?.title ?? inWords(family.slug),
    }),
    summary: t.string({
      nullable: true,
      description: "The opening of its article.",
      resolve: async (family, _args, context) => (await articleOf(context, family))?.summary,
    }),
    background: t.string({
      nullable: true,
      description: "Why libraries fail in this way, from its article.",
      resolve: async (family, _args, context) => (await articleOf(context, family))?.background,
    }),
    commonCauses: t.field({
      type: [CauseRef],
      description: "The usual reasons, from its article.",
      resolve: async (family, _args, context) => (await articleOf(context, family))?.commonCauses ?? [],
    }),
    fixes: t.stringList({
      description: "What usually helps, from its article.",
      resolve: async (family, _args, context) => (await articleOf(context, family))?.fixes ?? [],
    }),
    aliases: t.stringList({
      description: "The slugs of the families that were merged into it. They still find it.",
      resolve: async (family, _args, context) => (await loadAliases(context, family.slug))?.merged ?? [],
    }),
    articleAliases: t.stringList({
      description:
        "The other slugs that an article gives it. They find it, and errors that name one join it.",
      resolve: async (family, _args, context) => (await loadAliases(context, family.slug))?.byArticle ?? [],
    }),
    hasBundledArticle: t.boolean({
      description: "Whether its article is one that comes with errgraph. Those are model-written.",
      resolve: async (family, _args, context) =>
        family.articleSlug === null
          ? (await articleOf(context, family)) !== undefined
          : (await loadArticle(context, family.articleSlug))?.origin === "starter",
    }),
    errorCount: t.exposeInt("errorCount", { description: "How many of its errors are in this graph." }),
    repoCount: t.exposeInt("repoCount", { description: "How many repos those errors are in." }),
    reportedRepoCount: t.exposeInt("reportedRepoCount", {
      nullable: true,
      description:
        "How many repos the publisher's article or page counts, which may include some that were not imported.",
    }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "Its errors, across all libraries.",
      args: errorListArgs(t.arg),
      extensions: { cost: NESTED_LIST },
      resolve: (family, args, context) =>
        errorList(context, { familyKey: family.key, size: family.errorCount }, args),
    }),
  }),
});

const { connection } = defineConnection<FamilyRow, FamilyRow>({
  name: "Family",
  description: "A page of a list of families.",
  node: FamilyRef,
  nodeOf: (family) => family,
});

builder.queryFields((t) => ({
  family: t.field({
    type: FamilyRef,
    nullable: true,
    description:
      "One family, by its slug or an alias. One that errgraph can suggest is found even if it holds no error.",
    args: { slug: t.arg.string({ required: true, description: "Such as `api-error-response`." }) },
    extensions: { cost: LOOK_UP },
    resolve: (_root, { slug }, context) => findFamily(context, slug),
  }),
  families: t.field({
    type: connection,
    description: "The families in the graph.",
    args: {
      matching: t.arg.string({
        description: "Keep those whose slug holds this text. For drop-downs and completion.",
      }),
      minRepos: t.arg.int({ description: "Keep those found in at least this many repos." }),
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
    resolve: (_root, args, { session }) => listFamilies(session, args),
  }),
}));
