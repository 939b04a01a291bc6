// Family.repos and Repo.families: the same pairs of a repo and a family, seen from either end.
import type { FamilyRow, RepoRow } from "../../catalog/hubs.js";
import {
  countRepoFamilies,
  FAMILY_REPOS_ORDER,
  type Member,
  pageFamilyRepos,
  pageRepoFamilies,
  REPO_FAMILIES_ORDER,
} from "../../catalog/memberships.js";
import { type Page, type PageArgs, parsePageArgs } from "../../catalog/paging.js";
import { builder } from "../builder.js";
import { defineConnection, type Edge, forwardPageArgs } from "../connection.js";
import { ErrorConnectionRef, errorList } from "../error-list.js";
import { defineFieldLoader, defineLoader } from "../loader.js";
import { LOOK_UP } from "../policy.js";
import { FamilyRef, type Ref, RepoRef } from "../refs.js";

function defineMembers<Row>(
  name: string,
  description: string,
  node: Ref<Row>,
): ReturnType<typeof defineConnection<Member<Row>, Row>> {
  const types = defineConnection<Member<Row>, Row>({ name, description, node, nodeOf: (row) => row });
  builder.objectFields(types.edge as Ref<Edge<Member<unknown>>>, (t) => ({
    errorCount: t.int({
      description: "How many of the repo's errors are in the family.",
      resolve: ({ row }) => row.sharedErrorCount,
    }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "The repo's errors in the family, by slug.",
      args: forwardPageArgs(t.arg),
      extensions: { cost: LOOK_UP },
      resolve: ({ row }, args, context) => {
        const scope = { repoName: row.repoName, familyKey: row.familyKey, size: row.sharedErrorCount };
        return errorList(context, scope, { ...args, orderBy: "REPO" });
      },
    }),
  }));
  return types;
}

const familyRepos = defineMembers("FamilyRepo", "A page of the repos that have errors in a family.", RepoRef);
const repoFamilies = defineMembers(
  "RepoFamily",
  "A page of the families that a repo has errors in.",
  FamilyRef,
);

const loadRepos = defineFieldLoader<number, PageArgs, Page<Member<RepoRow>>>((session, keys, args) =>
  pageFamilyRepos(session, keys, parsePageArgs(FAMILY_REPOS_ORDER, args)),
);
const loadFamilies = defineFieldLoader<number, PageArgs, Page<Member<FamilyRow>>>((session, keys, args) =>
  pageRepoFamilies(session, keys, parsePageArgs(REPO_FAMILIES_ORDER, args)),
);
const loadFamilyCount = defineLoader(countRepoFamilies, (row) => row.repoKey);

builder.objectField(FamilyRef, "repos", (t) =>
  t.field({
    type: familyRepos.connection,
    description:
      "The libraries that fail in this way, most errors first. Each edge has that library's errors.",
    args: forwardPageArgs(t.arg),
    extensions: { cost: LOOK_UP },
    resolve: (family, args, context) => {
      parsePageArgs(FAMILY_REPOS_ORDER, args);
      return { page: () => loadRepos(context, family.key, args), count: () => family.repoCount };
    },
  }),
);

builder.objectField(RepoRef, "families", (t) =>
  t.field({
    type: repoFamilies.connection,
    description: "The ways in which it fails, most errors first. Each edge has its errors in that family.",
    args: forwardPageArgs(t.arg),
    extensions: { cost: LOOK_UP },
    resolve: (repo, args, context) => {
      parsePageArgs(REPO_FAMILIES_ORDER, args);
      return {
        page: () => loadFamilies(context, repo.key, args),
        count: async () => (await loadFamilyCount(context, repo.key))?.count ?? 0,
      };
    },
  }),
);
