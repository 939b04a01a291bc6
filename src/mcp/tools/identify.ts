import { z } from "zod";
import { type Block, headed, paragraph } from "../../pages/error-page/blocks.js";
import { fullPlace } from "../../pages/error-page/wording.js";
import { ask, checkName, checkNotEmpty } from "../ask.js";
import {
  ADVICE_FIELDS,
  adviceShape,
  arrange,
  BRIEF_FIELDS,
  type Brief,
  briefShape,
  bullets,
  code,
  describeAdvice,
  describeBrief,
  describeFamilyFixes,
  describeHead,
  describeNotes,
  describeSite,
  describeSolved,
  describeSource,
  FAMILY_FIELDS,
  type Family,
  familyShape,
  labelled,
  SITE_FIELDS,
  SOLVED_FIELDS,
  SOURCE_FIELDS,
  type Source,
  siteShape,
  solvedShape,
  sourceShape,
} from "../error-text.js";
import { defineTool, type Tool } from "../tool.js";

const QUERY = `query McpIdentify($text: String!, $service: String) {
  identify(text: $text, service: $service) {
    verdict truncated searchWords
    suggestedFamilies { family { ${FAMILY_FIELDS} } }
    matches { confidence error { ${BRIEF_FIELDS} } }
    chain { error { ${SOLVED_FIELDS} notes { text url author byAgent createdAt } } }
    rootCause {
      confidence captures { placeholder value }
      site { ${SITE_FIELDS} ${SOURCE_FIELDS} }
      error { ${ADVICE_FIELDS} ${SOURCE_FIELDS} solvedElsewhere(top: 2) { ${SOLVED_FIELDS} } }
    }
  }
}`;

/** A match with less than this share of the best one's confidence is no rival to it. */
const RIVAL_SHARE = 0.5;
const LINES_AROUND = 8;

const causeShape = z.object({
  confidence: z.number(),
  captures: z.array(z.object({ placeholder: z.string(), value: z.string() })),
  site: siteShape.nullable(),
  ...sourceShape.shape,
  error: adviceShape.extend({ solvedElsewhere: z.array(solvedShape) }),
});
type Cause = z.output<typeof causeShape>;

const wrapperShape = solvedShape.extend({ notes: adviceShape.shape.notes });

const output = z.object({
  verdict: z.enum(["IDENTIFIED", "AMBIGUOUS", "UNKNOWN"]),
  rootCause: causeShape.nullable(),
  wrappedBy: z.array(wrapperShape).describe("The known errors that it caused, outermost first."),
  otherMatches: z.array(briefShape).describe("Rivals if AMBIGUOUS, weak guesses if UNKNOWN."),
  likelyFamily: familyShape.nullable(),
  searchWords: z.string().nullable(),
});
type Output = z.output<typeof output>;

interface Identification extends Pick<Output, "verdict" | "searchWords"> {
  truncated: boolean;
  suggestedFamilies: { family: Family }[];
  matches: { confidence: number; error: Brief }[];
  chain: { error: z.output<typeof wrapperShape> }[];
  rootCause: (Cause & { site: Source | null; error: Source }) | null;
}

/** One statement may word its message in several ways, and those are no rivals. */
function otherMatches({ verdict, matches, chain }: Identification): Brief[] {
  if (verdict === "IDENTIFIED") return [];
  const floor = (matches[0]?.confidence ?? 0) * RIVAL_SHARE;
  const placeOf = (error: Brief): string =>
    error.lineNumber ? `${error.repo.name} ${fullPlace(error)}` : error.id;
  const shown = chain.map(({ error }) => placeOf(error));
  return matches
    .filter(({ confidence, error }) => confidence >= floor && !shown.includes(placeOf(error)))
    .map(({ error }) => error);
}

