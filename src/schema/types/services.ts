import { both } from "../../catalog/filter-input.js";
import type { Listing, PageArgs } from "../../catalog/paging.js";
import {
  checkDependencyPage,
  checkServicePage,
  countDependencies,
  countServicesOf,
  type DependencyArgs,
  type DependencyRow,
  listServices,
  pageDependencies,
  pageServicesOf,
  type ServiceListName,
} from "../../catalog/service-lists.js";
import type { ReleaseRow, ServiceRow } from "../../catalog/services.js";
import { removeService } from "../../curation/services.js";
import type { Coverage } from "../../record/service.js";
import { builder } from "../builder.js";
import { defineConnection, forwardPageArgs } from "../connection.js";
import type { Context } from "../context.js";
import { defineEnum } from "../enums.js";
import { ErrorFilterInput } from "../error-filter.js";
import { ErrorConnectionRef, errorList, errorListArgs } from "../error-list.js";
import { defineFieldLoader } from "../loader.js";
import { mutate } from "../mutate.js";
import { findRepo, findService } from "../nodes.js";
import { ImportPayloadRef } from "../payloads.js";
import { LOOK_UP, REACH } from "../policy.js";
import { ErrorRef, GraphNodeRef, NodeRef, PackageRef, ReleaseRef, RepoRef, ServiceRef } from "../refs.js";

const CoverageEnum = defineEnum<Coverage>("Coverage", "How well the graph knows a dependency's errors.", {
  EXACT: "This release was scanned, whether or not it raises anything.",
  OTHER_VERSION: "The graph has errors of the library, from another version. They count for the service.",
  NONE: "The graph knows none of its errors.",
});

const { connection: ServiceConnectionRef } = defineConnection<ServiceRow, ServiceRow>({
  name: "Service",
  description: "A page of a list of services, in the order of their names.",
  node: ServiceRef,
  nodeOf: (service) => service,
});

const { connection: DependencyConnectionRef, edge: DependencyEdgeRef } = defineConnection<
  DependencyRow,
  ReleaseRow
>({
  name: "Dependency",
  description: "A page of a service's dependencies, in the order of their package URLs.",
  node: ReleaseRef,
  nodeOf: (release) => release,
  countCost: { points: 20 },
});

builder.objectFields(DependencyEdgeRef, (t) => ({
  direct: t.boolean({
    description: "Whether the service names it itself. Otherwise another dependency needs it.",
    resolve: ({ row }) => row.direct,
  }),
  development: t.boolean({
    description: "Whether only tests and tools need it. Such are recorded only with `--dev`.",
    resolve: ({ row }) => row.development,
  }),
  coverage: t.field({
    type: CoverageEnum,
    description: "How well the graph knows its errors.",
    resolve: ({ row }) => row.coverage,
  }),
}));

const loadDependencies = defineFieldLoader(pageDependencies);
const loadDependencyCount = defineFieldLoader<number, DependencyArgs, number>(countDependencies);
const loadServices = defineFieldLoader(pageServicesOf);
const loadServiceCount = defineFieldLoader(countServicesOf);

function servicesOf(
  context: Context,
  list: ServiceListName,
  key: number,
  args: PageArgs,
): Listing<ServiceRow> {
  checkServicePage(args);
  return {
    page: () => loadServices(context, key, { ...args, list }),
    count: () => loadServiceCount(context, key, list),
  };
}

ServiceRef.implement({
  description: "A program that a team runs: its own code, its dependencies and its runtime.",
  interfaces: [NodeRef, GraphNodeRef],
  fields: (t) => ({
    name: t.exposeString("name", { description: "Spelled as it was first given." }),
    repo: t.field({
      type: RepoRef,
      nullable: true,
      description: "Where its own code is. Null if that is not known, or has no errors.",
      resolve: ({ repoName }, _args, context) => (repoName === null ? null : findRepo(context, repoName)),
    }),
    dependencies: t.field({
      type: DependencyConnectionRef,
      description: "The releases that it runs. Its runtime counts as a direct one.",
      args: {
        direct: t.arg.boolean({ description: "Keep only the direct ones, or, if false, only the others." }),
        coverage: t.arg({ type: CoverageEnum, description: "Keep only those that are covered so." }),
        ...forwardPageArgs(t.arg),
      },
      extensions: { cost: { points: 20 } },
      resolve: ({ key }, args, context) => {
        checkDependencyPage(args);
        return {
          page: () => loadDependencies(context, key, args),
          count: () => loadDependencyCount(context, key, args),
        };
      },
    }),
    errors: t.field({
      type: ErrorConnectionRef,
      description: "Its own and its dependencies', at the versions that it runs.",
      args: errorListArgs(t.arg),
      extensions: { cost: REACH },
      resolve: ({ name }, { filter, ...args }, context) =>
        errorList(context, {}, { ...args, filter: both({ services: [name] }, filter) }),
    }),
  }),
});

builder.objectField(ErrorRef, "services", (t) =>
  t.field({
    type: ServiceConnectionRef,
    description: "The services that can meet it.",
    args: forwardPageArgs(t.arg),
    extensions: { cost: { points: 20 } },
    resolve: ({ key }, args, context) => servicesOf(context, "ofError", key, args),
  }),
);

builder.objectField(PackageRef, "services", (t) =>
  t.field({
    type: ServiceConnectionRef,
    description: "The services that run any release of it.",
    args: forwardPageArgs(t.arg),
    extensions: { cost: { points: 5 } },
    resolve: ({ key }, args, context) => servicesOf(context, "ofPackage", key, args),
  }),
);

builder.queryFields((t) => ({
  service: t.field({
    type: ServiceRef,
    nullable: true,
    description: "One service, by its name.",
    args: { name: t.arg.string({ required: true, description: "In any letter case." }) },
    extensions: { cost: LOOK_UP },
    resolve: (_root, { name }, context) => findService(context, name),
  }),
  services: t.field({
    type: ServiceConnectionRef,
    description: "The services in the graph. With a filter: those that can meet such an error.",
    args: {
      matching: t.arg.string({
        description: "Keep those whose name holds this text. For drop-downs and completion.",
      }),
      filter: t.arg({
        type: ErrorFilterInput,
        description: "Keep those that can meet an error that this selects.",
      }),
      ...forwardPageArgs(t.arg),
    },
    extensions: { cost: { points: 5, perClause: 500 } },
    resolve: (_root, args, { session }) => listServices(session, args),
  }),
}));

builder.mutationField("removeService", (t) =>
  t.field({
    type: ImportPayloadRef,
    description: "Removes a service and its list of dependencies. Its repo and the scanned releases stay.",
    args: { name: t.arg.string({ required: true, description: "The service's name." }) },
    extensions: { scope: "write", cost: { points: 1_000 } },
    resolve: (_root, { name }, context) => mutate(context, (writer) => removeService(writer, name)),
  }),
);
