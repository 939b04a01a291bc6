// The types that refer to each other, declared without their fields, so that each can have its own file.

import { ImplementableInterfaceRef, type ImplementableObjectRef, type ObjectRef } from "@pothos/core";
import type { DatasetSummary } from "../catalog/dataset.js";
import type { ErrorRow } from "../catalog/errors.js";
import type { FamilyRow, RepoRow, TagRow } from "../catalog/hubs.js";
import type { PackageRow, ReleaseRow, ServiceRow } from "../catalog/services.js";
import type { Triage } from "../identify/triage/triage.js";
import type { NodeKind } from "../record/node-id.js";
import type { StoredSite } from "../record/scan.js";
import { builder, type Types } from "./builder.js";

export type Ref<Shape> = ObjectRef<Types, Shape>;

/** The row of a node, marked with its kind. */
export interface AnyNode {
  key: number;
  nodeKind: NodeKind;
  __typename: string;
}

// The interfaces have no resolvers of their own, so any row can implement them.
export const NodeRef: ImplementableInterfaceRef<Types, AnyNode, object> = new ImplementableInterfaceRef(
  builder,
  "Node",
);
export const GraphNodeRef: ImplementableInterfaceRef<Types, AnyNode, object> = new ImplementableInterfaceRef(
  builder,
  "GraphNode",
);

export const ErrorRef: ImplementableObjectRef<Types, ErrorRow> = builder.objectRef("ErrorRecord");
export const RepoRef: ImplementableObjectRef<Types, RepoRow> = builder.objectRef("Repo");
export const TagRef: ImplementableObjectRef<Types, TagRow> = builder.objectRef("Tag");
export const FamilyRef: ImplementableObjectRef<Types, FamilyRow> = builder.objectRef("Family");
export const DatasetRef: ImplementableObjectRef<Types, DatasetSummary> = builder.objectRef("Dataset");
export const SiteRef: ImplementableObjectRef<Types, StoredSite> = builder.objectRef("Site");
export const TriageRef: ImplementableObjectRef<Types, Triage> = builder.objectRef("Triage");
export const ServiceRef: ImplementableObjectRef<Types, ServiceRow> = builder.objectRef("Service");
export const PackageRef: ImplementableObjectRef<Types, PackageRow> = builder.objectRef("Package");
export const ReleaseRef: ImplementableObjectRef<Types, ReleaseRow> = builder.objectRef("Release");
