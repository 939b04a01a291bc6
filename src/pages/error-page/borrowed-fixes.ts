// What the page of an error that has no solutions offers in their place.
import { type Block, headed, link, list, paragraph, prose } from "./blocks.js";
import type { ErrorFacts, FamilyFacts } from "./facts.js";
import { solutionsMark } from "./model-mark.js";
import { headline } from "./wording.js";

const SOLUTIONS_SHOWN = 2;

function familyFixes({ title, url, fixes, hasBundledArticle }: FamilyFacts, opening: string): Block[] {
  if (fixes.length === 0) return [];
  const whose = hasBundledArticle ? "its model-written article" : "its article";
  return [paragraph(opening, link(title, url), `. These fixes are from ${whose}.`), ...list("steps", fixes)];
}

function otherLibraries({ solvedElsewhere }: ErrorFacts): Block[] {
  return solvedElsewhere.flatMap((other) => [
    paragraph(
      { kind: "strong", text: other.repo.name },
      ": ",
      link(headline(other.errorMessage), other.url),
      solutionsMark(other),
    ),
    { kind: "bullets", items: other.solutions.slice(0, SOLUTIONS_SHOWN).map(prose) },
  ]);
}

export function borrowedFixes(error: ErrorFacts): Block[] {
  if (error.solutions.length > 0) return [];
  const suggested = error.suggestedFamilies[0]?.family;
  return [
    ...(error.family ? familyFixes(error.family, "This error is in the family ") : []),
    ...(suggested ? familyFixes(suggested, "This error has no family, but its words point to ") : []),
    ...headed("How other libraries fix errors like it", otherLibraries(error)),
  ];
}
