// Who makes a change, and putting it on record.
import type { Session } from "../db/session.js";
import type { Deed } from "../record/audit.js";
import type { GraphWrite } from "../store/write-graph.js";

export interface Writer {
  session: Session;
  /** Notes, edits and the audit log are signed with it. */
  name: string;
}

/** The entry is stored as the write commits, and only if the write changed something. */
export function audit(write: GraphWrite, { name }: Writer, deed: Omit<Deed, "actor">): void {
  write.deeds.push({ ...deed, actor: name });
}
