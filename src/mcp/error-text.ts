// What the tools say about an error: in brief for a list, and with all the advice that the graph has.
import { z } from "zod";
import { type Block, headed, list, paragraph, prose, type Span } from "../pages/error-page/blocks.js";
import { EXPLANATION_FIELDS, modelMark, solutionsMark } from "../pages/error-page/model-mark.js";
import { dayOf, fullPlace, headline } from "../pages/error-page/wording.js";

const NO_SOLUTIONS = "None are recorded for this very error. Any that follow are general, and may not fit.";

const text = z.string().nullable();
const texts = z.array(z.string());

export const BRIEF_FIELDS = "id repo { name } errorMessage errorClass errorCode filePath lineNumber";
export const briefShape = z.object({
  id: z.string(),
  repo: z.object({ name: z.string() }),
  errorMessage: z.string(),
  errorClass: text,
  errorCode: text,
  filePath: text,
  lineNumber: z.number().nullable(),
});
export type Brief = z.output<typeof briefShape>;

export const SOLVED_FIELDS = `${BRIEF_FIELDS} solutions ${EXPLANATION_FIELDS}`;
export const solvedShape = briefShape.extend({
  solutions: texts,
  explanation: z
    .object({ model: z.string(), fields: texts, writtenAt: z.string(), isOutdated: z.boolean() })
    .nullable()
    .describe("Set if a language model wrote these fields."),
  edits: z.array(z.object({ field: z.string(), byAgent: z.boolean() })),
});
export type Solved = z.output<typeof solvedShape>;

export const FAMILY_FIELDS = "slug title fixes hasBundledArticle";
export const familyShape = z.object({
  slug: z.string(),
  title: z.string(),
  fixes: texts,
  hasBundledArticle: z.boolean(),
});
export type Family = z.output<typeof familyShape>;

export const SITE_FIELDS = "filePath lineNumber function condition release { purl }";
export const siteShape = z.object({
  filePath: z.string(),
  lineNumber: z.number(),
  function: text,
  condition: text,
  release: z.object({ purl: z.string() }).nullable(),
});
export type Site = z.output<typeof siteShape>;

export const SOURCE_FIELDS = "sourceCode sourceCodeStart";
export const sourceShape = z.object({ sourceCode: text, sourceCodeStart: z.number().nullable() });
export type Source = z.output<typeof sourceShape>;

export const ADVICE_FIELDS = `${SOLVED_FIELDS} url origin owners documentation exampleFix
  notes { text url author byAgent createdAt }
  edits { field author byAgent }
  family { ${FAMILY_FIELDS} }`;
export const adviceShape = solvedShape.extend({
  url: z.string(),
  origin: z.string(),
  owners: texts,
  documentation: text,
  exampleFix: text,
  notes: z.array(
    z.object({
      text: z.string(),
      url: text,
      author: z.string(),
      byAgent: z.boolean(),
      createdAt: z.string(),
    }),
  ),
  edits: z.array(z.object({ field: z.string(), author: z.string(), byAgent: z.boolean() })),
  family: familyShape.nullable(),
});
type Advice = z.output<typeof adviceShape>;

/** The newest notes come first, so that shortening keeps them. The family's fixes only stand in for its own. */
export function arrange<Error extends Advice>(error: Error): Error {
  const { notes, family, solutions } = error;
  return {
    ...error,
    notes: notes.toReversed(),
    family: family && solutions.length > 0 ? { ...family, fixes: [] } : family,
  };
}

export function code(text: string): Span {
  return { kind: "code", text };
}

export function labelled(label: string, text: string | null | undefined): Span[] {
  return text ? [label, code(text)] : [];
}

export function bullets(items: Span[][]): Block[] {
  return items.length > 0 ? [{ kind: "bullets", items }] : [];
}

export function codeBlock(text: string | null): Block[] {
  return text ? [{ kind: "message", text: text.trimEnd() }] : [];
}

function messageOf({ errorClass, errorCode, errorMessage }: Brief): string {
  const kind = [errorClass, errorCode && `[${errorCode}]`].filter(Boolean).join(" ");
  return kind ? `${kind}: ${errorMessage}` : errorMessage;
}

export function describeBrief(error: Brief): Span[] {
  return [
    code(headline(messageOf(error))),
    ...labelled(" in ", error.repo.name),
    ...labelled(" at ", fullPlace(error)),
    ...labelled(", id ", error.id),
  ];
}

export function describeSite(site: Site): Span[] {
  return [
    code(fullPlace(site) ?? ""),
    ...labelled(" of ", site.release?.purl),
    ...labelled(", in ", site.function),
    ...labelled(", when ", site.condition),
  ];
}

/** Numbered, as an agent's own file reader would show it. */
export function describeSource({ sourceCode, sourceCodeStart }: Source): Block[] {
  if (sourceCode === null || sourceCodeStart === null) return codeBlock(sourceCode);
  const lines = sourceCode.trimEnd().split("\n");
  return codeBlock(lines.map((line, index) => `${sourceCodeStart + index}  ${line}`).join("\n"));
}

export function describeHead(error: Advice): Block[] {
  return [
    ...codeBlock(messageOf(error)),
    paragraph(
      ...labelled("Id ", error.id),
      ...labelled(", repo ", error.repo.name),
      ...labelled(", family ", error.family?.slug),
      ...labelled(", owners ", error.owners.join(" ")),
      `. Page: ${error.url}`,
    ),
  ];
}

function signature({ author, byAgent }: { author: string; byAgent: boolean }): Span[] {
  return [code(author), byAgent ? " (an agent)" : ""];
}

export function describeNotes({ notes }: Pick<Advice, "notes">): Block[] {
  return notes.map((note) => ({
    kind: "note",
    spans: prose(note.text),
    byline: [...signature(note), `, ${dayOf(note.createdAt)}`, note.url ? `, ${note.url}` : ""],
  }));
}

export function describeFamilyFixes(family: Family | null | undefined, heading: string): Block[] {
  if (!family?.fixes.length) return [];
  const whose = family.hasBundledArticle ? "the model-written article" : "the article";
  return headed(heading, [
    paragraph(`From ${whose} on `, code(family.slug), ":"),
    ...list("steps", family.fixes),
  ]);
}

export function describeSolved(errors: Solved[]): Block[] {
  return errors.flatMap((error) => [
    paragraph(...describeBrief(error), solutionsMark(error)),
    ...list("steps", error.solutions),
  ]);
}

function describeAuthors({ edits, origin }: Advice): Block[] {
  return bullets([
    ...(origin === "STARTER" || origin === "PAGE" ? [["The record's prose is AI-assisted."]] : []),
    ...edits.map((edit) => [code(edit.field), " was edited by ", ...signature(edit), "."]),
  ]);
}

export function describeAdvice(error: Advice): Block[] {
  return [
    ...headed("What it means", error.documentation ? [paragraph(...prose(error.documentation))] : []),
    ...headed("Team notes", describeNotes(error)),
    ...headed(
      "Solutions",
      error.solutions.length > 0 ? list("steps", error.solutions) : [paragraph(NO_SOLUTIONS)],
    ),
    ...headed("Example fix", codeBlock(error.exampleFix)),
    ...describeFamilyFixes(error.family, "Solutions for its family"),
    ...headed("Who wrote this", [...modelMark(error), ...describeAuthors(error)]),
  ];
}
