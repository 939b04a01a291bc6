import { foldRepoName, toTagName } from "./names.js";
import { parsePurl } from "./packages.js";
import { foldServiceName } from "./service.js";
import { toStorableText } from "./text.js";

export type NodeKind = "ERROR" | "REPO" | "TAG" | "FAMILY" | "SERVICE" | "PACKAGE";

const FOLDINGS: Record<NodeKind, (name: string) => string> = {
  ERROR: (id) => id.toLowerCase(),
  REPO: foldRepoName,
  TAG: toTagName,
  FAMILY: toTagName,
  SERVICE: foldServiceName,
  PACKAGE: (purl) => parsePurl(purl)?.packagePurl ?? purl,
};

/** An error's id is its record's. The others' are like `repo:apache/beam` and `tag:grpc`. */
export function formatNodeId(kind: NodeKind, name: string): string {
  return kind === "ERROR" ? name : `${kind.toLowerCase()}:${name}`;
}

/** The spelling under which a node of this kind is looked up. */
export function foldNodeName(kind: NodeKind, name: string): string {
  return FOLDINGS[kind](toStorableText(name).trim());
}
