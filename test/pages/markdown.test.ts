import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { paragraph, prose } from "../../src/pages/error-page/blocks.js";
import { toMarkdown } from "../../src/pages/error-page/to-markdown.js";
import { textOf } from "./site.js";

const render = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const markdownOf = (...blocks) =>
  toMarkdown({ byline: [], title: "T", sections: [{ heading: "H", blocks }], footer: [] });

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
  "https://example.com/",
  "HTTP://",
  "www.example.com/",
  "[ ] ",
  "[^1]",
];
const anyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((pieces) => pieces.join(""))
  .filter((text) => text.trim() !== "" && !/^[ \t]+\S/m.test(`${text}.`));

function pageWith(text) {
  const link = { kind: "link", text, url: "/a(1/" };
  const blocks = [
    { kind: "message", text },
    { kind: "paragraph", spans: [text] },
    { kind: "paragraph", spans: ["at ", { kind: "code", text }] },
    { kind: "steps", items: [[text], [text]] },
    { kind: "note", spans: [text], byline: [text] },
    { kind: "errors", items: [{ title: link, details: [text] }] },
  ];
  return render(
    toMarkdown({ byline: [text], title: text, sections: [{ heading: "H", blocks }], footer: [] }),
  );
}

/** Line breaks and bare addresses are the two things that text may become. */
const tagsOf = (html) =>
  html
    .replace(/<a href="http[^"]*">(http[^<]*)<\/a>/gi, "$1")
    .match(/<[^>]*>/g)
    .filter((tag) => tag !== "<br />");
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

test.each([
  "https://example.com/guide#step_2",
  "https://example.com/~ops/a*b*",
  "https://example.com/private_",
  "https://example.com/wiki/Go_(language)",
])("the address %s leads where it says", (address) => {
  const html = render(markdownOf(paragraph(`See ${address}, or (${address}).`)));
  const anchor = `<a href="${address}">${address}</a>`;
  expect(html).toContain(`See ${anchor}, or (${anchor}).`);
});

test("a backtick after an address is no part of it", () => {
  expect(render(markdownOf(paragraph("Open `https://example.com/a`.")))).toContain(
    'href="https://example.com/a"',
  );
});

test.each(["https://example.com/", "www.example.com/", "https://%s/"])(
  "a tag after %s stays text",
  (start) => {
    const html = render(markdownOf(paragraph(`${start}<img src=x>`)));
    expect(html).not.toContain("<img");
    expect(textOf(html)).toContain(`${start}<img src=x>`);
  },
);

test("notes, steps and prose keep their indentation", () => {
  const text = "  retries:\n    max: `3`\n\n\tdone";
  const spans = prose(text);
  for (const block of [
    { kind: "note", spans, byline: ["ops"] },
    { kind: "steps", items: [spans] },
    paragraph(...spans),
  ]) {
    expect(textOf(render(markdownOf(block)))).toContain(text);
  }
});
