import { summarizeDataset } from "../../catalog/dataset.js";
import { builder } from "../builder.js";
import { LIST } from "../policy.js";
import { DatasetRef } from "../refs.js";

DatasetRef.implement({
  description: "The graph as a whole.",
  fields: (t) => ({
    revision: t.exposeInt("revision", {
      description: "Grows with every change. While it stands, so does every answer.",
    }),
    datasetVersion: t.exposeString("datasetVersion", {
      nullable: true,
      description: "The newest version of the publisher's dataset that was imported.",
    }),
    errorCount: t.exposeInt("errorCount", { description: "How many errors it holds." }),
    repoCount: t.exposeInt("repoCount", { description: "How many repos it holds." }),
    tagCount: t.exposeInt("tagCount", { description: "How many tags are in use." }),
    familyCount: t.exposeInt("familyCount", { description: "How many families it holds." }),
  }),
});

builder.queryField("dataset", (t) =>
  t.field({
    type: DatasetRef,
    description: "The size and the revision of the graph.",
    extensions: { cost: LIST },
    resolve: (_root, _args, { session }) => summarizeDataset(session),
  }),
);
