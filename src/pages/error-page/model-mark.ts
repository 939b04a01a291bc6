// Tells a reader which of an error's text a language model or a coding agent wrote.
import { type Block, paragraph } from "./blocks.js";
import { dayOf } from "./wording.js";

export const EXPLANATION_FIELDS = "explanation { model fields writtenAt isOutdated } edits { field byAgent }";

export interface Explained {
  solutions: string[];
  explanation: { model: string; fields: string[]; writtenAt: string; isOutdated: boolean } | null;
  edits: { field: string; byAgent: boolean }[];
}

const FIELD_NAMES: Record<string, string> = {
  documentation: "what it means",
  triggerScenarios: "the trigger",
  commonSituations: "the common situations",
  solutions: "the solutions",
  exampleFix: "the example fix",
  preventionTips: "the prevention",
  handlingStrategy: "the strategy",
  family: "the family",
};

export function modelMark({ explanation }: Explained): Block[] {
  if (!explanation) return [];
  const { model, fields, writtenAt, isOutdated } = explanation;
  const written = new Intl.ListFormat("en-GB").format(fields.map((field) => FIELD_NAMES[field] ?? field));
  return [
    paragraph(
      { kind: "strong", text: "AI-assisted:" },
      " ",
      { kind: "code", text: model },
      ` wrote ${written} on ${dayOf(writtenAt)}.`,
      isOutdated ? " The code has changed since." : "",
    ),
  ];
}

/** For solutions that are shown away from their error's page. */
export function solutionsMark({ explanation, edits }: Explained): string {
  if (edits.some(({ field, byAgent }) => field === "solutions" && byAgent)) return " (written by an agent)";
  return explanation?.fields.includes("solutions") ? ` (AI-assisted, by ${explanation.model})` : "";
}

export function firstSolution(error: Explained): string | undefined {
  return error.solutions[0] && error.solutions[0] + solutionsMark(error);
}
