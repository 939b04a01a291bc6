// CommonMark in which no text of a record can become markup, under GitHub's extensions either.
import { execute, type GraphQLSchema, parse } from "graphql";
import type { BlockContent, List, PhrasingContent } from "mdast";
import {
  type ConstructName,
  defaultHandlers,
  type Options,
  toMarkdown as serialize,
} from "mdast-util-to-markdown";
import type { Context } from "../../schema/context.js";
import type { Block, Span } from "./blocks.js";
import { describeError, type ErrorPage } from "./describe.js";
import { ERROR_FACTS_FRAGMENT, type ErrorFacts } from "./facts.js";

const LINE_BREAKS = /\s*[\r\n]\s*/g;
/** One between two letters or digits cannot mean emphasis, so SNAKE_CASE stays readable. */
const INNER_UNDERSCORE = /(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu;
const INDENTED_LINE = /^[ \t]+\S/m;
/** Punctuation at the end belongs to the sentence, and so does a parenthesis that has no partner in the address. */
const ADDRESS = /(https?:\/\/(?:[^\s<>`()\p{Cc}]|\([^\s<>`()\p{Cc}]*\))+(?<![.,:;!?'"\]]))/iu;

const IN_URL: ConstructName[] = ["destinationRaw", "destinationLiteral"];

const STYLE: Options = {
  bullet: "-",
  rule: "-",
  // GitHub's tables, strikethrough, mathematics and links to issues.
  unsafe: [
    ...["|", "~", "$", "#"].map((character) => ({
      character,
      inConstruct: "phrasing" as const,
      notInConstruct: IN_URL,
    })),
    { character: ":", atBreak: true },
    // GitHub links what looks like an address, and takes a backslash in it for a part of it.
    {
      character: ":",
      before: "(?:[tT][pP]|[pP][sS])",
      after: "/",
      inConstruct: "phrasing",
      notInConstruct: IN_URL,
    },
    { character: ".", before: "[wW]{3}", inConstruct: "phrasing", notInConstruct: IN_URL },
  ],
  handlers: {
    text: (node, parent, state, info) =>
      defaultHandlers.text(node, parent, state, info).replace(INNER_UNDERSCORE, "_"),
    break: () => "  \n",
  },
};

/** Joins neighbouring texts, and trims both ends: a blank line would end the paragraph. */
function tidy(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (typeof span === "string" && typeof last === "string") joined[joined.length - 1] = last + span;
    else joined.push(span);
  }
  return joined.map((span, index) => {
    if (typeof span !== "string") return span;
    const text = index === 0 ? span.trimStart() : span;
    return index === joined.length - 1 ? text.trimEnd() : text;
  });
}

/** An address is written as `<https://…>`, where it needs no escapes. Renderers disagree about `&amp;` there. */
function withAddresses(line: string): PhrasingContent[] {
  return line.split(ADDRESS).flatMap((value, index): PhrasingContent[] => {
    const text = { type: "text" as const, value };
    const isAddress = index % 2 === 1 && URL.canParse(value) && !/&#?\w+;/.test(value);
    return isAddress ? [{ type: "link", url: value, children: [text] }] : value ? [text] : [];
  });
}

function inline(spans: Span[]): PhrasingContent[] {
  return tidy(spans).flatMap((span): PhrasingContent | PhrasingContent[] => {
    if (typeof span === "string") {
      return span
        .split(LINE_BREAKS)
        .flatMap((value, index) => [
          ...(index > 0 ? [{ type: "break" as const }] : []),
          ...withAddresses(value),
        ]);
    }
    const value = span.text.replace(LINE_BREAKS, " ");
    if (span.kind === "code") return { type: "inlineCode", value };
    const children: PhrasingContent[] = [{ type: "text", value }];
    return span.kind === "link" ? { type: "link", url: span.url, children } : { type: "strong", children };
  });
}

function paragraph(spans: Span[]): BlockContent {
  return { type: "paragraph", children: inline(spans) };
}

/** Markdown keeps indentation only in code, so that is how text with an indented line is set. */
function prose(spans: Span[]): BlockContent {
  const value = spans
    .map((span) => (typeof span === "string" ? span : span.kind === "code" ? `\`${span.text}\`` : span.text))
    .join("");
  const hasLink = spans.some((span) => typeof span !== "string" && span.kind === "link");
  return INDENTED_LINE.test(value) && !hasLink ? { type: "code", lang: "text", value } : paragraph(spans);
}

function heading(depth: 1 | 2 | 3, text: string): BlockContent {
  return { type: "heading", depth, children: inline([text.replace(LINE_BREAKS, " ")]) };
}

function list(items: Span[][], ordered = false): List {
  const children = items.map((item) => ({ type: "listItem" as const, children: [prose(item)] }));
  return { type: "list", ordered, spread: false, children };
}

function blockOf(block: Block): BlockContent {
  switch (block.kind) {
    case "heading":
      return heading(3, block.text);
    case "message":
      return { type: "code", lang: "text", value: block.text };
    case "code":
      return { type: "code", lang: block.extension, value: block.text };
    case "paragraph":
      return prose(block.spans);
    case "steps":
    case "bullets":
      return list(block.items, block.kind === "steps");
    case "note":
      return { type: "blockquote", children: [prose(block.spans), paragraph(["— ", ...block.byline])] };
    case "tags":
      return paragraph(block.links.flatMap((link) => [", ", link]).slice(1));
    case "errors":
      return list(block.items.map(({ title, details }) => [title, ` — ${details.join(" · ")}`]));
  }
}

export function blocksToMarkdown(blocks: Block[]): string {
  return serialize({ type: "root", children: blocks.map(blockOf) }, STYLE);
}

export function toMarkdown({ byline, title, sections, footer }: ErrorPage): string {
  const children: BlockContent[] = [
    paragraph(byline),
    heading(1, title),
    ...sections.flatMap((section) => [heading(2, section.heading), ...section.blocks.map(blockOf)]),
    { type: "thematicBreak" },
    paragraph(footer),
  ];
  return serialize({ type: "root", children }, STYLE);
}

const document = parse(`query ($id: ID!) { error(id: $id) { ...ErrorFacts } } ${ERROR_FACTS_FRAGMENT}`);

/** For the field `markdown`. It selects what the page does, within the operation that asked, whose loaders batch it. */
export async function markdownOf(
  id: string,
  schema: GraphQLSchema,
  context: Context,
): Promise<string | null> {
  const { data, errors } = await execute({ schema, document, contextValue: context, variableValues: { id } });
  if (errors?.[0]) throw errors[0].originalError ?? errors[0];
  return data?.error ? toMarkdown(describeError(data.error as ErrorFacts, context.baseUrl)) : null;
}
