// A described page as HTML. error-page/to-markdown.ts renders the same blocks.
import type { ComponentChild, VNode } from "preact";
import type { Block, Section, Span } from "../error-page/blocks.js";
import { Code } from "./code.js";

function spanOf(span: Span): ComponentChild {
  if (typeof span === "string") return span;
  if (span.kind === "link") return <a href={span.url}>{span.text}</a>;
  return span.kind === "code" ? <code>{span.text}</code> : <strong>{span.text}</strong>;
}

export function inline(spans: Span[]): ComponentChild[] {
  return spans.map(spanOf);
}

function itemOf(spans: Span[]): VNode {
  return <li>{inline(spans)}</li>;
}

/** Short facts on one line, with dots between them. Those that are missing are left out. */
export function Details({ items }: { items: ComponentChild[] }): VNode {
  return (
    <p class="details">
      {items.filter(Boolean).flatMap((item, index) => (index > 0 ? [" · ", item] : [item]))}
    </p>
  );
}

export function blockOf(block: Block): VNode {
  switch (block.kind) {
    case "heading":
      return <h3>{block.text}</h3>;
    case "message":
      return (
        <pre class="message">
          <code>{block.text}</code>
        </pre>
      );
    case "code":
      return <Code {...block} />;
    case "paragraph":
      return <p class="prose">{inline(block.spans)}</p>;
    case "steps":
      return <ol class="prose steps">{block.items.map(itemOf)}</ol>;
    case "bullets":
      return <ul class="prose">{block.items.map(itemOf)}</ul>;
    case "note":
      return (
        <blockquote class="note">
          <p class="prose">{inline(block.spans)}</p>
          <p class="details">{inline(block.byline)}</p>
        </blockquote>
      );
    case "tags":
      return <ul class="tags">{block.links.map((link) => itemOf([link]))}</ul>;
    case "errors":
      return (
        <ul class="rows">
          {block.items.map(({ title, details }) => (
            <li>
              {spanOf(title)}
              <Details items={details} />
            </li>
          ))}
        </ul>
      );
  }
}

export function anchorOf(heading: string): string {
  return heading.toLowerCase().replaceAll(" ", "-");
}

export function sectionOf({ heading, blocks }: Section): VNode {
  return (
    <section id={anchorOf(heading)}>
      <h2>{heading}</h2>
      {blocks.map(blockOf)}
    </section>
  );
}
