// The lines about one error that `identify` and `triage` both print.

export const ERROR_FIELDS =
  "id url repo { name } errorMessage errorCode errorClass filePath lineNumber githubUrl solutions explanation { model fields } notes { author text url }";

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
  notes: { author: string; text: string; url: string | null }[];
}

const NOTES_SHOWN = 3;

/** The team's latest notes, the first `solutions`, and the address of its page under `origin`. */
export function describeAdvice(error: FoundError, origin: string, solutions: number): string[] {
  const notes = error.notes.slice(-NOTES_SHOWN);
  return [
    ...labelled(
      "Notes",
      notes.map(({ author, text, url }) => `${author}: ${text}${url ? ` ${url}` : ""}`),
    ),
    ...labelled(
      "Solutions",
      error.solutions.slice(0, solutions).map((solution, at) => `${at + 1}. ${solution}`),
    ),
    ...labelled(
      "",
      error.explanation?.fields.includes("solutions") ? [`(AI-assisted, by ${error.explanation.model})`] : [],
    ),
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
