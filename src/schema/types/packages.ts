import { compareReleases, type Raised, type ReleaseComparison } from "../../catalog/compare-releases.js";
import type { ErrorRow } from "../../catalog/errors.js";
import { both } from "../../catalog/filter-input.js";
import { checkSize, DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, MAX_TOP } from "../../catalog/paging.js";
import {
  countErrorsOfReleases,
  type PackageRow,
  packagesOfRepos,
  type ReleaseRow,
  releasesByKey,
  releasesOfPackages,
  unscannedAmong,
  unusedReleases,
} from "../../catalog/services.js";
import { removeUnusedReleases } from "../../curation/services.js";
import { BadInput } from "../../record/faults.js";
import { MAX_DEPENDENCIES } from "../../record/packages.js";
import { OWN_SOURCE } from "../../record/scan.js";
import { builder } from "../builder.js";
import { forwardPageArgs } from "../connection.js";
import type { Context } from "../context.js";
import { ErrorConnectionRef, errorList, errorListArgs } from "../error-list.js";
import { defineFieldLoader, defineSharedLoader } from "../loader.js";
import { mutate } from "../mutate.js";
import { findPackage, findRepo, loadErrorById, loadPackage, required } from "../nodes.js";
import { ImportPayloadRef } from "../payloads.js";
import { LOOK_UP, REACH } from "../policy.js";
import { ErrorRef, GraphNodeRef, NodeRef, PackageRef, ReleaseRef, RepoRef, SiteRef } from "../refs.js";

const loadRelease = defineSharedLoader(releasesByKey, (release) => release.key);
const loadReleases = defineFieldLoader<number, null, ReleaseRow[]>(releasesOfPackages);
const loadPackages = defineFieldLoader<string, null, PackageRow[]>(packagesOfRepos);
const loadErrorCount = defineFieldLoader<number, null, number>(countErrorsOfReleases);

PackageRef.implement({
  description: "A library as a registry publishes it, or a runtime.",
  interfaces: [NodeRef, GraphNodeRef],
  fields: (t) => ({
    purl: t.exposeString("purl", { description: "Its package URL, with no version, such as `pkg:npm/zod`." }),
    name: t.exposeString("name", {
      description: "As its users write it, such as `@acme/ui` or `com.acme:ui`.",
    }),
    ecosystem: t.exposeString("ecosystem", {
      description: "The purl's type: npm, pypi, golang, cargo, maven, gem, composer, nuget.",
    }),
    repo: t.field({
      type: RepoRef,
      nullable: true,
      description:
        "The repo that its metadata names, else one like `pkg.npm/zod`. Null while the graph has nothing of that repo.",
      resolve: ({ repoName }, _args, context) => findRepo(context, repoName),
    }),
    releases: t.field({
      type: [ReleaseRef],
      description: "Those that were scanned, or that a service runs. Newest first.",
      args: { first: forwardPageArgs(t.arg).first },
      extensions: { cost: LOOK_UP },
      resolve: async ({ key }, { first }, context) => {
        const size = checkSize("first", first ?? DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE);
        return (await loadReleases(context, key, null)).slice(0, size);
      },
    }),
  }),
});

ReleaseRef.implement({
  description: "One version of a package.",
  fields: (t) => ({
    purl: t.exposeString("purl", { description: "Its package URL, such as `pkg:npm/zod@4.1.0`." }),
    version: t.exposeString("version", { description: "As its ecosystem writes it." }),
    scanned: t.exposeBoolean("scanned", { description: "Whether its source was scanned." }),
    package: t.field({
      type: PackageRef,
      description: "What it is a version of.",
      resolve: ({ packageKey }, _args, context) => required(loadPackage(context, packageKey)),
    }),
    errorCount: t.int({
      description: "How many `errors` it has.",
      extensions: { cost: { points: 2 } },
      resolve: ({ key }, _args, context) => loadErrorCount(context, key, null),
    }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "Those that its scan found. If it was never scanned, those known from other versions.",
      args: errorListArgs(t.arg),
      extensions: { cost: REACH },
      resolve: ({ purl }, { filter, ...args }, context) =>
        errorList(context, {}, { ...args, filter: both({ packages: [purl] }, filter) }),
    }),
  }),
});

builder.objectField(SiteRef, "release", (t) =>
  t.field({
    type: ReleaseRef,
    nullable: true,
    description: "Null in a team's own code. Otherwise `filePath` is relative to the package's root.",
    resolve: ({ releaseKey }, _args, context) =>
      releaseKey === OWN_SOURCE ? null : required(loadRelease(context, releaseKey)),
  }),
);

