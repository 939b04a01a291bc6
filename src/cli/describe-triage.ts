// A log's failures on the terminal: the counts first, then each error with what to do about it.
import type { CapturedValue, Tally, Totals, UnknownGroup } from "../identify/triage/summary.js";
import { countOf, formatCount } from "../record/text.js";
import { describeAdvice, type FoundError, labelled, oneLine, summarize } from "./describe-error.js";

export const SUGGESTION_FIELDS = "suggestedFamilies { score family { slug title url fixes } }";

export interface Suggested {
  suggestedFamilies: { family: { title: string; url: string; fixes: string[] } }[];
}

export interface TriagedLog extends Totals {
  groups: (Tally & { error: FoundError; values: CapturedValue[] })[];
  unknown: (UnknownGroup & Suggested)[];
}

const GROUPS_SHOWN = 20;
const VALUES_SHOWN = 3;

const HOW_TO_SCAN =
  "To make them known, scan the code that raises them: errgraph scan FOLDER, with --dependencies for its libraries.";

function describeWhen({ count, firstLine, firstSeen, lastSeen }: Tally): string[] {
  const [from, to] = [firstSeen, lastSeen].map((time) => time?.slice(0, 19).replace("T", " "));
  const times = from === undefined ? "" : from === to ? `${from} UTC, ` : `${from} to ${to} UTC, `;
  return labelled("Seen", [`${times}${count > 1 ? "first " : ""}at line ${formatCount(firstLine)}`]);
}

function describeValues(values: CapturedValue[]): string[] {
  const positions = [...new Set(values.map(({ position }) => position))];
  const lines = positions.map((at) => {
    const own = values.filter(({ position }) => position === at);
    const shown = own.slice(0, VALUES_SHOWN).map(({ value, count }) => `${value} (${formatCount(count)})`);
    return `${own[0]?.placeholder} = ${shown.join(", ")}${own.length > VALUES_SHOWN ? ", …" : ""}`;
  });
  return labelled("Values", lines);
}

export function describeLikelyFamily(
  { suggestedFamilies }: Suggested,
  origin: string,
  fixes: number,
): string[] {
  const family = suggestedFamilies[0]?.family;
  if (!family) return [];
  return [
    ...labelled("Likely", [family.title, new URL(family.url, origin).href]),
    ...labelled("Try", family.fixes.slice(0, fixes)),
  ];
}

function section<Group extends Tally>(
  heading: string,
  groups: Group[],
  linesOf: (group: Group) => string[],
): string[] {
  if (groups.length === 0) return [];
  const items = groups
    .slice(0, GROUPS_SHOWN)
    .map((group) => `${formatCount(group.count)} × ${linesOf(group).join("\n")}`);
  const more = groups.length - items.length;
  return [heading, ...items, ...(more > 0 ? [`And ${formatCount(more)} more, which --json lists.`] : [])];
}

export function describeTriage(
  { entryCount, failureCount, groups, unknown }: TriagedLog,
  origin: string,
): string {
  const entries = countOf(entryCount, "entry");
  if (failureCount === 0) return `No failures in ${entries}.`;
  const knownCount = groups.reduce((sum, { count }) => sum + count, 0);
  return [
    `${countOf(failureCount, "failure")} in ${entries}: ${formatCount(knownCount)} known, ${formatCount(failureCount - knownCount)} unknown.`,
    ...section("Known errors", groups, (group) => [
      summarize(group.error),
      ...describeWhen(group),
      ...describeValues(group.values),
      ...describeAdvice(group.error, origin, 1),
    ]),
    ...section("Unknown failures", unknown, (group) => [
      oneLine(group.template) + (group.place ? ` (${group.place})` : ""),
      ...describeWhen(group),
      ...describeLikelyFamily(group, origin, 1),
    ]),
    ...(unknown.length > 0 ? [HOW_TO_SCAN] : []),
  ].join("\n\n");
}
