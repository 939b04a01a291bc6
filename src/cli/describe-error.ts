// The lines about one error that `identify` and `triage` both print.

export const ERROR_FIELDS =
  "id url repo { name } errorMessage errorCode errorClass filePath lineNumber githubUrl solutions explanation { model fields } edits { field byAgent } notes { author byAgent text url }";

export interface FoundError {
  id: string;
  url: string;
  repo: { name: string };
  errorMessage: string;
  filePath: string | null;
  lineNumber: number | null;
  githubUrl: string | null;
  solutions: string[];
  explanation: { model: string; fields: string[] } | null;
  edits: { field: string; byAgent: boolean }[];
  notes: { author: string; byAgent: boolean; text: string; url: string | null }[];
}

const NOTES_SHOWN = 3;

function solutionsMark({ edits, explanation }: FoundError): string[] {
  if (edits.some(({ field, byAgent }) => field === "solutions" && byAgent)) return ["(written by an agent)"];
  return explanation?.fields.includes("solutions") ? [`(AI-assisted, by ${explanation.model})`] : [];
}

/** The team's latest notes, the first `solutions`, and the address of its page under `origin`. */
export function describeAdvice(error: FoundError, origin: string, solutions: number): string[] {
  const notes = error.notes.slice(-NOTES_SHOWN);
  return [
    ...labelled(
      "Notes",
      notes.map(
        ({ author, byAgent, text, url }) =>
          `${author}${byAgent ? " (an agent)" : ""}: ${text}${url ? ` ${url}` : ""}`,
      ),
    ),
    ...labelled(
      "Solutions",
      error.solutions.slice(0, solutions).map((solution, at) => `${at + 1}. ${solution}`),
    ),
    ...labelled("", solutionsMark(error)),
    ...labelled("Page", [new URL(error.url, origin).href]),
  ];
}

export function labelled(label: string, items: string[]): string[] {
  return items.map((item, index) => `  ${(index === 0 ? label : "").padEnd(11)}${oneLine(item)}`);
}

export function summarize(error: FoundError): string {
  return `${oneLine(error.errorMessage)} (${site(error)})`;
}

export function site({ repo, filePath, lineNumber }: FoundError): string {
  if (filePath === null) return repo.name;
  return `${repo.name} ${filePath}${lineNumber === null ? "" : `:${lineNumber}`}`;
}

export function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
