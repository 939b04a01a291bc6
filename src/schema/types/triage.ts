import { type Triage, type TriageGroup, triage } from "../../identify/triage.js";
import { builder } from "../builder.js";
import { loadError, required } from "../nodes.js";
import { ErrorRef } from "../refs.js";

const TriageGroupRef = builder.objectRef<TriageGroup>("TriageGroup").implement({
  description: "The entries of a log that have the same root cause.",
  fields: (t) => ({
    error: t.field({
      type: ErrorRef,
      description: "That cause. Where several errors fit equally, the first of them.",
      resolve: (group, _args, context) => required(loadError(context, group.errorKey)),
    }),
    count: t.exposeInt("count", { description: "How many entries it is behind." }),
    firstLine: t.exposeInt("firstLine", { description: "Where the first of them starts, counting from 1." }),
    example: t.exposeString("example", {
      description: "That entry as it was logged. One of over 4,000 characters loses its middle to `…`.",
    }),
  }),
});

const TriageRef = builder.objectRef<Triage>("Triage").implement({
  description: "A log, summed up by the errors in it.",
  fields: (t) => ({
    entryCount: t.exposeInt("entryCount", {
      description: "How many entries it has. A stack trace with its causes is one, and a blank line is none.",
    }),
    unmatchedCount: t.exposeInt("unmatchedCount", {
      description: "How many of them no known error produced, ordinary progress lines included.",
    }),
    groups: t.expose("groups", {
      type: [TriageGroupRef],
      extensions: { cost: { items: 100 } },
      description: "Most frequent first, then in the order of the log.",
    }),
  }),
});

builder.queryField("triage", (t) =>
  t.field({
    type: TriageRef,
    description: "Reads a whole log, and groups its entries by the error behind each.",
    args: {
      text: t.arg.string({ required: true, description: "The log: up to 5 MB and 250,000 lines." }),
      repos: t.arg.stringList({ description: "Consider only these repos' errors. Empty means all." }),
    },
    extensions: { cost: { points: 1_000, per: ["text", 0.01] } },
    resolve: (_root, args, { session }) => triage(session, args),
  }),
);
