// The kinds of node, and the loaders that lead to them from keys, names and ids.
import {
  detailsByKey,
  type ErrorDetails,
  type ErrorRow,
  errorsById,
  errorsByKey,
} from "../catalog/errors.js";
import {
  type FamilyRow,
  familiesByKey,
  type RepoRow,
  reposByKey,
  reposByName,
  storedOrBundledFamilies,
  type TagRow,
  tagsByKey,
  tagsByName,
} from "../catalog/hubs.js";
import {
  type PackageRow,
  packagesByKey,
  packagesByPurl,
  type ServiceRow,
  servicesByKey,
  servicesByName,
} from "../catalog/services.js";
import { followRedirects } from "../catalog/sites.js";
import { foldNodeName, type NodeKind } from "../record/node-id.js";
import { excerpt } from "../record/text.js";
import type { Context } from "./context.js";
import { defineFieldLoader, defineLoader, defineSharedLoader } from "./loader.js";
import { errorPath, familyPath, packagePath, repoPath, servicePath, tagPath } from "./page-paths.js";
import {
  type AnyNode,
  ErrorRef,
  FamilyRef,
  PackageRef,
  type Ref,
  RepoRef,
  ServiceRef,
  TagRef,
} from "./refs.js";

const LABEL_LENGTH = 60;
/** One record's prose and code can take megabytes. */
const MAX_JOINED_DETAILS = 20;

type Loaded<Row> = Row | null | Promise<Row | null>;
type Load<Key, Row> = (context: Context, key: Key) => Loaded<Row>;

export const loadError: Load<number, ErrorRow> = defineLoader(errorsByKey, (error) => error.key);
export const loadDetails: Load<number, ErrorDetails> = defineLoader(
  detailsByKey,
  (details) => details.errorKey,
  MAX_JOINED_DETAILS,
);
export const loadRepo: Load<number, RepoRow> = defineSharedLoader(reposByKey, (repo) => repo.key);
export const loadTag: Load<number, TagRow> = defineSharedLoader(tagsByKey, (tag) => tag.key);
export const loadFamily: Load<number, FamilyRow> = defineSharedLoader(familiesByKey, (family) => family.key);

function byName<Row>(kind: NodeKind, load: Load<string, Row>): Load<string, Row> {
  return (context, name) => load(context, foldNodeName(kind, name));
}

export const loadErrorById: Load<string, ErrorRow> = defineLoader(errorsById, (error) => error.id);
const loadRedirect = defineFieldLoader<string, null, string | null>(followRedirects);

/** The error that took the place of the one with this id or `slugAddress`. */
export async function findMovedError(context: Context, address: string): Promise<ErrorRow | null> {
  const id = await loadRedirect(context, address, null);
  return id === null ? null : loadErrorById(context, id);
}

export const findError: Load<string, ErrorRow> = byName(
  "ERROR",
  async (context, id) => (await loadErrorById(context, id)) ?? findMovedError(context, id),
);
export const findRepo: Load<string, RepoRow> = byName(
  "REPO",
  defineSharedLoader(reposByName, (repo) => repo.foldedName),
);
export const findTag: Load<string, TagRow> = byName(
  "TAG",
  defineSharedLoader(tagsByName, (tag) => tag.name),
);
export const findFamily: Load<string, FamilyRow> = byName(
  "FAMILY",
  defineSharedLoader(storedOrBundledFamilies, (family) => family.foundAs),
);

export const loadPackage: Load<number, PackageRow> = defineSharedLoader(packagesByKey, (row) => row.key);
export const findPackage: Load<string, PackageRow> = byName(
  "PACKAGE",
  defineSharedLoader(packagesByPurl, (row) => row.purl),
);
export const findService: Load<string, ServiceRow> = byName(
  "SERVICE",
  defineSharedLoader(servicesByName, (service) => service.foldedName),
);

export interface NodeKindDefinition<Row extends { key: number } = { key: number }> {
  type: Ref<Row>;
  /** What its id holds, after `kind:`. */
  nameOf(row: Row): string;
  /** By default, its name. */
  labelOf?(row: Row): string;
  /** Of its page. */
  pathOf(row: Row, context: Context): string | Promise<string>;
  /** The columns of an error that its label and its path read. */
  columns?: string[];
  find: Load<string, Row>;
  load: Load<number, Row>;
  /** The kinds of edge that lead to it, with their descriptions. */
  edges: Record<string, string>;
  /** The fields by which other federation subgraphs may refer to it. All but `id` hold its name. */
  federationKeys?: string[];
}

