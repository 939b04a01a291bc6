import { counted, formatCount } from "./terminal.js";

interface FoundError {
  id: string;
  repo: { name: string };
  errorMessage: string;
  filePath: string | null;
  lineNumber: number | null;
  githubUrl: string | null;
  solutions: string[];
}

interface FoundMatch {
  confidence: number;
  captures: { placeholder: string; value: string }[];
  site: { filePath: string; lineNumber: number; url: string | null } | null;
  error: FoundError;
}

/** The identification of a text, or of a log's most frequent error, with the log's triage. */
export interface Findings {
  verdict: "IDENTIFIED" | "AMBIGUOUS" | "UNKNOWN";
  truncated: boolean;
  matches: FoundMatch[];
  chain: FoundMatch[];
  rootCause: FoundMatch | null;
  triage: {
    entryCount: number;
    unmatchedCount: number;
    groups: { count: number; firstLine: number; example: string; error: FoundError }[];
  };
}

/** A match with less than this share of the best one's confidence is no rival to it. */
const RIVAL_SHARE = 0.5;

export function describeFindings(findings: Findings): string {
  const { verdict, matches, chain, triage } = findings;
  const sections = chain.map((link, index) => describeLink(link, index, chain.length));
  const floor = verdict === "AMBIGUOUS" ? (matches[0]?.confidence ?? 0) * RIVAL_SHARE : 0;
  const others = matches.filter(
    ({ error, confidence }) => confidence >= floor && !chain.some((link) => link.error.id === error.id),
  );

  if (verdict === "UNKNOWN") sections.push("No known error fits this text.");
  if (verdict !== "IDENTIFIED" && others.length > 0) {
    const heading =
      verdict === "AMBIGUOUS" ? "Ambiguous: another error fits equally. The closest:" : "Weak guesses:";
    sections.push([heading, ...others.map(({ error }) => `  ${summarize(error)}`)].join("\n"));
  }
  if (triage.groups.length > 1 || (triage.groups[0]?.count ?? 0) > 1) sections.push(describeLog(triage));
  return sections.join("\n\n");
}

function describeLink(match: FoundMatch, index: number, length: number): string {
  const { captures, confidence } = match;
  const error = { ...match.error, ...match.site, githubUrl: match.site?.url ?? match.error.githubUrl };
  const role = index === 0 ? "Error" : index === length - 1 ? "Root cause" : "Caused by";
  return [
    `${role}: ${oneLine(error.errorMessage)}`,
    `  Thrown in  ${site(error)}`,
    ...(error.githubUrl ? [`             ${error.githubUrl}`] : []),
    `  Id         ${error.id} (confidence ${confidence.toFixed(2)})`,
    ...labelled(
      "Values",
      captures.map(({ placeholder, value }) => `${placeholder} = ${value}`),
    ),
    ...labelled(
      "Solutions",
      error.solutions.map((solution, at) => `${at + 1}. ${solution}`),
    ),
  ].join("\n");
}

function describeLog({ entryCount, unmatchedCount, groups }: Findings["triage"]): string {
  const width = formatCount(groups[0]?.count ?? 0).length;
  return [
    `The log has ${counted(entryCount, "entry", "entries")}, ${formatCount(unmatchedCount)} with no known error:`,
    ...groups.map(
      ({ count, firstLine, error }) =>
        `  ${formatCount(count).padStart(width)} × ${summarize(error)}, first at line ${firstLine}`,
    ),
  ].join("\n");
}

function labelled(label: string, items: string[]): string[] {
  return items.map((item, index) => `  ${(index === 0 ? label : "").padEnd(11)}${oneLine(item)}`);
}

function summarize(error: FoundError): string {
  return `${oneLine(error.errorMessage)} (${site(error)})`;
}

function site({ repo, filePath, lineNumber }: FoundError): string {
  if (filePath === null) return repo.name;
  return `${repo.name} ${filePath}${lineNumber === null ? "" : `:${lineNumber}`}`;
}

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
