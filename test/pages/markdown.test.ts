import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { toMarkdown } from "../../src/pages/error-page/to-markdown.js";
import { textOf } from "./site.js";

const reader = new MarkdownIt({ html: true });

const PIECES = [
  ..."*_`[]()<>#|~!&;\\-+=.:1aé ",
  "\n",
  "\n\n",
  "\r",
  "    ",
  "```",
  "---",
  "&amp;",
  "<b>",
  "1. ",
  "[a](b)",
];
const anyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((pieces) => pieces.join(""))
  .filter((text) => text.trim() !== "");

function pageWith(text) {
  const link = { kind: "link", text, url: "/a(1/" };
  const blocks = [
    { kind: "message", text },
    { kind: "paragraph", spans: [text] },
    { kind: "paragraph", spans: ["at ", { kind: "code", text }] },
    { kind: "steps", items: [[text], [text]] },
    { kind: "note", spans: [text], byline: [text] },
    { kind: "errors", items: [{ link, details: [text] }] },
  ];
  return reader.render(
    toMarkdown({ byline: [text], title: text, sections: [{ heading: "H", blocks }], footer: [] }),
  );
}

const tagsOf = (html) => html.match(/<[^>]*>/g).filter((tag) => tag !== "<br>");
const visible = (html) => textOf(html).replace(/\s/g, "");

test("whatever a record holds, its Markdown has the same structure and shows that text", () => {
  const plain = pageWith("X");
  expect(plain).toContain('<a href="/a(1/">');
  fc.assert(
    fc.property(anyText, (text) => {
      const html = pageWith(text);
      expect(tagsOf(html)).toEqual(tagsOf(plain));
      expect(visible(html)).toBe(visible(plain).split("X").join(text.replace(/\s/g, "")));
    }),
    { numRuns: 1_000 },
  );
});

test("ordinary names need no escapes", () => {
  const title = "STREAM_LOAD_FAILED (100%) in a.b-c & d";
  expect(toMarkdown({ byline: [], title, sections: [], footer: [] })).toContain(`# ${title}\n`);
});
