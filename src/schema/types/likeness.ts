// What like errors can lend: a family or solutions to an error that has none, and fixes and neighbours to a family.
import { type ErrorRow, solvedInFamilies } from "../../catalog/errors.js";
import { checkTop } from "../../catalog/paging.js";
import { REASON_BITS } from "../../graph/reasons.js";
import {
  FAMILY_SAMPLE,
  type RelatedFamily,
  type Relation,
  relatedFamilies,
  relationsOf,
} from "../../graph/related.js";
import { type CommonSolution, commonSolutions } from "../../search/common-solutions.js";
import { builder } from "../builder.js";
import type { Context } from "../context.js";
import { topArg } from "../facet.js";
import { FamilySuggestionRef, suggestFamilies, USUAL_SUGGESTIONS } from "../family-suggestions.js";
import { defineFieldLoader, defineSharedLoader } from "../loader.js";
import { loadError, loadFamily, required } from "../nodes.js";
import { LIST, LOOK_UP, WHOLE_GRAPH } from "../policy.js";
import { ErrorRef, FamilyRef } from "../refs.js";

const ALIKE = REASON_BITS.SAME_FAMILY | REASON_BITS.SAME_MESSAGE | REASON_BITS.SIMILAR_MESSAGE;

const loadRelations = defineFieldLoader<ErrorRow, null, Relation<ErrorRow>[]>(relationsOf);
const loadSolved = defineSharedLoader(solvedInFamilies, (row) => row.familyKey);

/** Related errors come first, as their words are the closest. The rest of the family fills the list. */
async function solvedElsewhere(context: Context, error: ErrorRow, top: number): Promise<ErrorRow[]> {
  const byRepo = new Map<number, ErrorRow>();
  async function consider(keys: number[]): Promise<void> {
    for (const other of await Promise.all(keys.map((key) => required(loadError(context, key))))) {
      const isNewLibrary = other.repoKey !== error.repoKey && !byRepo.has(other.repoKey);
      if (other.hasSolutions && isNewLibrary) byRepo.set(other.repoKey, other);
    }
  }

  const relations = await loadRelations(context, error, null);
  await consider(relations.filter((r) => !r.sameRepo && r.reasons & ALIKE).map((r) => r.targetKey));
  if (byRepo.size < top && error.familyKey !== null) {
    // Each is in another repo, and at most `top` of those are its own or taken.
    await consider((await loadSolved(context, error.familyKey))?.keys.slice(0, top + 1) ?? []);
  }
  return [...byRepo.values()].slice(0, top);
}

builder.objectFields(ErrorRef, (t) => ({
  suggestedFamilies: t.field({
    type: [FamilySuggestionRef],
    description: "For an error that has no family, best first. Empty when nothing fits.",
    args: { top: topArg(t.arg, "families", USUAL_SUGGESTIONS) },
    extensions: { cost: LOOK_UP, columns: ["errorClass", "errorCode", "httpStatus"] },
    resolve: (error, { top }, context) => {
      checkTop(top);
      return error.familyKey === null ? suggestFamilies(context, error, top) : [];
    },
  }),
  solvedElsewhere: t.field({
    type: [ErrorRef],
    description:
      "For an error that has no solutions: errors of its family or wording that have some, each from another library.",
    args: { top: topArg(t.arg, "errors", 3) },
    extensions: { cost: LIST, columns: ["hasSolutions"] },
    resolve: (error, { top }, context) => {
      checkTop(top);
      return error.hasSolutions ? [] : solvedElsewhere(context, error, top);
    },
  }),
}));

const CommonSolutionRef = builder.objectRef<CommonSolution>("CommonSolution").implement({
  description:
    "Fixes that begin with the same three words, whatever their endings, with words such as “the” left out.",
  fields: (t) => ({
    text: t.exposeString("text", { description: "The shortest of them." }),
    errorCount: t.exposeInt("errorCount", { description: "How many of the family's errors give one." }),
    repoCount: t.exposeInt("repoCount", { description: "How many repos those errors are in." }),
  }),
});

const RelatedFamilyRef = builder.objectRef<RelatedFamily>("RelatedFamily").implement({
  description: "A family that lies near another.",
  fields: (t) => ({
    family: t.field({
      type: FamilyRef,
      description: "The nearby family.",
      resolve: ({ familyKey }, _args, context) => required(loadFamily(context, familyKey)),
    }),
    score: t.exposeFloat("score", {
      description:
        "Of the edges that lead from the family's errors into other families, the share that leads into this one.",
    }),
  }),
});

builder.objectFields(FamilyRef, (t) => ({
  commonSolutions: t.field({
    type: [CommonSolutionRef],
    description: "The fixes that its errors give, like ones together, by the number of libraries.",
    args: { top: topArg(t.arg, "fixes", 10) },
    extensions: { cost: WHOLE_GRAPH },
    resolve: ({ key }, { top }, { session }) => commonSolutions(session, key, checkTop(top)),
  }),
  related: t.field({
    type: [RelatedFamilyRef],
    description: `The families whose errors are most often related to its own. A large family is judged by ${FAMILY_SAMPLE} of its errors.`,
    args: { top: topArg(t.arg, "families", 10) },
    extensions: { cost: { points: 300 } },
    resolve: ({ key }, { top }, { session }) => relatedFamilies(session, key, checkTop(top)),
  }),
}));
