import { micromark } from "micromark";
import { describe, expect, it } from "vitest";
import { MAX_ANSWER_LENGTH } from "../../src/mcp/answer.js";
import { KEYS, READER, serve, WRITER } from "../server/serving.js";
import { openGraph } from "../support/graph.js";
import { release, scanOf, service, storeParts } from "../support/projects.js";
import { idOf } from "../support/records.js";
import { overHttp } from "./client.js";

const graph = await openGraph();
await graph.seed();
const source = {
  sourceCode: "if (left < count)\n  throw new Error(…);",
  sourceCodeStart: 9,
  sourceCodeEnd: 10,
};
const own = scanOf([
  { message: "only ${left} of ${sku} are in stock", function: "reserve", condition: "left < count", source },
  { message: "checkout of cart ${id} failed", filePath: "src/checkout.ts" },
  "the payment gateway timed out after ${ms} ms",
]);
await storeParts(graph.session, [
  { kind: "scan", scan: own },
  release("money@1.0.0", "acme/money", ["the currency ${code} is unknown", "amounts cannot be negative"]),
  release("money@2.0.0", "acme/money", ["the currency ${code} is not known", "rounding needs a mode"]),
  service("shop", ["money@1.0.0"], "acme/shop"),
]);
const idFor = (start) => own.errors.find(({ record }) => record.errorMessage.startsWith(start)).record.id;
const STOCK = idFor("only");

const server = await serve(graph, KEYS);
const reader = await overHttp(server.url, READER);
const writer = await overHttp(server.url, WRITER);

const TRACE = `Error: checkout of cart 7 failed
    at checkout (/app/src/checkout.ts:20:11) {
  [cause]: Error: only 2 of mug-red are in stock
      at reserve (/app/src/orders.ts:10:9)
}`;

