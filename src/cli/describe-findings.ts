import { describeAdvice, type FoundError, labelled, oneLine, site, summarize } from "./describe-error.js";
import { describeLikelyFamily, describeTriage, type Suggested, type TriagedLog } from "./describe-triage.js";

interface FoundMatch {
  confidence: number;
  captures: { placeholder: string; value: string }[];
  site: { filePath: string; lineNumber: number; url: string | null } | null;
  error: FoundError;
}

/** The identification of a text, or of a log's most frequent error, with the log's triage. */
export interface Findings extends Suggested {
  verdict: "IDENTIFIED" | "AMBIGUOUS" | "UNKNOWN";
  truncated: boolean;
  matches: FoundMatch[];
  chain: FoundMatch[];
  rootCause: FoundMatch | null;
  searchWords: string | null;
  triage: TriagedLog;
}

/** A match with less than this share of the best one's confidence is no rival to it. */
const RIVAL_SHARE = 0.5;
const FAMILY_FIXES_SHOWN = 3;

/** `origin` is where the pages are. */
export function describeFindings(findings: Findings, origin: string): string {
  const { verdict, matches, chain, triage, truncated } = findings;
  const isLog = triage.failureCount > 1;
  if (isLog && chain.length === 0) return describeTriage(triage, origin);

  const sections = isLog ? [describeTriage(triage, origin), "The most frequent known error, in full"] : [];
  sections.push(...chain.map((link, index) => describeLink(link, roleOf(index, chain.length), origin)));
  const floor = verdict === "AMBIGUOUS" ? (matches[0]?.confidence ?? 0) * RIVAL_SHARE : 0;
  const others = matches.filter(
    ({ error, confidence }) => confidence >= floor && !chain.some((link) => link.error.id === error.id),
  );

  if (verdict === "UNKNOWN") sections.push(describeUnknown(findings, origin));
  if (verdict !== "IDENTIFIED" && others.length > 0) {
    const heading =
      verdict === "AMBIGUOUS" ? "Ambiguous: another error fits equally. The closest:" : "Weak guesses:";
    sections.push([heading, ...others.map(({ error }) => `  ${summarize(error)}`)].join("\n"));
  }
  if (verdict === "AMBIGUOUS" && others.length === 0) {
    sections.push("Ambiguous: it may be another error, which is not in the graph. A stack trace may tell.");
  }
  if (truncated && !isLog) sections.push("The text was long, so only part of it was read.");
  return sections.join("\n\n");
}

function roleOf(index: number, length: number): string {
  return index === 0 ? "Error" : index === length - 1 ? "Root cause" : "Caused by";
}

function describeLink(match: FoundMatch, role: string, origin: string): string {
  const { captures, confidence } = match;
  const error = { ...match.error, ...match.site, url: match.error.url };
  const source = match.site?.url ?? error.githubUrl;
  return [
    `${role}: ${oneLine(error.errorMessage)}`,
    ...labelled("Thrown in", source ? [site(error), source] : [site(error)]),
    ...labelled("Id", [`${error.id} (confidence ${confidence.toFixed(2)})`]),
    ...labelled(
      "Values",
      captures.map(({ placeholder, value }) => `${placeholder} = ${value}`),
    ),
    ...describeAdvice(error, origin, Infinity),
  ].join("\n");
}

function describeUnknown(findings: Findings, origin: string): string {
  const { searchWords } = findings;
  return [
    "No known error fits this text.",
    ...describeLikelyFamily(findings, origin, FAMILY_FIXES_SHOWN),
    ...labelled(
      "Search",
      searchWords ? [`${origin}-/search/?${new URLSearchParams({ q: searchWords })}`] : [],
    ),
    ...labelled("Scan", ["errgraph scan FOLDER adds the errors of the code that raised it."]),
  ].join("\n");
}
