import { editsOf } from "../../catalog/edits.js";
import { editError, resetError } from "../../curation/edits.js";
import { Refused } from "../../curation/problems.js";
import { EDITABLE_FIELDS, type Edit, type EditableField } from "../../record/edits.js";
import { builder } from "../builder.js";
import { HandlingStrategyEnum, SeverityEnum } from "../enums.js";
import { defineFieldLoader } from "../loader.js";
import { mutate } from "../mutate.js";
import { ErrorPayloadRef } from "../payloads.js";
import { ErrorRef } from "../refs.js";

const EditRef = builder.objectRef<Edit>("Edit").implement({
  description: "Who last changed one field of an error.",
  fields: (t) => ({
    field: t.exposeString("field", { description: "Its name in `ErrorPatch`." }),
    author: t.exposeString("author", { description: "The name of the key or of the person." }),
    byAgent: t.exposeBoolean("byAgent", { description: "Whether a coding agent wrote it." }),
    editedAt: t.expose("editedAt", { type: "DateTime", description: "When it was changed." }),
  }),
});

const loadEdits = defineFieldLoader<string, null, Edit[]>(editsOf);

builder.objectFields(ErrorRef, (t) => ({
  editedFields: t.stringList({
    description: "The fields that an edit overrides.",
    resolve: async ({ id }, _args, context) => (await loadEdits(context, id, null)).map(({ field }) => field),
  }),
  edits: t.field({
    type: [EditRef],
    description: "For each of `editedFields`, who edited it last.",
    extensions: { cost: { items: 1 } },
    resolve: ({ id }, _args, context) => loadEdits(context, id, null),
  }),
}));

const ErrorPatchInput = builder.inputType("ErrorPatch", {
  description: "Values for some of an error's fields. One that is left out stays, and null clears one.",
  fields: (t) => ({
    documentation: t.string({ description: "What the error means." }),
    triggerScenarios: t.string({ description: "What the code must meet to raise it." }),
    commonSituations: t.string({ description: "When people tend to see it." }),
    solutions: t.stringList({ description: "What to do about it: the whole list." }),
    preventionTips: t.stringList({ description: "Habits that keep it from arising: the whole list." }),
    exampleFix: t.string({ description: "Code that shows a fix." }),
    severity: t.field({ type: SeverityEnum, description: "How bad it is. Null means `ERROR`." }),
    handlingStrategy: t.field({
      type: HandlingStrategyEnum,
      description: "How a caller best guards against it.",
    }),
    tags: t.stringList({ description: "All its tags." }),
    owners: t.stringList({ description: "All who answer for it." }),
  }),
});

function toEditableField(name: string, index: number): EditableField {
  const field = EDITABLE_FIELDS.find((field) => field === name);
  if (field) return field;
  const message = `fields.${index}: expected one of ${EDITABLE_FIELDS.join(", ")}`;
  throw new Refused("INVALID", ["fields", String(index)], message);
}

builder.mutationFields((t) => ({
  editError: t.field({
    type: ErrorPayloadRef,
    description: "Changes only the fields that the patch names. The edit outlives imports and scans.",
    args: {
      error: t.arg.id({ required: true, description: "The error's id." }),
      patch: t.arg({ type: ErrorPatchInput, required: true, description: "The new values." }),
      expected: t.arg({
        type: ErrorPatchInput,
        description:
          "The values that you started from. If somebody has changed one meanwhile, you get a `CONFLICT` in place of overwriting it.",
      }),
      byAgent: t.arg.boolean({
        required: true,
        defaultValue: false,
        description: "Mark the text as a coding agent's.",
      }),
    },
    extensions: { scope: "write", cost: { points: 200 } },
    resolve: (_root, request, context) => mutate(context, (writer) => editError(writer, request)),
  }),
  resetError: t.field({
    type: ErrorPayloadRef,
    description: "Takes the edits back, so that the error shows what was last imported or scanned.",
    args: {
      error: t.arg.id({ required: true, description: "The error's id." }),
      fields: t.arg.stringList({ description: "Take back only these, as `editedFields` names them." }),
    },
    extensions: { scope: "write", cost: { points: 200 } },
    resolve: (_root, { error, fields }, context) =>
      mutate(context, (writer) => resetError(writer, error, fields?.map(toEditableField) ?? null)),
  }),
}));
