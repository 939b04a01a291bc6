// Families that a text or an error points to, for every type that has `suggestedFamilies`.
import type { FamilyRow } from "../catalog/hubs.js";
import { type Evidence, rankFamilies } from "../families/classify.js";
import { builder } from "./builder.js";
import type { Context } from "./context.js";
import { findFamily } from "./nodes.js";
import { FamilyRef, type Ref } from "./refs.js";

export const USUAL_SUGGESTIONS = 3;

export interface FamilySuggestion {
  family: FamilyRow;
  score: number;
}

export const FamilySuggestionRef: Ref<FamilySuggestion> = builder
  .objectRef<FamilySuggestion>("FamilySuggestion")
  .implement({
    description: "A family that the words of an error point to.",
    fields: (t) => ({
      family: t.expose("family", { type: FamilyRef, description: "It may hold no error yet." }),
      score: t.exposeFloat("score", {
        description: "From 0.5 to 1: how plainly the words say so. It is no probability.",
      }),
    }),
  });

/** Best first. Families that were merged are suggested once. */
export async function suggestFamilies(
  context: Context,
  evidence: Evidence,
  top: number = USUAL_SUGGESTIONS,
): Promise<FamilySuggestion[]> {
  const ranked = rankFamilies(evidence);
  const families = await Promise.all(ranked.map(({ family }) => findFamily(context, family)));
  const bySlug = new Map<string, FamilySuggestion>();
  for (const [index, { score }] of ranked.entries()) {
    const family = families[index];
    if (family && !bySlug.has(family.slug)) bySlug.set(family.slug, { family, score });
  }
  return [...bySlug.values()].slice(0, top);
}
