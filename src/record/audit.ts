import { foldNodeName, formatNodeId, type NodeKind } from "./node-id.js";

/** What one mutation did to one thing. */
export interface AuditEntry {
  id: string;
  time: string;
  actor: string;
  /** The mutation's name. */
  action: string;
  /** A node's id. */
  target: string;
  /** The other end of a link. */
  otherTarget: string | null;
  before: unknown;
  after: unknown;
}

/** An entry that is yet to be stored. */
export type Deed = Pick<AuditEntry, "actor" | "action" | "target"> &
  Partial<Pick<AuditEntry, "otherTarget" | "before" | "after">>;

/** A node's id in its folded spelling, so that its entries are found however it was written. */
export function targetOf(kind: NodeKind, name: string): string {
  return formatNodeId(kind, foldNodeName(kind, name));
}
