// An error's web page, saved as text.
import type { Entry } from "../record/entry.js";
import { parseRecord } from "../record/error-record.js";
import type { PageFacts } from "../record/saved-page.js";
import { toStorableText } from "../record/text.js";
import { type Chunks, readWhole } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { MAX_PAGE_BYTES } from "./limits.js";
import { UnreadableInput } from "./unreadable-input.js";

const BYLINE = /^\s*([\w.-]+\/[\w.-]+)\s+·\s+(\w+)(?:\s+·\s+(\S.*))?\s*$/;
const FOOTER_START = /^\s*AI-assisted analysis of /;
const FOOTER = /@([0-9a-f]+)\s+\(([^()]+)\)\.\s+Data as JSON:\s+\S*\/api\/errors\/([0-9a-f]{16})/;
const BACKGROUND = /^Background: (.+?)(?: — this error['’]s family across ([\d,]{1,9}) librar(?:y|ies))?\.?$/;

/** The page shows this many lines of source before the one that raises the error. */
const LINES_OF_CONTEXT = 18;

export function looksLikePage(head: string): boolean {
  return BYLINE.test(head.trimStart().split(/[\r\n]/, 1)[0] ?? "");
}

const HEADINGS = [
  "Error message",
  "What it means",
  "Source",
  "Solutions",
  "Example fix",
  "When it happens",
  "Defensive patterns",
  "Validate before calling",
  "Type guard",
  "Try / catch",
  "Prevention",
  "Understand the failure class",
  "Related errors",
] as const;

/** `Title` is what stands before the first heading. */
type Heading = (typeof HEADINGS)[number] | "Title";
type Sections = Partial<Record<Heading, string[]>>;

const SOURCE_LINK = /^\s*View on GitHub\b/;
const LIST_MARKER = /^\s*(?:\d+[.)]|[•*◦-])\s+/;

const isBlank = (line: string): boolean => line.trim() === "";

/** The lines under each heading of a page. */
function splitSections(lines: string[]): Sections {
  let current: string[] = [];
  const sections: Sections = { Title: current };
  const sourceEnd = lines.findLastIndex((line) => SOURCE_LINK.test(line));
  for (const [index, line] of lines.entries()) {
    const heading = HEADINGS.find((candidate) => candidate === line.trim());
    // A title, a message or a line of source code may read like a heading.
    const isContent =
      (current === sections.Title && heading !== "Error message") ||
      (current === sections.Source && index < sourceEnd) ||
      (heading && current === sections["Error message"] && current.every(isBlank));
    if (heading && !sections[heading] && !isContent) {
      current = [];
      sections[heading] = current;
    } else {
      current.push(line);
    }
  }
  return sections;
}

/** The lines as one text, without the blank ones around them. Indentation stays. */
function blockOf(lines: string[] = []): string {
  const hasText = (line: string): boolean => !isBlank(line);
  return lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1).join("\n");
}

/** A numbered or bulleted list, and what follows it. A browser may drop the markers, and then each line is an item. */
function listOf(section: string[] = []): { items: string[]; rest: string[] } {
  const lines = blockOf(section).split("\n");
  const isMarked = LIST_MARKER.test(lines[0] ?? "");
  const items: string[] = [];
  let afterBlank = false;
  for (const [index, line] of lines.entries()) {
    if (isBlank(line)) {
      afterBlank = true;
      continue;
    }
    const hasMarker = isMarked && LIST_MARKER.test(line);
    if (afterBlank && !hasMarker) return { items, rest: lines.slice(index) };
    if (hasMarker) items.push(line.replace(LIST_MARKER, "").trim());
    else if (isMarked) items.push(`${items.pop()} ${line.trim()}`);
    else items.push(line.trim());
    afterBlank = false;
  }
  return { items, rest: [] };
}

/** A code stands twice above the message. A title that stands once is the start of the message. */
function codeOf(titleLines: string[] = []): string | null {
  const [first, second] = titleLines.map((line) => line.trim()).filter((line) => line !== "");
  return first !== undefined && first === second ? first : null;
}

/** The text after a label such as `Trigger:`, up to the next of the labels. */
function labelled(lines: string[] = [], labels: string[]): (string | undefined)[] {
  const starts = labels.map((label) => lines.findIndex((line) => line.trimStart().startsWith(label)));
  return labels.map((label, index) => {
    const start = starts[index] ?? -1;
    if (start === -1) return undefined;
    const end = Math.min(lines.length, ...starts.filter((other) => other > start));
    return lines.slice(start, end).join("\n").trimStart().slice(label.length).trim();
  });
}

