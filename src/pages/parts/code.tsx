import type { VNode } from "preact";
import type { CodeBlock } from "../error-page/blocks.js";
import { highlightLines } from "../highlight.js";

/** Code from deep inside a function would begin far to the right. */
function withoutSharedIndent(code: string): string {
  const indents = code.match(/^[ \t]*(?=\S)/gm) ?? [];
  const shortest = indents.reduce((a, b) => (b.length < a.length ? b : a), indents[0] ?? "");
  const isShared = indents.every((indent) => indent.startsWith(shortest));
  return isShared ? code.replace(new RegExp(`^${shortest}`, "gm"), "") : code;
}

/** The stylesheet draws the line numbers, so that they are not copied with the code. */
export function Code({ text, extension, firstLine, markedLine }: CodeBlock): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which a keyboard must be able to do
    <pre class="code" tabIndex={0}>
      <code>
        {highlightLines(withoutSharedIndent(text), extension).map((html, index) => {
          const number = firstLine ? firstLine + index : undefined;
          const Line = number !== undefined && number === markedLine ? "mark" : "span";
          const escapedByHighlighter = { __html: `${html}\n` };
          return <Line class="line" data-line={number} dangerouslySetInnerHTML={escapedByHighlighter} />;
        })}
      </code>
    </pre>
  );
}
