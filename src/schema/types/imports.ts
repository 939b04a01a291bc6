import {
  type ChangeRow,
  countChanges,
  type ImportRow,
  importsAfter,
  lastImportNumber,
  listImports,
  pagesOfChanges,
} from "../../catalog/imports.js";
import { builder } from "../builder.js";
import { defineConnection, forwardPageArgs, pageArgs } from "../connection.js";
import type { Context } from "../context.js";
import { defineFieldLoader } from "../loader.js";
import { loadErrorById } from "../nodes.js";
import { LIST, LOOK_UP } from "../policy.js";
import { ErrorRef } from "../refs.js";

const ChangeKindEnum = builder.enumType("ChangeKind", {
  description: "What an import did to an error.",
  values: {
    ADDED: { description: "It was not in the graph before." },
    UPDATED: { description: "Its record was edited, or replaced by one that differs." },
    REMOVED: { description: "It was pruned, or removed alone or with its repo." },
  },
});

const ChangeRef = builder.objectRef<ChangeRow>("Change").implement({
  description: "One error that an import added, updated or removed.",
  fields: (t) => ({
    kind: t.expose("kind", { type: ChangeKindEnum, description: "What happened to it." }),
    errorId: t.exposeID("errorId", { description: "Its id, which is known even when the error has gone." }),
    error: t.field({
      type: ErrorRef,
      nullable: true,
      description: "The error as it is now, not as it was then. Null if it is not in the graph now.",
      resolve: ({ errorId }, _args, context) => loadErrorById(context, errorId),
    }),
  }),
});

const { connection: ChangeConnectionRef } = defineConnection<ChangeRow, ChangeRow>({
  name: "Change",
  description: "A page of an import's changes.",
  node: ChangeRef,
  nodeOf: (change) => change,
});

const loadChanges = defineFieldLoader(pagesOfChanges);

const ImportRef = builder.objectRef<ImportRow>("Import").implement({
  description:
    "One file or mutation that changed errors. It appears together with its changes, and never alters afterwards. Its counts are of errors, not of repos or articles.",
  fields: (t) => ({
    number: t.exposeInt("number", {
      description: "Counts from 1 with no gaps, in the order in which the changes became visible.",
    }),
    source: t.exposeString("source", {
      description: "The file, the mutation, or the URL without its credentials and query.",
    }),
    finishedAt: t.expose("finishedAt", { type: "DateTime", description: "When it was stored." }),
    datasetVersion: t.exposeString("datasetVersion", {
      nullable: true,
      description: "The newest version of a dataset that its records came with.",
    }),
    added: t.exposeInt("added", { description: "How many errors were new." }),
    updated: t.exposeInt("updated", { description: "How many were replaced." }),
    unchanged: t.exposeInt("unchanged", { description: "How many the graph had already, or had newer." }),
    removed: t.exposeInt("removed", { description: "How many were removed." }),
    rejected: t.exposeInt("rejected", { description: "How many records were invalid, and left out." }),
    changes: t.field({
      type: ChangeConnectionRef,
      description: "Each error that it changed, once: the added, then the updated, then the removed.",
      args: forwardPageArgs(t.arg),
      extensions: { cost: LOOK_UP },
      resolve: (row, args, context) => ({
        page: () => loadChanges(context, row, args),
        count: () => countChanges(row),
      }),
    }),
  }),
});

const { connection } = defineConnection<ImportRow, ImportRow>({
  name: "Import",
  description: "A page of the history of imports, newest first.",
  node: ImportRef,
  nodeOf: (row) => row,
});

builder.queryField("imports", (t) =>
  t.field({
    type: connection,
    description:
      "What changed errors lately, newest first: for indexing only what is new. The oldest are dropped in time.",
    args: {
      since: t.arg.int({ description: "Keep the imports whose `number` is greater than this." }),
      ...pageArgs(t.arg),
    },
    extensions: { cost: LIST },
    resolve: (_root, args, { session }) => listImports(session, args),
  }),
);

async function* followImports({ views }: Context, since: number): AsyncGenerator<ImportRow> {
  let last = since;
  for await (const { lookUps } of views ?? []) {
    for await (const row of importsAfter(lookUps, last)) {
      last = row.number;
      yield row;
    }
  }
}

builder.subscriptionType({
  description: "What happens in the graph, as server-sent events: ask with `Accept: text/event-stream`.",
  fields: (t) => ({
    imported: t.field({
      type: ImportRef,
      description: "Each import as it is committed, by any server or command, in the order of their numbers.",
      args: {
        since: t.arg.int({
          description:
            "Start with the imports whose `number` is greater than this, to resume where a stream broke.",
        }),
      },
      extensions: { cost: LIST },
      subscribe: async (_root, { since }, context) =>
        followImports(context, since ?? (await lastImportNumber(context.lookUps))),
      resolve: (row: ImportRow) => row,
    }),
  }),
});
