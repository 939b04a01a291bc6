import { assignFamily, mergeFamilies } from "../../curation/families.js";
import { linkErrors, unlinkErrors } from "../../curation/links.js";
import { addNote, removeNote } from "../../curation/notes.js";
import { importRecords, removeError, removeRepo } from "../../curation/records.js";
import { builder } from "../builder.js";
import { LinkKindEnum } from "../enums.js";
import { mutate } from "../mutate.js";
import { ErrorPayloadRef, FamilyPayloadRef, ImportPayloadRef } from "../payloads.js";

builder.mutationType({
  description:
    "Changes to the graph, which need a write key. Each is one transaction, shows at once, and reports bad input in `problems`. Notes, edits, links, assigned families and merges outlive every import.",
  fields: (t) => ({
    importRecords: t.field({
      type: ImportPayloadRef,
      description: "Adds or updates errors, by the same rules as importing a file.",
      args: {
        records: t.arg({
          type: ["JSON"],
          required: true,
          description:
            "Up to 10,000 records, each with at least `repo` and `errorMessage`. API responses, repo entries and articles are read too.",
        }),
        dryRun: t.arg.boolean({
          required: true,
          defaultValue: false,
          description: "Report what would change, and change nothing.",
        }),
      },
      extensions: { scope: "write", cost: { points: 1_000, per: ["records", 5] } },
      resolve: (_root, { records, dryRun }, context) =>
        mutate(context, (writer) => importRecords(writer, records, dryRun)),
    }),
    removeRepo: t.field({
      type: ImportPayloadRef,
      description:
        "Removes a repo and its errors. What users attached to them returns if they are imported again.",
      args: { name: t.arg.string({ required: true, description: "The repo, as `owner/name`." }) },
      extensions: { scope: "write", cost: { points: 1_000 } },
      resolve: (_root, { name }, context) => mutate(context, (writer) => removeRepo(writer, name)),
    }),
    removeError: t.field({
      type: ImportPayloadRef,
      description: "Removes one error. Its notes, links and edits return if it is imported or scanned again.",
      args: { error: t.arg.id({ required: true, description: "The error's id." }) },
      extensions: { scope: "write", cost: { points: 200 } },
      resolve: (_root, { error }, context) => mutate(context, (writer) => removeError(writer, error)),
    }),
    linkErrors: t.field({
      type: ErrorPayloadRef,
      description:
        "Links two errors, so that each is among the other's `related`. It replaces any link between them.",
      args: {
        from: t.arg.id({ required: true, description: "The id of the error that `link` is read from." }),
        to: t.arg.id({ required: true, description: "The id of the other error." }),
        link: t.arg({ type: LinkKindEnum, required: true, description: "What `from` is to `to`." }),
      },
      extensions: { scope: "write", cost: { points: 200 } },
      resolve: (_root, { from, to, link }, context) =>
        mutate(context, (writer) => linkErrors(writer, from, to, link)),
    }),
    unlinkErrors: t.field({
      type: ErrorPayloadRef,
      description: "Removes the link between two errors, whichever way it was made. A computed edge stays.",
      args: {
        from: t.arg.id({ required: true, description: "The id of one error." }),
        to: t.arg.id({ required: true, description: "The id of the other." }),
      },
      extensions: { scope: "write", cost: { points: 200 } },
      resolve: (_root, { from, to }, context) => mutate(context, (writer) => unlinkErrors(writer, from, to)),
    }),
    addNote: t.field({
      type: ErrorPayloadRef,
      description: "Writes a note on an error, signed with the caller's name.",
      args: {
        error: t.arg.id({ required: true, description: "The error's id." }),
        text: t.arg.string({ required: true, description: "Plain text of up to 20,000 characters." }),
        url: t.arg.string({ description: "An http or https address, such as a runbook's." }),
        byAgent: t.arg.boolean({
          required: true,
          defaultValue: false,
          description: "Mark it as a coding agent's.",
        }),
      },
      extensions: { scope: "write", cost: { points: 200 } },
      resolve: (_root, note, context) => mutate(context, (writer) => addNote(writer, note)),
    }),
    removeNote: t.field({
      type: ErrorPayloadRef,
      description: "Removes a note, whoever wrote it.",
      args: { id: t.arg.id({ required: true, description: "The note's id." }) },
      extensions: { scope: "write", cost: { points: 200 } },
      resolve: (_root, { id }, context) => mutate(context, (writer) => removeNote(writer, id)),
    }),
    assignFamily: t.field({
      type: ErrorPayloadRef,
      description: "Puts an error in a family, whatever its record names now or later.",
      args: {
        error: t.arg.id({ required: true, description: "The error's id." }),
        family: t.arg.string({
          description:
            "The family's slug; a new one makes the family. Null gives the choice back to the record.",
        }),
      },
      extensions: { scope: "write", cost: { points: 200 } },
      resolve: (_root, { error, family = null }, context) =>
        mutate(context, (writer) => assignFamily(writer, error, family)),
    }),
    mergeFamilies: t.field({
      type: FamilyPayloadRef,
      description:
        "Folds families into one. Their slugs become its aliases, in look-ups and in later imports.",
      args: {
        from: t.arg.stringList({
          required: true,
          description: "Their slugs. An alias moves alone, out of the family that it had been merged into.",
        }),
        into: t.arg.string({ required: true, description: "The slug to keep. A new one renames." }),
      },
      extensions: { scope: "write", cost: { points: 1_000 } },
      resolve: (_root, merge, context) => mutate(context, (writer) => mergeFamilies(writer, merge)),
    }),
  }),
});