function nodeKind<Row extends { key: number }>(definition: NodeKindDefinition<Row>): NodeKindDefinition {
  return definition as unknown as NodeKindDefinition;
}

/** `Node`, `GraphNode`, their enums, `Query.node`, traversals' answers and federation are made from this. */
export const NODE_KINDS: Record<NodeKind, NodeKindDefinition> = {
  ERROR: nodeKind({
    type: ErrorRef,
    nameOf: (error) => error.id,
    labelOf: (error) => error.errorCode ?? excerpt(error.message, LABEL_LENGTH),
    pathOf: async ({ repoKey, slug }, context) =>
      errorPath((await required(loadRepo(context, repoKey))).name, slug),
    columns: ["errorCode", "slug"],
    find: findError,
    load: loadError,
    edges: { RELATED: "From an error to one of those in its `related` list." },
    federationKeys: ["id"],
  }),
  REPO: nodeKind({
    type: RepoRef,
    nameOf: (repo) => repo.name,
    pathOf: (repo) => repoPath(repo.name),
    find: findRepo,
    load: loadRepo,
    edges: {
      IN_REPO: "From an error to its repo.",
      PUBLISHED_FROM: "From a package or a service to its repo.",
    },
    federationKeys: ["id", "name"],
  }),
  TAG: nodeKind({
    type: TagRef,
    nameOf: (tag) => tag.name,
    pathOf: (tag) => tagPath(tag.name),
    find: findTag,
    load: loadTag,
    edges: { TAGGED: "From an error to one of its tags." },
  }),
  FAMILY: nodeKind({
    type: FamilyRef,
    nameOf: (family) => family.slug,
    pathOf: (family) => familyPath(family.slug),
    find: findFamily,
    load: loadFamily,
    edges: { IN_FAMILY: "From an error to its family." },
    federationKeys: ["id", "slug"],
  }),
  SERVICE: nodeKind({
    type: ServiceRef,
    nameOf: (service) => service.name,
    pathOf: (service) => servicePath(service.name),
    find: findService,
    load: defineSharedLoader(servicesByKey, (service) => service.key),
    edges: {},
  }),
  PACKAGE: nodeKind({
    type: PackageRef,
    nameOf: (row) => row.purl,
    labelOf: (row) => row.name,
    pathOf: (row) => packagePath(row.purl),
    find: findPackage,
    load: loadPackage,
    edges: { DEPENDS_ON: "From a service to a package of which it runs a release." },
  }),
};

/** For a field whose type is an interface or a union. */
export async function withKind(kind: NodeKind, loaded: Loaded<{ key: number }>): Promise<AnyNode | null> {
  const row = await loaded;
  return row && { ...row, nodeKind: kind, __typename: NODE_KINDS[kind].type.name };
}

/** An id that starts with no kind is an error's. */
export function splitNodeId(id: string): [kind: NodeKind, name: string] {
  const kinds = Object.keys(NODE_KINDS) as NodeKind[];
  const kind = kinds.find((kind) => kind !== "ERROR" && id.toUpperCase().startsWith(`${kind}:`));
  return kind ? [kind, id.slice(kind.length + 1)] : ["ERROR", id];
}

export function findNode(context: Context, id: string): Promise<AnyNode | null> {
  const [kind, name] = splitNodeId(id);
  return withKind(kind, NODE_KINDS[kind].find(context, name));
}

/** A row that another statement of this request named, but that a write has removed since. */
export class RemovedMeanwhile extends Error {
  override readonly name: string = "RemovedMeanwhile";
  constructor() {
    super("A part of the answer was removed while it was being read. Send the request again.");
  }
}

export function present<Row>(row: Row | null): Row {
  if (row === null) throw new RemovedMeanwhile();
  return row;
}

/** For a field that cannot be null. */
export function required<Row>(loaded: Loaded<Row>): Row | Promise<Row> {
  return loaded instanceof Promise ? loaded.then(present) : present(loaded);
}
