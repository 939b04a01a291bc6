// What the mutations answer with.
import type { Problem } from "../curation/problems.js";
import type { ImportCounts, ImportOutcome } from "../curation/records.js";
import { builder } from "./builder.js";
import type { Mutated } from "./mutate.js";
import { findError, findFamily } from "./nodes.js";
import { ErrorRef, FamilyRef, type Ref } from "./refs.js";

export const ProblemRef: Ref<Problem> = builder.objectRef<Problem>("Problem").implement({
  description: "What was wrong with a mutation's input.",
  fields: (t) => ({
    code: t.exposeString("code", {
      description:
        "For programs: `INVALID`, `NOT_FOUND`, `LIMIT_EXCEEDED`, `DUPLICATE_ID`, `CONFLICT`, `FORBIDDEN` or `PASSED_OVER`.",
    }),
    message: t.exposeString("message", {
      description: "For people: the cause, and the limit if there is one.",
    }),
    path: t.exposeStringList("path", {
      description: 'Leads to the input at fault, as in `["records", "3", "severity"]`.',
    }),
  }),
});

const WHY_NOTHING_CHANGED = "Why nothing was changed. Empty on success.";

export const ErrorPayloadRef: Ref<Mutated<string>> = builder
  .objectRef<Mutated<string>>("ErrorPayload")
  .implement({
    description: "The outcome of a change to one error.",
    fields: (t) => ({
      error: t.field({
        type: ErrorRef,
        nullable: true,
        description:
          "The error as it is now; for a link, `from`. Null after a problem, or if it is not in the graph.",
        resolve: ({ result }, _args, context) => (result === null ? null : findError(context, result)),
      }),
      problems: t.field({
        type: [ProblemRef],
        description: WHY_NOTHING_CHANGED,
        resolve: ({ problems }) => problems,
      }),
    }),
  });

export const FamilyPayloadRef: Ref<Mutated<string>> = builder
  .objectRef<Mutated<string>>("FamilyPayload")
  .implement({
    description: "The outcome of a change to families.",
    fields: (t) => ({
      family: t.field({
        type: FamilyRef,
        nullable: true,
        description: "The family that results. Null after a problem, or if nothing is left in it.",
        resolve: ({ result }, _args, context) => (result === null ? null : findFamily(context, result)),
      }),
      problems: t.field({
        type: [ProblemRef],
        description: WHY_NOTHING_CHANGED,
        resolve: ({ problems }) => problems,
      }),
    }),
  });

export const ImportPayloadRef: Ref<Mutated<ImportOutcome>> = builder
  .objectRef<Mutated<ImportOutcome>>("ImportPayload")
  .implement({
    description: "The outcome of adding or removing errors. It counts errors, not repos or articles.",
    fields: (t) => {
      const count = (name: keyof ImportCounts, description: string): ReturnType<typeof t.int> =>
        t.int({ description, resolve: ({ result }) => result?.[name] ?? 0 });
      return {
        added: count("added", "How many were new."),
        updated: count("updated", "How many replaced an earlier version."),
        unchanged: count("unchanged", "How many were the same as the stored version, or older."),
        removed: count("removed", "How many were removed."),
        rejected: count("rejected", "How many were bad. Each has a problem, and the others were stored."),
        problems: t.field({
          type: [ProblemRef],
          description: "What was wrong, with single records or with the whole request.",
          resolve: ({ result, problems }) => result?.problems ?? problems,
        }),
      };
    },
  });
