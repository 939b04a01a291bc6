// compareRepos and Repo.similar.
import { checkTop } from "../../catalog/paging.js";
import {
  type FamilyShare,
  familyShares,
  isShared,
  type RepoComparison,
  type RepoPair,
  type SimilarRepo,
  similarRepos,
  toComparison,
} from "../../catalog/stats/compare-repos.js";
import { builder } from "../builder.js";
import { topArg } from "../facet.js";
import { defineFieldLoader } from "../loader.js";
import { findRepo, loadFamily, loadRepo, required } from "../nodes.js";
import { FamilyRef, RepoRef } from "../refs.js";

const loadShares = defineFieldLoader<RepoPair, null, FamilyShare[]>(familyShares);
const loadSimilar = defineFieldLoader<number, number, SimilarRepo[]>(similarRepos);

const FamilyShareRef = builder.objectRef<FamilyShare>("FamilyShare").implement({
  description: "A family, with the errors that each of two repos has in it.",
  fields: (t) => ({
    family: t.field({
      type: FamilyRef,
      description: "The family.",
      resolve: ({ familyKey }, _args, context) => required(loadFamily(context, familyKey)),
    }),
    countA: t.exposeInt("countA", { description: "How many errors repo `a` has in it." }),
    countB: t.exposeInt("countB", { description: "How many errors repo `b` has in it." }),
  }),
});

const RepoComparisonRef = builder.objectRef<RepoComparison>("RepoComparison").implement({
  description: "The families of two repos. Each list has the family with the most errors first.",
  fields: (t) => ({
    shared: t.expose("shared", { type: [FamilyShareRef], description: "Those that both have errors in." }),
    onlyA: t.expose("onlyA", { type: [FamilyShareRef], description: "Those that only `a` has errors in." }),
    onlyB: t.expose("onlyB", { type: [FamilyShareRef], description: "Those that only `b` has errors in." }),
    truncated: t.exposeBoolean("truncated", { description: "Whether `top` cut any of the lists short." }),
  }),
});

builder.queryField("compareRepos", (t) =>
  t.field({
    type: RepoComparisonRef,
    nullable: true,
    description:
      "The ways in which two libraries fail alike, and differ. Null if either is not in the graph.",
    args: {
      a: t.arg.string({ required: true, description: "One repo, as owner/name." }),
      b: t.arg.string({ required: true, description: "The other." }),
      top: topArg(t.arg, "families of each list", 20),
    },
    extensions: { cost: { points: 100 } },
    resolve: async (_root, args, context) => {
      const top = checkTop(args.top);
      const [a, b] = await Promise.all([findRepo(context, args.a), findRepo(context, args.b)]);
      return a && b && toComparison(await loadShares(context, { keyA: a.key, keyB: b.key }, null), top);
    },
  }),
);

const SimilarRepoRef = builder.objectRef<SimilarRepo>("SimilarRepo").implement({
  description: "A repo that fails in the same ways as another.",
  fields: (t) => ({
    repo: t.field({
      type: RepoRef,
      description: "The similar repo.",
      resolve: ({ keyB }, _args, context) => required(loadRepo(context, keyB)),
    }),
    score: t.exposeFloat("score", {
      description:
        "From 0 to 1: how much of the first repo's mix of families and tags this one has too. Rare ones count for more.",
    }),
    sharedFamilies: t.field({
      type: [FamilyRef],
      description: "The families that both have errors in, most errors first.",
      resolve: async (pair, _args, context) =>
        (await loadShares(context, pair, null))
          .filter(isShared)
          .map(({ familyKey }) => required(loadFamily(context, familyKey))),
    }),
  }),
});

builder.objectField(RepoRef, "similar", (t) =>
  t.field({
    type: [SimilarRepoRef],
    description:
      "The repos that fail in the same ways, by their families and tags. The most alike comes first.",
    args: { top: topArg(t.arg, "repos", 10) },
    extensions: { cost: { points: 300 } },
    resolve: (repo, { top }, context) => loadSimilar(context, repo.key, top),
  }),
);
