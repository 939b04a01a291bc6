import { listAuditEntries } from "../../catalog/audit.js";
import { type AuditEntry, targetOf } from "../../record/audit.js";
import { builder } from "../builder.js";
import { defineConnection, forwardPageArgs } from "../connection.js";
import { splitNodeId } from "../nodes.js";

const AuditEntryRef = builder.objectRef<AuditEntry>("AuditEntry").implement({
  description: "What one mutation did to one thing. It was stored in the change's own transaction.",
  fields: (t) => ({
    time: t.expose("time", { type: "DateTime", description: "When it was done." }),
    actor: t.exposeString("actor", { description: "The name of the key or of the person." }),
    action: t.exposeString("action", { description: "The mutation's name." }),
    target: t.exposeID("target", {
      description: "The id of the error, repo, family, service or package, which may have gone since.",
    }),
    before: t.expose("before", {
      type: "JSON",
      nullable: true,
      description: "What was changed or removed, as it was: enough to put back a note, an edit or a record.",
    }),
    after: t.expose("after", { type: "JSON", nullable: true, description: "What took its place." }),
  }),
});

const { connection } = defineConnection<AuditEntry, AuditEntry>({
  name: "AuditEntry",
  description: "A page of the audit log, newest first.",
  node: AuditEntryRef,
  nodeOf: (entry) => entry,
  countCost: { points: 100 },
});

builder.queryField("auditLog", (t) =>
  t.field({
    type: connection,
    description: "Every mutation that changed something, newest first. Only those who may write can read it.",
    args: {
      actor: t.arg.string({ description: "Keep what this key or person did." }),
      action: t.arg.string({ description: "Keep the mutations of this name." }),
      target: t.arg.id({
        description:
          "Keep what was done to the node with this id. For an error: also under its earlier wordings, and links to it.",
      }),
      ...forwardPageArgs(t.arg),
    },
    // `recordLog` adds to it without a new revision, so a cached answer could be behind.
    extensions: { scope: "write", volatile: true, cost: { points: 50 } },
    resolve: (_root, { target, ...args }, { session }) =>
      listAuditEntries(session, { ...args, target: target && targetOf(...splitNodeId(target)) }),
  }),
);