/** The few lines around the site. The record's excerpt is of its first site, and would mislead about any other. */
function sourceOf({ site, error }: NonNullable<Identification["rootCause"]>): Source {
  const { sourceCode, sourceCodeStart: start, lineNumber } = site ?? error;
  if (sourceCode === null || start === null || lineNumber === null)
    return { sourceCode, sourceCodeStart: start };
  const skipped = Math.max(0, lineNumber - start - LINES_AROUND);
  const lines = sourceCode.split("\n").slice(skipped, skipped + 2 * LINES_AROUND + 1);
  return { sourceCode: lines.join("\n") || null, sourceCodeStart: start + skipped };
}

function describeCause(cause: Cause): Block[] {
  const { error, site, captures, confidence } = cause;
  const place = site ? describeSite(site) : labelled("", fullPlace(error));
  return [
    ...headed(`Root cause (confidence ${confidence.toFixed(2)})`, describeHead(error)),
    ...bullets([
      ...(place.length > 0 ? [["Raised at ", ...place]] : []),
      ...captures.map(({ placeholder, value }) => [code(placeholder), " was ", code(value)]),
    ]),
    ...describeSource(cause),
    ...describeAdvice(error),
    ...headed("How other libraries fix errors like it", describeSolved(error.solvedElsewhere)),
  ];
}

function describeUnknown({ likelyFamily, searchWords }: Output): Block[] {
  return [
    paragraph(
      "No known error fits this text. ",
      code("errgraph scan FOLDER --dependencies"),
      " adds the errors of a project and of its packages.",
      ...labelled(" Or try search_error with ", searchWords),
    ),
    ...describeFamilyFixes(likelyFamily, "Solutions for the family that its words point to"),
  ];
}

export const identify: Tool = defineTool({
  name: "identify",
  title: "Identify a failure",
  description:
    "Start here when something fails. From a stack trace or a log line, it gives the root cause, the code that raises it, the team's notes and the fixes.",
  input: z.object({
    text: z
      .string()
      .regex(/\S/, "Give the output of the failure")
      .describe("The output, whole and unedited."),
    service: z
      .string()
      .trim()
      .optional()
      .describe("Only this service's code and the versions that it runs. list_repos names the services."),
  }),
  output,

  async run(graph, { text, service }) {
    await checkName(graph, "service", service);
    const variables = { text, service: service || null };
    const { identify: found } = await ask<{ identify: Identification }>(graph, QUERY, variables);
    const { rootCause: cause } = found;
    if (!cause) await checkNotEmpty(graph);
    const rootCause = cause && { ...cause, ...sourceOf(cause), error: arrange(cause.error) };
    const isCut = rootCause?.sourceCode !== (cause?.site ?? cause?.error)?.sourceCode;
    return {
      ...found,
      rootCause,
      wrappedBy: found.chain.slice(0, -1).map(({ error }) => ({ ...error, notes: error.notes.toReversed() })),
      otherMatches: otherMatches(found),
      likelyFamily: found.suggestedFamilies[0]?.family ?? null,
      leftOut: [
        ...(found.truncated
          ? ["All but the last failures of this long text. `triage_log` reads them all."]
          : []),
        ...(isCut ? ["More of the source, which `get_error` has."] : []),
      ],
    };
  },

  describe(found) {
    const { verdict, rootCause, wrappedBy, otherMatches } = found;
    const others = bullets(otherMatches.map(describeBrief));
    if (!rootCause) return [...describeUnknown(found), ...headed("Weak guesses", others)];
    const doubt =
      others.length > 0
        ? "Several errors fit equally. A stack trace, or the service's name, may tell them apart."
        : "This match is doubtful: the error may be one that is not in the graph. A stack trace may tell.";
    return [
      ...(verdict === "AMBIGUOUS" ? [paragraph(doubt)] : []),
      ...describeCause(rootCause),
      ...headed(
        "The errors that it caused, outermost first",
        wrappedBy.flatMap((error) => [...describeSolved([error]), ...describeNotes(error)]),
      ),
      ...headed("Others that fit", others),
    ];
  },
});