builder.objectField(RepoRef, "packages", (t) =>
  t.field({
    type: [PackageRef],
    description: "The packages that are published from it, of those that the graph has met.",
    resolve: ({ foldedName }, _args, context) => loadPackages(context, foldedName, null),
  }),
);

function errorOf({ errorId }: Raised, context: Context): ErrorRow | Promise<ErrorRow> {
  return required(loadErrorById(context, errorId));
}

const RewordingRef = builder.objectRef<{ from: Raised; to: Raised }>("Rewording").implement({
  description: "One failure, whose message changed between two releases.",
  fields: (t) => ({
    from: t.field({
      type: ErrorRef,
      description: "As it was.",
      resolve: ({ from }, _args, context) => errorOf(from, context),
    }),
    to: t.field({
      type: ErrorRef,
      description: "As it is.",
      resolve: ({ to }, _args, context) => errorOf(to, context),
    }),
    fromMessage: t.string({
      description:
        "The old words, as they were scanned. An imported record that stands for them may have others.",
      resolve: ({ from }) => from.message,
    }),
    toMessage: t.string({
      description: "The new words, as they were scanned.",
      resolve: ({ to }) => to.message,
    }),
  }),
});

const ComparisonRef = builder.objectRef<ReleaseComparison>("ReleaseComparison").implement({
  description: "What an upgrade changes. Each list is in the order of its messages.",
  fields: (t) => ({
    added: t.field({
      type: [ErrorRef],
      description: "Only the second release raises these.",
      resolve: ({ added }, _args, context) => added.map((one) => errorOf(one, context)),
    }),
    removed: t.field({
      type: [ErrorRef],
      description: "Only the first release raises these.",
      resolve: ({ removed }, _args, context) => removed.map((one) => errorOf(one, context)),
    }),
    reworded: t.expose("reworded", {
      type: [RewordingRef],
      description: "Code that matches on these messages will break.",
    }),
    unchangedCount: t.exposeInt("unchangedCount", { description: "How many messages both have." }),
    truncated: t.exposeBoolean("truncated", {
      description: "Whether a list was longer than `top`, and was cut.",
    }),
  }),
});

builder.queryFields((t) => ({
  package: t.field({
    type: PackageRef,
    nullable: true,
    description: "One package, by its package URL.",
    args: {
      purl: t.arg.string({ required: true, description: "Such as `pkg:npm/zod`. A version is ignored." }),
    },
    extensions: { cost: LOOK_UP },
    resolve: (_root, { purl }, context) => findPackage(context, purl),
  }),
  compareReleases: t.field({
    type: ComparisonRef,
    nullable: true,
    description:
      "The errors that an upgrade adds, removes and rewords. Null unless both releases were scanned.",
    args: {
      from: t.arg.string({ required: true, description: "A package URL with a version." }),
      to: t.arg.string({ required: true, description: "Another." }),
      top: t.arg.int({
        required: true,
        defaultValue: 100,
        description: `The most in each list, up to ${MAX_TOP}.`,
      }),
    },
    extensions: { cost: { points: 1_000 } },
    resolve: (_root, args, { session }) => compareReleases(session, args),
  }),
  unscannedReleases: t.stringList({
    description: "Those of these releases that the graph has no scan of. `errgraph scan` asks this first.",
    args: {
      purls: t.arg.stringList({ required: true, description: "Up to 50,000 package URLs with versions." }),
    },
    extensions: { cost: { points: 5, per: ["purls", 0.1] } },
    resolve: (_root, { purls }, { session }) => {
      if (purls.length > MAX_DEPENDENCIES)
        throw new BadInput(`"purls" may hold ${MAX_DEPENDENCIES} items, and holds ${purls.length}.`);
      return unscannedAmong(session, purls);
    },
  }),
  unusedReleases: t.stringList({
    description: "The package URLs of the scanned releases that no service runs.",
    extensions: { cost: { points: 1_000 } },
    resolve: async (_root, _args, { session }) => (await unusedReleases(session)).map(({ purl }) => purl),
  }),
}));

builder.mutationField("removeUnusedReleases", (t) =>
  t.field({
    type: ImportPayloadRef,
    description:
      "Removes the `unusedReleases`, and the errors that only they have. What users attached to those returns with them.",
    extensions: { scope: "write", cost: { points: 1_000 } },
    resolve: (_root, _args, context) => mutate(context, removeUnusedReleases),
  }),
);
