import { listRepos } from "../../catalog/hub-lists.js";
import type { RepoRow } from "../../catalog/hubs.js";
import { builder } from "../builder.js";
import { defineConnection, pageArgs, reverseArg } from "../connection.js";
import { RepoOrderEnum } from "../enums.js";
import { hubFilterArg } from "../error-filter.js";
import { ErrorConnectionRef, errorList, errorListArgs } from "../error-list.js";
import { findRepo } from "../nodes.js";
import { HUB_LIST, LOOK_UP, NESTED_LIST } from "../policy.js";
import { GraphNodeRef, NodeRef, RepoRef } from "../refs.js";

RepoRef.implement({
  description: "A library or program whose errors are in the graph.",
  interfaces: [NodeRef, GraphNodeRef],
  fields: (t) => ({
    name: t.exposeString("name", { description: "`owner/name`, spelled as it was first imported." }),
    description: t.exposeString("description", {
      nullable: true,
      description: "What it is for, from its repo entry.",
    }),
    language: t.exposeString("language", {
      nullable: true,
      description: "From its repo entry, or else from the extensions of its errors' files.",
    }),
    stars: t.exposeInt("stars", { nullable: true, description: "Its stars on GitHub, from its repo entry." }),
    analyzedSha: t.exposeString("analyzedSha", {
      nullable: true,
      description: "The commit that was analysed, from its repo entry or else its newest error.",
    }),
    analyzedAt: t.expose("analyzedAt", {
      type: "DateTime",
      nullable: true,
      description: "When that commit was analysed.",
    }),
    errorCount: t.exposeInt("errorCount", { description: "How many of its errors are in this graph." }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "The errors that it can raise.",
      args: errorListArgs(t.arg),
      extensions: { cost: NESTED_LIST },
      resolve: (repo, args, context) =>
        errorList(context, { repoName: repo.foldedName, size: repo.errorCount }, args),
    }),
  }),
});

const { connection } = defineConnection<RepoRow, RepoRow>({
  name: "Repo",
  description: "A page of a list of repos.",
  node: RepoRef,
  nodeOf: (repo) => repo,
});

builder.queryFields((t) => ({
  repo: t.field({
    type: RepoRef,
    nullable: true,
    description: "One repo, by its name.",
    args: { name: t.arg.string({ required: true, description: "`owner/name`, such as `axios/axios`." }) },
    extensions: { cost: LOOK_UP },
    resolve: (_root, { name }, context) => findRepo(context, name),
  }),
  repos: t.field({
    type: connection,
    description: "The repos in the graph.",
    args: {
      matching: t.arg.string({
        description: "Keep those whose name holds this text. For drop-downs and completion.",
      }),
      language: t.arg.string({ description: "Keep those written in this language." }),
      orderBy: t.arg({
        type: RepoOrderEnum,
        required: true,
        defaultValue: "ERROR_COUNT",
        description: "The order of the list.",
      }),
      reverse: reverseArg(t.arg),
      filter: hubFilterArg(t.arg),
      ...pageArgs(t.arg),
    },
    extensions: { cost: HUB_LIST },
    resolve: (_root, args, { session }) => listRepos(session, args),
  }),
}));
