import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { auditServer } from "graphql-http";
import { expect, test } from "vitest";
import { openGraph } from "../support/graph.js";
import { COUNT, serve } from "./serving.js";

const graph = await openGraph();
await graph.seed();
const server = await serve(graph, { ERRGRAPH_CACHE_MB: "0" });

test("every audit of GraphQL over HTTP passes", async () => {
  const audits = await auditServer({ url: `${server.url}/graphql` });
  expect(audits.filter((audit) => audit.status !== "ok").map((audit) => audit.name)).toEqual([]);
  expect(audits).toHaveLength(61);
});

const FILTERED = `query($f: ErrorFilter, $from: DateTime = "2020-01-01", $n: Int = 3, $order: ErrorOrder, $tag: String = "http") {
  tagged: errors(filter: { anyOf: [{ tags: [$tag] }, { not: $f }] }) { totalCount }
  errors(filter: $f, first: $n, orderBy: $order) { totalCount nodes { id severity } }
  since: errors(filter: { changedFrom: $from, not: { changedTo: 0 } }) { totalCount }
}`;
const REQUESTS = [
  ...readdirSync("examples/queries")
    .map((name) => [name, { query: readFileSync(`examples/queries/${name}`, "utf8") }])
    .filter(([, { query }]) => /^query\b/m.test(query)),
  [
    "a nested filter",
    {
      query: FILTERED,
      variables: { order: "SEVERITY", n: null, f: { anyOf: { not: { severities: "ERROR" } } } },
    },
  ],
  [
    "dates and nulls",
    { query: FILTERED, variables: { from: 1e12, f: { changedTo: "2999-01-01", tags: null } } },
  ],
  [
    "interfaces",
    { query: '{ nodes(ids: ["repo:axios/axios", "none"]) { __typename ... on GraphNode { kind } } }' },
  ],
  [
    "bad input",
    { query: '{ repo(name: "axios/axios") {\n errors(first: 101) { nodes { id } } } dataset { tagCount } }' },
  ],
];

test.each(REQUESTS)("%s: interpreted, compiled and in process give one answer", async (_, request) => {
  const expected = await graph.execute(request.query, request.variables);
  for (let run = 0; run < 3; run++) {
    const { data, errors } = await server.ask(request);
    expect({ data, errors }).toEqual(expected);
  }
});

test("each operation of a document stays its own, however often they run", async () => {
  const query = "query A { a: __typename } query B { b: __typename }";
  for (const name of "ABABAB")
    expect((await server.ask({ query, operationName: name })).data).toEqual({
      [name.toLowerCase()]: "Query",
    });
  expect((await server.ask(query)).errors[0].message).toMatch(/operationName/);
});

test("an answer states its cost and revision, to Grafana's Accept header too", async () => {
  const { data, extensions } = await server.ask("{ dataset { revision } }", {
    accept: "application/json;q=0.9,text/plain",
  });
  expect(extensions).toEqual({ cost: 6, revision: data.dataset.revision });
});

test.each([
  ["a body that is not JSON", { body: "{ dataset" }, 400, /JSON/],
  ["a body of null", { body: "null" }, 400, /object/],
  ["a batch", { body: JSON.stringify([{ query: COUNT }]) }, 400, /Batching/],
  ["another media type", { headers: { "content-type": "text/plain" } }, 415, /application\/json/],
  ["another method", { method: "PUT" }, 405, /GET or POST/],
])("%s is refused with a reason", async (_, init, status, reason) => {
  expect(await server.ask(COUNT, {}, init)).toMatchObject({
    status,
    errors: [{ message: expect.stringMatching(reason) }],
  });
});

test.each(["variables={", "extensions=["])("%s in the URL is the client's mistake", async (parameter) => {
  expect((await server.get(`/graphql?query=${COUNT}&${parameter}`)).status).toBe(400);
});

test("a body may start with a byte order mark", async () => {
  const { data } = await server.ask({}, {}, { body: `\uFEFF${JSON.stringify({ query: COUNT })}` });
  expect(data).toEqual({ dataset: { errorCount: expect.any(Number) } });
});

test("a persisted query is sent once, and then named by its hash", async () => {
  const extensions = { persistedQuery: { version: 1, sha256Hash: hash("sha256", COUNT) } };
  expect(await server.ask({ extensions })).toMatchObject({
    status: 200,
    errors: [{ message: "PersistedQueryNotFound" }],
  });
  expect((await server.ask({ extensions, query: "{ __typename }" })).status).toBe(400);
  const { data } = await server.ask({ extensions, query: COUNT });
  const byHash = await server.get(`/graphql?extensions=${JSON.stringify(extensions)}`);
  expect((await byHash.json()).data).toEqual({ dataset: { errorCount: data.dataset.errorCount } });
  const { sha256Hash } = extensions.persistedQuery;
  expect((await server.ask({ extensions: { persistedQuery: { sha256Hash } } })).data).toEqual(data);
  expect((await server.ask({ extensions, query: 5 })).status).toBe(400);
});

test("answers are compressed for those who ask", async () => {
  const path = `/graphql?query=${encodeURIComponent("{ errors(first: 100) { nodes { documentation solutions } } }")}`;
  const plain = await server.rawGet(path, { "accept-encoding": "zstd, gzip;q=0" });
  const packed = await server.rawGet(path, { "accept-encoding": "gzip;q=0.5" });
  expect([plain.headers["content-encoding"], packed.headers["content-encoding"]]).toEqual([
    undefined,
    "gzip",
  ]);
  expect(gunzipSync(packed.body).equals(plain.body)).toBe(true);
  const short = await server.rawGet("/graphql?query={__typename}", { "accept-encoding": "gzip" });
  expect(JSON.parse(short.body).data).toEqual({ __typename: "Query" });
});

test("a GET gets 304 until its answer changes", async () => {
  const path = `/graphql?query=${COUNT}`;
  const held = { "if-none-match": (await server.get(path)).headers.get("etag") };
  expect((await server.get(path, held)).status).toBe(304);
  await graph.load([{ repo: "acme/new", errorMessage: "new" }]);
  expect((await server.get(path, held)).status).toBe(200);
});

test("an empty date does not filter, as a literal or as a variable", async () => {
  const { data } = await server.ask({
    query: `query($from: DateTime, $filter: ErrorFilter) {
      dataset { errorCount }
      literal: errors(filter: { changedTo: "" }) { totalCount }
      variable: errors(filter: { changedFrom: $from }) { totalCount }
      whole: errors(filter: $filter) { totalCount }
    }`,
    variables: { from: "", filter: { changedFrom: "", changedTo: "" } },
  });
  const all = { totalCount: data.dataset.errorCount };
  expect(data).toMatchObject({ literal: all, variable: all, whole: all });
});
