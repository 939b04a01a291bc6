// The few shapes that a page is described in. Every string is plain text: a renderer escapes it.
import type { ErrorFacts } from "./facts.js";
import { dayOf, signature } from "./wording.js";

export interface Link {
  kind: "link";
  text: string;
  url: string;
}

export type Span = string | Link | { kind: "code" | "strong"; text: string };

export interface CodeBlock {
  kind: "code";
  text: string;
  /** The extension of a file in its language, or empty. */
  extension: string;
  firstLine?: number | null;
  markedLine?: number | null;
}

export type Block =
  | CodeBlock
  | { kind: "heading" | "message"; text: string }
  | { kind: "paragraph"; spans: Span[] }
  | { kind: "steps" | "bullets"; items: Span[][] }
  | { kind: "note"; spans: Span[]; byline: Span[] }
  | { kind: "tags"; links: Link[] }
  | { kind: "errors"; items: { title: Link | string; details: string[] }[] };

export interface Section {
  heading: string;
  blocks: Block[];
}

export function link(text: string, url: string): Link {
  return { kind: "link", text, url };
}

/** An address from a record, if it is safe to follow. */
export function webUrl(text: string | null): URL | undefined {
  const url = text !== null && URL.canParse(text) ? new URL(text) : undefined;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url : undefined;
}

/** Where there are several lines, the first keeps its indentation as the others do. */
function trimLines(text: string): string {
  return text.trim().includes("\n") ? text.trimEnd().replace(/^\s*\n/, "") : text.trim();
}

/** Prose is not Markdown, but its writers do put names between backticks. */
export function prose(text: string): Span[] {
  const pieces = trimLines(text).split(/(?<!`)`([^`\r\n]+)`(?!`)/);
  return pieces.map((piece, index) => (index % 2 === 0 ? piece : { kind: "code", text: piece }));
}

export function paragraph(...spans: Span[]): Block {
  return { kind: "paragraph", spans };
}

export function paragraphs(text: string | null, label?: string): Block[] {
  if (!text) return [];
  const opening: Span[] = label ? [{ kind: "strong", text: `${label}:` }, " "] : [];
  return trimLines(text)
    .split(/\n\s*\n/)
    .map((part, index) => ({ kind: "paragraph", spans: [...(index === 0 ? opening : []), ...prose(part)] }));
}

export function list(kind: "steps" | "bullets", items: string[]): Block[] {
  return items.length > 0 ? [{ kind, items: items.map(prose) }] : [];
}

export function headed(text: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: "heading", text }, ...blocks] : [];
}

/** The sections that have content, in the order given. */
export function sections(blocksByHeading: Record<string, Block[]>): Section[] {
  return Object.entries(blocksByHeading)
    .map(([heading, blocks]) => ({ heading, blocks }))
    .filter(({ blocks }) => blocks.length > 0);
}

export function noteBlock({ text, url, createdAt, ...signed }: ErrorFacts["notes"][number]): Block {
  const address = webUrl(url)?.href;
  const byline = [
    `${signature(signed)}, ${dayOf(createdAt)}`,
    ...(address ? [" · ", link(address, address)] : []),
  ];
  return { kind: "note", spans: prose(text), byline };
}
