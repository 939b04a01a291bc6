import { z } from "zod";
import { headed, paragraph, prose, type Span } from "../../pages/error-page/blocks.js";
import { firstSolution } from "../../pages/error-page/model-mark.js";
import { headline } from "../../pages/error-page/wording.js";
import { countOf, formatCount } from "../../record/text.js";
import { ask, checkName, checkNotEmpty } from "../ask.js";
import {
  briefShape,
  bullets,
  code,
  describeBrief,
  labelled,
  SOLVED_FIELDS,
  type Solved,
} from "../error-text.js";
import { defineTool, type Tool } from "../tool.js";

const GROUPS = 15;

const QUERY = `query McpTriage($text: String!, $service: String) {
  triage(text: $text, service: $service) {
    entryCount failureCount
    groups { count firstLine values(top: 3) { placeholder value count } error { ${SOLVED_FIELDS} notes { id } } }
    unknown { count firstLine template place }
  }
}`;

const tallyShape = z.object({ count: z.number(), firstLine: z.number() });
const knownShape = tallyShape.extend({
  error: briefShape,
  values: z.array(z.object({ placeholder: z.string(), value: z.string(), count: z.number() })),
  firstSolution: z.string().nullable(),
  noteCount: z.number(),
});
const output = z.object({
  entryCount: z.number(),
  failureCount: z.number(),
  known: z.array(knownShape),
  unknown: z.array(tallyShape.extend({ template: z.string(), place: z.string().nullable() })),
});

type Known = z.output<typeof knownShape>;
type Triage = z.output<typeof output> & { groups: (Known & { error: Solved & { notes: object[] } })[] };

function describeTally({ count, firstLine }: z.output<typeof tallyShape>): string {
  return `${formatCount(count)} × from line ${firstLine}: `;
}

function describeKnown(group: Known): Span[] {
  const { error, values, firstSolution: solution, noteCount } = group;
  return [
    describeTally(group),
    ...describeBrief(error),
    ...values.flatMap(({ placeholder, value, count }, index) => [
      index === 0 ? "\nValues: " : ", ",
      code(`${placeholder} = ${headline(value)}`),
      ` (${formatCount(count)})`,
    ]),
    ...(solution ? ["\nFirst solution: ", ...prose(solution)] : []),
    noteCount > 0 ? `\nThe team left ${countOf(noteCount, "note")}: see get_error.` : "",
  ];
}

export const triageLog: Tool = defineTool({
  name: "triage_log",
  title: "Sum up a log",
  description:
    "Groups the failures in a log or a test run by root cause, the most frequent first, and lists those that no known error fits. It stores nothing. For a file too long to paste, run `errgraph triage FILE` in a shell.",
  input: z.object({
    text: z.string().regex(/\S/, "Give the log's text").describe("The log, unedited."),
    service: z.string().trim().optional().describe("Only this service's code and the versions that it runs."),
  }),
  output,

  async run(graph, { text, service }) {
    await checkName(graph, "service", service);
    const { triage } = await ask<{ triage: Triage }>(graph, QUERY, { text, service: service || null });
    const { groups, unknown } = triage;
    if (groups.length === 0) await checkNotEmpty(graph);
    return {
      ...triage,
      known: groups.slice(0, GROUPS).map((group) => ({
        ...group,
        firstSolution: firstSolution(group.error) ?? null,
        noteCount: group.error.notes.length,
      })),
      unknown: unknown.slice(0, GROUPS),
      leftOut: Object.entries({ known: groups, unknown })
        .filter(([, { length }]) => length > GROUPS)
        .map(
          ([kind, { length }]) =>
            `The ${length - GROUPS} rarest ${kind} groups. \`errgraph triage\` has all.`,
        ),
    };
  },

  describe: ({ entryCount, failureCount, known, unknown }) => [
    paragraph(`${countOf(failureCount, "failure")} in ${countOf(entryCount, "entry")}.`),
    ...headed("Known errors", bullets(known.map(describeKnown))),
    ...headed(
      "Unknown failures",
      bullets(unknown.map((one) => [describeTally(one), code(one.template), ...labelled(" at ", one.place)])),
    ),
  ],
});
