import { getIntrospectionQuery } from "graphql";
import { describe, expect, test, vi } from "vitest";
import { MAX_LOG_BYTES } from "../../src/index.js";
import { MAX_BODY_BYTES } from "../../src/server/body.js";
import * as shape from "../../src/server/plugins/document-limits.js";
import { openGraph } from "../support/graph.js";
import { bearer, COUNT, KEYS, READER, RECORD, serve, WRITER } from "./serving.js";

const graph = await openGraph();
await graph.load([RECORD]);
const server = await serve(graph);

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(" ");
const nested = (depth) => {
  const names = Array.from({ length: depth - 2 }, () => "ofType {");
  return `{ __type(name: "Repo") { ${names.join(" ")} name ${"}".repeat(depth)}`;
};
const filter = (depth, key) => `${`{${key}:`.repeat(depth - 1)}{}${"}".repeat(depth - 1)}`;

const SIZED = {
  depth: ["QUERY_TOO_DEEP", shape.MAX_DEPTH, nested],
  aliases: ["TOO_MANY_ALIASES", shape.MAX_ALIASES, (n) => `{ ${times(n, (i) => `a${i}: __typename`)} }`],
  repeats: ["TOO_MANY_REPEATS", shape.MAX_REPEATS, (n) => `{ ${times(n, () => "__typename")} }`],
  "a name": ["NAME_TOO_LONG", shape.MAX_NAME_LENGTH, (n) => `{ ${"a".repeat(n)}: __typename }`],
  values: [
    "TOO_MANY_VALUES",
    shape.MAX_VALUES,
    (n) => ({
      query: "query($s: [Int!]) { errors(filter: { httpStatuses: $s }) { totalCount } }",
      variables: { s: Array(n - 1).fill(404) },
    }),
  ],
  tokens: [
    "TOO_MANY_TOKENS",
    shape.MAX_TOKENS,
    (n) => `{ errors(filter: { httpStatuses: [${"1 ".repeat(n - 16)}] }) { totalCount } }`,
  ],
  "a filter in the text": [
    "INPUT_TOO_DEEP",
    shape.MAX_INPUT_DEPTH,
    (n) => `{ errors(filter: ${filter(n, "not")}) { totalCount } }`,
  ],
  "a filter in a variable": [
    "INPUT_TOO_DEEP",
    shape.MAX_INPUT_DEPTH,
    (n) => ({
      query: "query($f: ErrorFilter) { errors(filter: $f) { totalCount } }",
      variables: { f: JSON.parse(filter(n, '"not"')) },
    }),
  ],
};

async function expectRefusal(request, extensions, status = 400) {
  const before = graph.statements.length;
  expect(await server.ask(request)).toMatchObject({ status, errors: [{ extensions }] });
  expect(graph.statements.length).toBe(before);
}

test.each(Object.entries(SIZED))(
  "%s: the limit passes, and one more is refused",
  async (_, [code, limit, make]) => {
    const { status, errors } = await server.ask(make(limit));
    expect([status, errors]).toEqual([200, undefined]);
    await expectRefusal(make(limit + 1), { code, limit });
  },
);

test("fragments count wherever they are spread", async () => {
  const doubling = times(30, (i) => `fragment F${i} on Query { ...F${i + 1} ...F${i + 1} }`);
  await expectRefusal(`{ ...F0 } ${doubling}`, { code: "TOO_MANY_FIELDS", limit: shape.MAX_FIELDS });
  const deepening = times(30, (i) => `fragment T${i} on __Type { ofType { ...T${i + 1} } }`);
  await expectRefusal(`{ __type(name: "Repo") { ...T0 } } ${deepening}`, { code: "QUERY_TOO_DEEP" });
  expect((await server.ask("{ ...A } fragment A on Query { ...A }")).errors[0].message).toMatch(
    /within itself/,
  );
});

test("nesting that would overflow the stack is refused like any other", async () => {
  await expectRefusal("{ a ".repeat(4_000), { code: "QUERY_TOO_DEEP" });
  await expectRefusal(`{ a(b: ${"[".repeat(9_000)}`, { code: "INPUT_TOO_DEEP" });
  const body = `{"query":"{ __typename }","variables":{"f":${filter(100_000, '"not"')}}}`;
  expect((await server.ask({}, {}, { body })).errors[0].extensions.code).toBe("INPUT_TOO_DEEP");
});

test("pages of pages cost too much, however their size is given", async () => {
  const pages = (size) =>
    `{ repos${size} { nodes { errors${size} { nodes { related${size} { nodes { related${size} { nodes { id } } } } } } } } }`;
  const extensions = { code: "COST_TOO_HIGH", limit: 100_000 };
  await expectRefusal(pages(""), extensions);
  await expectRefusal(`query($n: Int = 100) ${pages("(first: $n)")}`, extensions);
  const query = `query($n: Int) ${pages("(first: $n)")}`;
  await expectRefusal({ query, variables: { n: 100 } }, extensions);
  expect((await server.ask({ query, variables: { n: 3 } })).status).toBe(200);
});

test("a page that is too large hears that, and not that it is dear", async () => {
  const { errors } = await server.ask("{ errors(first: 1000000) { nodes { id } } }");
  expect(errors[0].extensions.code).toBe("BAD_USER_INPUT");
});

test("the fullest introspection passes", async () => {
  const everything = {
    specifiedByUrl: true,
    directiveIsRepeatable: true,
    inputValueDeprecation: true,
    oneOf: true,
  };
  const { errors, extensions } = await server.ask(getIntrospectionQuery(everything));
  expect(errors).toBeUndefined();
  expect(extensions.cost).toBeLessThan(10_000);
});

test("the largest log fits in a body, with its escapes", async () => {
  const line = `\u001b[31m${'"\\'.repeat(2_000)}\u001b[0m\n`;
  const text = line.repeat(Math.floor(MAX_LOG_BYTES / line.length));
  const query = "query($text: String!) { triage(text: $text) { entryCount } }";
  expect((await server.ask({ query, variables: { text } })).data.triage.entryCount).toBeGreaterThan(0);
});

test("a larger body is refused, whether or not it states its length", async () => {
  const query = " ".repeat(MAX_BODY_BYTES);
  await expectRefusal(query, { code: "BODY_TOO_LARGE", limit: MAX_BODY_BYTES }, 413);
  const body = new Blob([query, COUNT]).stream();
  expect((await server.ask({}, {}, { body, duplex: "half" })).status).toBe(413);
});

describe("the rate limit", async () => {
  const { cost } = (await server.ask(COUNT)).extensions;
  const twoAMinute = { ERRGRAPH_RATE_LIMIT: String(cost * 2) };
  const statuses = async (limited, ...headers) => {
    const seen = [];
    for (const each of headers) seen.push((await limited.ask(COUNT, each)).status);
    return seen;
  };

  test("counts points for each key, on every route, and gives them back in time", async () => {
    const limited = await serve(graph, { ...KEYS, ...twoAMinute });
    const [reader, writer] = [bearer(READER), bearer(WRITER)];
    expect(await statuses(limited, reader, reader, reader, writer)).toEqual([200, 200, 429, 200]);
    for (const path of ["/api/repos", `/api/errors/${RECORD.id}`, "/api/search?q=paid", "/acme/billing/"])
      expect((await limited.get(path, reader)).status, path).toBe(429);

    const wait = Number((await limited.post(COUNT, reader)).headers.get("retry-after"));
    expect(wait).toBeLessThanOrEqual(30);
    const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + wait * 1000);
    expect(await statuses(limited, reader, reader)).toEqual([200, 429]);
    clock.mockRestore();
  });

  test("believes a forwarded address only from as many proxies as it was told of", async () => {
    const from = (addresses) => ({ "x-forwarded-for": addresses });
    const direct = await serve(graph, twoAMinute);
    expect(await statuses(direct, ...["a", "b", "c"].map(from))).toEqual([200, 200, 429]);
    const proxied = await serve(graph, { ...twoAMinute, ERRGRAPH_TRUSTED_PROXIES: "1" });
    expect(await statuses(proxied, ...["x, a", "y, a", "z, a", "b"].map(from))).toEqual([200, 200, 429, 200]);
  });
});
