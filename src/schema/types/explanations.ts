import { type ShownExplanation, shownExplanationsOf } from "../../catalog/explanations.js";
import { builder } from "../builder.js";
import { defineFieldLoader } from "../loader.js";
import { ErrorRef } from "../refs.js";

const ExplanationRef = builder.objectRef<ShownExplanation>("Explanation").implement({
  description: "Marks the part of an error's prose that is AI-assisted.",
  fields: (t) => ({
    model: t.exposeString("model", { description: "The name of the model that wrote it." }),
    fields: t.stringList({
      description: "The error's fields that show the model's text. It fills only those that nobody else has.",
      resolve: ({ fields }) => fields.map((field) => (field === "backgroundTag" ? "family" : field)),
    }),
    writtenAt: t.expose("writtenAt", { type: "DateTime", description: "When the model answered." }),
    isOutdated: t.exposeBoolean("isOutdated", {
      description: "Whether the code around the site has changed since. `errgraph explain` then asks again.",
    }),
  }),
});

const loadExplanation = defineFieldLoader<string, null, ShownExplanation | null>(shownExplanationsOf);

builder.objectField(ErrorRef, "explanation", (t) =>
  t.field({
    type: ExplanationRef,
    nullable: true,
    description: "Set if the error shows prose that `errgraph explain` had a language model write.",
    resolve: ({ id }, _args, context) => loadExplanation(context, id, null),
  }),
);
