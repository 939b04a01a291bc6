import { beforeAll, describe, expect, test } from "vitest";
import { openGraph } from "../support/graph.js";
import { FULL, headingsOf, KIN, linkOf, MARKUP, openSite, textOf } from "./site.js";

const PATH = "/Acme/Billing/ledger-locked/";
const PARTS = [
  "Error message",
  "What it means",
  "Source",
  "Solutions",
  "Example fix",
  "Team notes",
  "When it happens",
  "Defensive patterns",
  "Validate before calling",
  "Type guard",
  "Try / catch",
  "Prevention",
  "Understand the failure class",
  "Tags",
  "Related errors",
  "In this library",
  "In other libraries",
];

const textFields = ["errorMessage", "errorCode", "errorClass", "documentation", "filePath", "sourceCode"];
const hostile = {
  ...Object.fromEntries([...textFields, "exampleFix", "triggerScenarios"].map((field) => [field, MARKUP])),
  repo: "acme/web",
  slug: "markup",
  solutions: [MARKUP],
  githubUrl: "javascript:alert(1)",
  tags: ["hostile"],
  backgroundTag: "hostile",
};

let site: Awaited<ReturnType<typeof openSite>>;
const statements = [];

beforeAll(async () => {
  site = await openSite({ options: { onStatement: (text) => statements.push(text) } });
  await site.load([FULL, ...KIN, hostile, { repo: "acme/bare", errorMessage: "nothing more" }]);
  await site.load({
    datasetVersion: "2026-01-01",
    record: { repo: "acme/synced", errorMessage: "published" },
  });
  await site.ask(`mutation {
    addNote(error: "${FULL.id}", text: "Page the ledger team.", url: "https://wiki.example/locks") { error { id } }
  }`);
});

const markdownOf = async (id) => (await site.ask(`{ error(id: "${id}") { markdown } }`)).error.markdown;

test("the HTML and the Markdown have every part, in the same order", async () => {
  expect(headingsOf(await site.html(PATH))).toEqual([...PARTS, "Neighbourhood"]);
  const markdown = await markdownOf(FULL.id);
  expect([...markdown.matchAll(/^#{2,3} (.*)/gm)].map(([, heading]) => heading)).toEqual(PARTS);
  expect(await site.html(`${PATH}?format=markdown`)).toBe(markdown);
});

test("a part with no content is left out", async () => {
  expect(headingsOf(await site.html("/acme/bare/nothing-more/"))).toEqual(["Error message", "Neighbourhood"]);
});

test("the source is highlighted and numbered, with the throwing line marked and a pinned link", async () => {
  const html = await site.html(PATH);
  expect([...html.matchAll(/data-line="(\d+)"/g)].map(([, line]) => line)).toEqual(["40", "41", "42"]);
  const [, marked] = html.match(/<mark class="line" data-line="41">(.*?)<\/mark>/s);
  expect(textOf(marked)).toBe('\treturn fmt.Errorf("ledger %s is locked", name)\n');
  expect(marked).toContain('<span class="hljs-keyword">return</span>');
  expect(linkOf(html, "View on GitHub")).toBe(FULL.githubUrl);
  expect(textOf(html)).toContain("View on GitHub (pinned to 0123456789)");
});

test("it names the family's reach, the team's notes, and why each error is related", async () => {
  const text = textOf(await site.html(PATH));
  expect(text).toContain("Background: Lock held — this error's family across 2 libraries.");
  expect(text).toMatch(/Page the ledger team\.local, [\d-]{10} · https:\/\/wiki\.example\/locks/);
  expect(text).toMatch(/In this libraryjournal %s is lockedlock\.go:41 · .*same file/);
  expect(text).toMatch(/In other librariesledger \{\} is lockedzeta\/books · same message, same family/);
});

test("only what a model analysed is called AI-assisted", async () => {
  expect(textOf(await site.html(PATH))).toContain(
    `Analysis of Acme/Billing@0123456789 (2026-03-04). Data as JSON: /api/errors/${FULL.id}.`,
  );
  expect(await site.html("/acme/synced/published/")).toContain("AI-assisted analysis of acme/synced.");
});

test.each([
  "/acme/web/markup/",
  "/acme/web/",
  "/info/hostile/",
  "/-/tags/hostile/",
  `/-/search/?q=${encodeURIComponent(MARKUP)}`,
  `/-/errors/?tag=${encodeURIComponent(MARKUP)}`,
])("text stays text at %s", async (path) => {
  const response = await site.request(path);
  const html = await response.text();
  expect(textOf(html)).toContain(MARKUP);
  expect(html).not.toMatch(/<img src=x|javascript:/);
  expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*unsafe)/);
});

test("Markdown for a list runs no statement once for each error", async () => {
  statements.length = 0;
  const { errors } = await site.ask(
    `{ errors(filter: { families: ["lock-held"] }, first: 3) { nodes { markdown } } }`,
  );
  expect(errors.nodes).toHaveLength(3);
  expect(statements.filter((text) => statements.filter((other) => other === text).length >= 3)).toEqual([]);
});

describe("a saved page", () => {
  const id = "b6203b11fb61bee8";
  const saved = `axios/axios · error

Gone

Error message

Gone

Related errors

• socket lost
• socket lost
• E_LATE

AI-assisted analysis of axios/axios@0123456789 (2026-09-13). Data as JSON: /api/errors/${id}.`;
  const unsaid = async (graph) =>
    (await graph.ask(`{ error(id: "${id}") { origin errorType httpStatus tags { name } } }`)).error;

  test("keeps what only the starter entry says, whichever came first", async () => {
    const graph = await openGraph();
    await graph.seed();
    const expected = { ...(await unsaid(graph)), origin: "PAGE" };
    expect(expected.tags).not.toEqual([]);
    for (const version of [saved, saved.replaceAll("Gone", "Lost")]) {
      expect((await graph.load(version)).updated).toBe(1);
      expect(await unsaid(graph)).toEqual(expected);
    }
    await graph.empty();
    await graph.load(saved);
    await graph.seed();
    expect(await unsaid(graph)).toEqual(expected);
    expect((await graph.load(saved)).unchanged).toBe(1);
  });

  test("shows each related title as text, until an error has it", async () => {
    const listed = async () =>
      [...(await markdownOf(id)).matchAll(/^- (\[?[^\]—]+\]?).*listed by the publisher/gm)].map(([, title]) =>
        title.trim(),
      );
    await site.load(saved);
    expect(await listed()).toEqual(["socket lost", "socket lost", "E_LATE"]);
    expect(textOf(await site.html("/axios/axios/gone/"))).toMatch(/In this librarysocket lost.*E_LATE/);
    await site.load([
      { repo: "axios/axios", errorMessage: "socket  lost" },
      { repo: "axios/axios", errorMessage: "too late", errorCode: "E_LATE" },
    ]);
    expect((await listed()).sort()).toEqual(["[socket lost]", "[too late]", "socket lost"]);
  });
});