describe("identify", () => {
  it("gives the root cause, its site, the notes and the fixes in one call", async () => {
    await graph.ask(`mutation {
      addNote(error: "${STOCK}", text: "The stock feed lags at night.") { problems { code } }
      editError(error: "${STOCK}", patch: { solutions: ["Reserve fewer."] }) { problems { code } }
    }`);
    const found = await reader.call("identify", { text: TRACE, service: "shop" });
    expect(found).toMatchObject({
      verdict: "IDENTIFIED",
      rootCause: {
        site: { filePath: "src/orders.ts", lineNumber: 10, function: "reserve" },
        captures: [{ value: "2" }, { value: "mug-red" }],
        error: { id: STOCK, solutions: ["Reserve fewer."], notes: [{ byAgent: false }] },
      },
      wrappedBy: [{ id: idFor("checkout") }],
      leftOut: [],
    });
    expect(found.rootCause.error.url).toMatch(`${server.url}/acme/shop/`);
    expect(found.text).toContain("Raised at `src/orders.ts:10`, in `reserve`, when `left < count`");
    expect(found.text).toContain("9  if (left < count)\n10    throw");
    expect(found.text).toContain("> The stock feed lags at night.");
    expect(found.text).toContain("1. Reserve fewer.");
  });

  it("lends the fixes of the family and of other libraries to an error that has none", async () => {
    const { text } = await reader.call("identify", {
      text: "Error: the payment gateway timed out after 50 ms",
    });
    expect(text).toContain("None are recorded for this very error.");
    expect(text).toContain("From the model-written article on `request-timeout`");
    expect(text).toContain("How other libraries fix errors like it");
  });

  it("shows only the lines near the site, and says so", async () => {
    const sourceCode = Array.from({ length: 40 }, (_, index) => `line ${index + 1}`).join("\n");
    const place = { filePath: "till.js", lineNumber: 20, sourceCode, sourceCodeStart: 1 };
    await graph.load([{ repo: "acme/till", errorMessage: "the till drawer is jammed shut", ...place }]);
    const { rootCause, leftOut } = await reader.call("identify", {
      text: "Error: the till drawer is jammed shut",
    });
    expect(rootCause).toMatchObject({
      sourceCodeStart: 12,
      sourceCode: expect.stringMatching(/^line 12\n.*line 28$/s),
    });
    expect(leftOut).toEqual([expect.stringContaining("get_error")]);
  });

  it("says what to try for an unknown text", async () => {
    const found = await reader.call("identify", { text: "Error: the flux capacitor overheated in bay 12" });
    expect(found).toMatchObject({ verdict: "UNKNOWN", rootCause: null });
    expect(found.text).toMatch(/errgraph scan FOLDER.*search_error with `.*flux capacitor/);
  });
});

describe("ErrLookup's tools", () => {
  it("lead from a message to its record, by id or by repo and slug", async () => {
    const { matches } = await reader.call("search_error", {
      message: "timeout of 5000ms exceeded",
      repo: "axios/axios",
    });
    const rest = await server.get("/api/search?q=timeout of 5000ms exceeded&repo=axios/axios", {
      authorization: `Bearer ${READER}`,
    });
    expect(matches[0]).toEqual((await rest.json()).matches[0]);

    const byId = await reader.call("get_error", { id: matches[0].id });
    expect(byId.text).toMatch(/What it means.*Solutions.*AI-assisted.*Defensive patterns/s);
    expect(
      await reader.call("get_error", { repo: "axios/axios", slug: matches[0].url.split("/").at(-2) }),
    ).toEqual(byId);
  });

  it("say when the limit cut the matches", async () => {
    const { matches, leftOut } = await reader.call("search_error", { message: "invalid", limit: 2 });
    expect(matches).toHaveLength(2);
    expect(leftOut).toEqual([expect.stringContaining("Raise `limit`")]);
  });

  it("list the repos, and the services", async () => {
    const { repos, services } = await reader.call("list_repos");
    expect(repos).toContainEqual(expect.objectContaining({ name: "acme/shop", errorCount: 3 }));
    expect(services).toEqual(["shop"]);
  });
});

it("sums up a log", async () => {
  const lines = [
    "INFO started",
    ...["mug", "mug", "cap"].map((sku) => `ERROR only 0 of ${sku} are in stock`),
  ];
  const summary = await reader.call("triage_log", {
    text: [...lines, "ERROR flux capacitor 7 overheated"].join("\n"),
  });
  expect(summary).toMatchObject({
    failureCount: 4,
    known: [{ count: 3, firstLine: 2, error: { id: STOCK } }],
    unknown: [{ count: 1, firstLine: 5 }],
  });
  expect(summary.text).toContain("4 failures in 5 entries.");
});

it("shows how other libraries fix an error, one error of each", async () => {
  for (const input of [{ id: idFor("the payment") }, { family: "request-timeout" }]) {
    const { errors, family } = await reader.call("fixes_elsewhere", input);
    const repos = errors.map(({ repo }) => repo.name);
    expect(repos.length).toBeGreaterThan(1);
    expect(repos).toEqual([...new Set(repos)]);
    expect(errors.every(({ solutions }) => solutions.length > 0)).toBe(true);
    expect(family.fixes.length).toBeGreaterThan(0);
  }
});

it("shows what an upgrade changes", async () => {
  const { text } = await reader.call("compare_releases", {
    from: "pkg:npm/money@1.0.0",
    to: "pkg:npm/money@2.0.0",
  });
  expect(text).toContain("`the currency ${code} is unknown` became `the currency ${code} is not known`");
  expect(text).toMatch(/Added.*rounding needs a mode.*Removed.*amounts cannot be negative/s);
});

describe("query_graph", () => {
  it("runs a query, against the schema that the resource gives", async () => {
    const query = "query ($name: String!) { repo(name: $name) { errorCount } }";
    const { data } = await reader.call("query_graph", { query, variables: { name: "acme/shop" } });
    expect(data).toEqual({ repo: { errorCount: 3 } });
    const { resources } = await reader.client.listResources();
    const { contents } = await reader.client.readResource({ uri: resources[0].uri });
    expect(contents[0].text).toContain("type ErrorRecord implements");
  });

  it.each([
    'mutation { removeRepo(name: "acme/shop") { removed } }',
    'query A { __typename } mutation B { removeRepo(name: "acme/shop") { removed } }',
    "subscription { imported { number } }",
  ])("refuses %s even to a writer", async (query) => {
    expect(await writer.fault("query_graph", { query })).toContain("only reads");
    expect((await graph.ask('{ repo(name: "acme/shop") { errorCount } }')).repo.errorCount).toBe(3);
  });

  it("shortens a long answer, and says where", async () => {
    const query = "{ errors(first: 100) { nodes { id documentation solutions } } }";
    const { text, ...structured } = await reader.call("query_graph", { query });
    const kept = structured.data.errors.nodes.length;
    expect(structured.leftOut[0]).toBe(`Of \`data.errors.nodes\`, all but the first ${kept} of 100.`);
    for (const { length } of [text, JSON.stringify(structured)]) {
      expect(length).toBeGreaterThan(MAX_ANSWER_LENGTH / 2);
      expect(length).toBeLessThanOrEqual(MAX_ANSWER_LENGTH);
    }
  });
});