function sourceFields(section: string[] = [], repo: string, commit: string): Record<string, unknown> {
  const placeAt = section.findIndex((line) => line.trimStart().startsWith("Thrown at "));
  const [, filePath, line] = section[placeAt]?.trim().match(/^Thrown at (.+?)(?::(\d+))?$/) ?? [];
  if (!filePath) return {};

  const linkAt = section.findLastIndex((text) => SOURCE_LINK.test(text));
  const code = section.slice(placeAt + 1, linkAt === -1 ? undefined : linkAt);
  // One blank line on each side is layout. Any more belong to the code, and count for its numbering.
  if (code[0]?.trim() === "") code.shift();
  if (code.at(-1)?.trim() === "") code.pop();
  const sourceCode = blockOf(code) === "" ? null : code.join("\n");

  const path = filePath.split("/").map(encodeURIComponent).join("/");
  const fileUrl = `https://github.com/${repo}/blob/${commit}/${path}`;
  if (!line) return { filePath, sourceCode, githubUrl: fileUrl };
  if (!sourceCode) return { filePath, lineNumber: line, githubUrl: `${fileUrl}#L${line}` };
  const sourceCodeStart = Math.max(1, Number(line) - LINES_OF_CONTEXT);
  const sourceCodeEnd = sourceCodeStart + code.length - 1;
  const githubUrl = `${fileUrl}#L${sourceCodeStart}-L${sourceCodeEnd}`;
  return { filePath, lineNumber: line, sourceCode, sourceCodeStart, sourceCodeEnd, githubUrl };
}

function adviceFields(sections: Sections): Record<string, unknown> {
  const solutions = listOf(sections.Solutions);
  const [triggerScenarios, commonSituations] = labelled(sections["When it happens"], [
    "Trigger:",
    "Common situations:",
  ]);
  return {
    documentation: blockOf(sections["What it means"]).trim(),
    solutions: solutions.items,
    // Saving can drop this heading, which leaves the code under the solutions.
    exampleFix: blockOf(sections["Example fix"] ?? solutions.rest),
    triggerScenarios,
    commonSituations,
    handlingStrategy: blockOf(sections["Defensive patterns"]).match(/Strategy: *(.+)/)?.[1],
    validationCode: blockOf(sections["Validate before calling"]),
    typeGuard: blockOf(sections["Type guard"]),
    tryCatchPattern: blockOf(sections["Try / catch"]),
    preventionTips: listOf(sections.Prevention).items,
  };
}

function pageFacts(sections: Sections): PageFacts {
  const background = sections["Understand the failure class"]?.find((line) => BACKGROUND.test(line.trim()));
  const [, familyTitle, count] = background?.trim().match(BACKGROUND) ?? [];
  return {
    familyTitle: familyTitle ?? null,
    familyRepoCount: count ? Number(count.replaceAll(",", "")) : null,
    relatedTitles: listOf(sections["Related errors"]).items,
  };
}

export async function* readPage(chunks: Chunks): AsyncIterable<Entry> {
  const text = toStorableText(decodeText(await readWhole(chunks, MAX_PAGE_BYTES, "a saved page")));
  const lines = text.split(/\r\n?|\n/);
  const bylineAt = lines.findIndex((line) => line.trim() !== "");
  const footerAt = lines.findLastIndex((line) => FOOTER_START.test(line));
  const [, repo = "", severity, errorClass] = lines[bylineAt]?.match(BYLINE) ?? [];
  const [, commit, analyzedAt, id] = lines.slice(footerAt).join(" ").match(FOOTER) ?? [];
  if (footerAt === -1 || !commit) {
    throw new UnreadableInput(
      `line ${lines.length}: the page ends before its footer, which holds the error's id; save the whole page`,
    );
  }

  const sections = splitSections(lines.slice(bylineAt + 1, footerAt));
  const position = { line: bylineAt + 1 };
  const parsed = parseRecord({
    id,
    repo,
    severity,
    errorClass,
    errorCode: codeOf(sections.Title),
    errorMessage: blockOf(sections["Error message"]).trim(),
    ...sourceFields(sections.Source, repo, commit),
    ...adviceFields(sections),
    analyzedSha: commit,
    analyzedAt,
  });
  yield parsed.ok
    ? { kind: "page", position, record: parsed.value, page: pageFacts(sections) }
    : { kind: "rejected", position, problem: parsed.problem };
}