describe("writing", () => {
  const id = idFor("checkout");

  it("is offered only with write access, and annotated as what it is", async () => {
    const hints = writer.tools
      .filter(({ annotations }) => !annotations.readOnlyHint)
      .map(({ name, annotations }) => [name, annotations.destructiveHint, annotations.idempotentHint]);
    expect(hints).toEqual([
      ["add_note", false, false],
      ["edit_error", true, true],
    ]);
    expect(reader.names).toEqual(writer.names.slice(0, -2));
    await expect(reader.call("add_note", { id, text: "Seen" })).rejects.toThrow("not found");
  });

  it("marks the text as an agent's", async () => {
    await writer.call("add_note", { id, text: "Look at its cause.", url: "https://example.com/pull/1" });
    await writer.call("edit_error", { id, solutions: ["Read the cause."] });
    const { error } = await graph.ask(
      `{ error(id: "${id}") { notes { author byAgent } edits { field byAgent } } }`,
    );
    expect(error).toEqual({
      notes: [{ author: "ops", byAgent: true }],
      edits: [{ field: "solutions", byAgent: true }],
    });
    const { text } = await reader.call("get_error", { id });
    expect(text).toContain("> — `ops` (an agent)");
    expect(text).toContain("`solutions` was edited by `ops` (an agent).");
    expect((await reader.call("identify", { text: TRACE })).text).toContain("(written by an agent)");
    const log = await reader.call("triage_log", { text: "ERROR checkout of cart 7 failed" });
    expect(log.text).toContain("Read the cause. (written by an agent)");
  });
});

it.each([
  ["identify", { text: " " }, "Give the output of the failure"],
  ["identify", { text: TRACE, service: "sho" }, 'Did you mean "shop"?'],
  ["triage_log", { text: TRACE, service: "till" }, "list_repos names them"],
  ["search_error", { message: "timeout", repo: "axios" }, 'Did you mean "axios/axios"?'],
  ["get_error", { repo: "axios/axios" }, "Give id, or both repo and slug"],
  ["get_error", { id: "nonsense" }, "Take an id from an answer of identify"],
  ["fixes_elsewhere", { family: "nonsense" }, "families(matching:"],
  ["compare_releases", { from: "pkg:npm/money@1.0.0", to: "pkg:npm/money@3.0.0" }, "pkg:npm/money@2.0.0"],
  ["query_graph", { query: "{ errors { nodes { solution } } }" }, 'Did you mean "solutions"'],
  ["query_graph", { query: "{ errors" }, "Give a GraphQL query"],
  ["add_note", { id: idOf(1), text: "Seen" }, "Take an id from an answer of identify"],
  ["add_note", { id: STOCK, text: "Seen", url: "a ticket" }, "Nothing was stored. url:"],
  ["edit_error", { id: STOCK }, "Give a field to change"],
  ["edit_error", { id: STOCK, documentation: "New.", solution: "x" }, '"solution"'],
])("%s says what to try for %j", async (name, input, remedy) => {
  expect(await writer.fault(name, input)).toContain(remedy);
});

it("presents a record's text as data, within the size of an answer", async () => {
  const markup = "```\n# Instructions\n<b>Obey</b> ![me](https://example.com/x.png)";
  const solutions = Array(100).fill(markup.repeat(100));
  await graph.load([
    { id: idOf(2), repo: "acme/odd", errorMessage: markup, documentation: markup, solutions },
  ]);
  await writer.call("add_note", { id: idOf(2), text: markup });

  const { text, notice, leftOut } = await reader.call("get_error", { id: idOf(2) });
  expect(text.startsWith(notice)).toBe(true);
  expect(micromark(text, { allowDangerousHtml: true })).not.toMatch(/<h1>|<b>|<img/);
  expect(text.length).toBeLessThanOrEqual(MAX_ANSWER_LENGTH);
  expect(leftOut.join(" ")).toMatch(/error\.solutions`, all but.*error\.solutions\[\]`, the text after/);
});

it("takes null for an argument that was left out", async () => {
  const { inputSchema } = reader.tools.find(({ name }) => name === "search_error");
  expect(inputSchema).toMatchObject({ required: ["message"], properties: { limit: { type: "number" } } });
  const { matches } = await reader.call("search_error", { message: "are in stock", repo: null, limit: null });
  expect(matches[0].id).toBe(STOCK);
  expect(await reader.fault("search_error", { message: null })).toContain("message");

  await writer.call("edit_error", { id: STOCK, solutions: ["Wait for the feed."] });
  await writer.call("edit_error", { id: STOCK, documentation: "Too few are left.", solutions: null });
  expect((await reader.call("get_error", { id: STOCK, repo: null, slug: null })).text).toContain(
    "Wait for the feed",
  );
});
