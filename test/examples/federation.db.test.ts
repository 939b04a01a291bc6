import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "graphql";
import { describe, expect, test } from "vitest";
import { MAX_REPRESENTATIONS } from "../../src/schema/federation.js";
import { bearer, clientOf, listen, READER } from "../server/serving.js";
import { openErrgraph } from "../support/graph.js";
import { serveExample } from "./example.js";
import { serveStarter } from "./starter-server.js";

const statements = [];
const { errgraph, url, ask } = await serveStarter(
  { ERRGRAPH_FEDERATION: "true", ERRGRAPH_CACHE_MB: "0" },
  { onStatement: (text) => statements.push(text) },
);
const example = await serveExample("federation", { ERRGRAPH_URL: url, ERRGRAPH_KEY: READER });
const gateway = clientOf(new URL(example.url).origin);
const inProcess = async (query) => (await errgraph.execute({ query })).data;

describe("through the gateway", () => {
  test("the example's query goes from one subgraph to the other and back", async () => {
    const query = readFileSync("examples/federation/query.graphql", "utf8");
    const { data, errors } = await gateway.ask(query, bearer(READER));
    expect(errors).toBeUndefined();

    const { repo, family } = await inProcess(`{
      repo(name: "axios/axios") { name errorCount errors(first: 10) { nodes { errorCode errorMessage } } }
      family(slug: "request-timeout") { title } }`);
    const [checkout, billing] = data.teams;
    expect(checkout).toMatchObject({ watches: [family], libraries: [repo, { name: "expressjs/express" }] });
    expect(billing.libraries).toMatchObject([{ name: "psf/requests" }, repo]);
    expect(checkout.libraries[0].errors.nodes.filter((error) => error.runbook)).toMatchObject([
      { errorCode: "ERR_NETWORK", runbook: "https://wiki.example.com/runbooks/network" },
    ]);
  });

  test("a query that starts in errgraph gets the other subgraph's fields", async () => {
    const query = `{ identify(text: "AxiosError: Request failed with status code 404") {
      rootCause { error { repo { usedBy { name } } } } } }`;
    const { data } = await gateway.ask(query, bearer(READER));
    expect(data.identify.rootCause.error.repo.usedBy).toEqual([{ name: "checkout" }, { name: "billing" }]);
  });

  test("a caller without a key gets nothing of errgraph's", async () => {
    const { data, errors } = await gateway.ask("{ teams { libraries { errorCount } } }");
    expect(data.teams.flatMap((team) => team.libraries)).toEqual([null, null, null, null]);
    expect(errors[0].extensions.code).toBe("UNAUTHENTICATED");
  });
});

test("it composes with a subgraph that has Relay's Node, node and PageInfo too", async () => {
  const fromExample = createRequire(new URL("../../examples/federation/", import.meta.url));
  const { composeServices } = fromExample("@theguild/federation-composition");
  const relay = `
    extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])
    interface Node { id: ID! }
    type Team implements Node @key(fields: "id") { id: ID!, members: PageInfo! }
    type PageInfo @shareable { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
    type Query { node(id: ID!): Node, nodes(ids: [ID!]!): [Node]! }`;
  const { data } = await ask("{ _service { sdl } }", bearer(READER));
  const { errors, supergraphSdl } = composeServices([
    { name: "errgraph", url, typeDefs: parse(data._service.sdl) },
    { name: "teams", url, typeDefs: parse(relay) },
  ]);
  expect(errors).toBeUndefined();
  expect(supergraphSdl).toContain("type Team");
});

describe("_entities", async () => {
  const { errors } = await inProcess("{ errors(first: 100) { nodes { __typename id } } }");
  const [error] = errors.nodes;
  const entities = (representations, fields = "... on Node { id }", headers = bearer(READER)) => {
    const query = `query ($all: [_Any!]!) { _entities(representations: $all) { ${fields} } }`;
    return ask({ query, variables: { all: representations } }, headers);
  };

  test("finds each kind by each of its keys, in order, and gives null for the rest", async () => {
    const cases = [
      [error, error.id],
      [{ __typename: "Repo", id: "repo:axios/axios" }, "repo:axios/axios"],
      [{ __typename: "Repo", name: "automattic/MONGOOSE" }, "repo:Automattic/mongoose"],
      [{ __typename: "Family", id: "family:invalid-url" }, "family:invalid-url"],
      [{ __typename: "Family", slug: "request-timeout" }, "family:request-timeout"],
      [{ __typename: "Repo", name: "nobody/nothing\0" }, null],
      [{ __typename: "Repo", id: "family:invalid-url" }, null],
      [{ __typename: "ErrorRecord", id: "tag:http" }, null],
    ];
    const { data, errors } = await entities(cases.map(([representation]) => representation));
    expect(errors).toBeUndefined();
    expect(data._entities).toEqual(cases.map(([, id]) => id && { id }));
  });

  test.each([
    [{ __typename: "Tag", id: "tag:http" }, "must be one of ErrorRecord, Repo, Family"],
    ["Repo", "must be one of"],
    [{ __typename: "Repo", name: 7 }, 'needs "id" or "name", as a string'],
  ])("a bad representation, %j, spoils only its own place", async (bad, message) => {
    const { data, errors } = await entities([bad, error]);
    expect(data._entities).toEqual([null, { id: error.id }]);
    expect(errors).toMatchObject([
      {
        message: expect.stringContaining(message),
        path: ["_entities", 0],
        extensions: { code: "BAD_USER_INPUT" },
      },
    ]);
  });

  test("a hundred take as many statements as one", async () => {
    const statementsFor = async (representations) => {
      statements.length = 0;
      const { data } = await entities(representations, "... on ErrorRecord { errorMessage solutions }");
      expect(data._entities.filter((entity) => entity.solutions)).toHaveLength(representations.length);
      return statements.length;
    };
    expect(await statementsFor(errors.nodes)).toBe(await statementsFor([error]));
  });

  test("is priced by the number of representations, before any SQL", async () => {
    const repos = (count) => Array(count).fill({ __typename: "Repo", name: "axios/axios" });
    const fields = "... on Repo { errors(first: 100) { nodes { id } } }";
    const [one, ten] = await Promise.all([entities(repos(1), fields), entities(repos(10), fields)]);
    expect(ten.extensions.cost).toBeGreaterThan(9 * one.extensions.cost);

    statements.length = 0;
    expect(await entities(repos(MAX_REPRESENTATIONS), fields)).toMatchObject({
      status: 400,
      errors: [{ extensions: { code: "COST_TOO_HIGH" } }],
    });
    expect(statements).toEqual([]);
  });

  test("states its limit", async () => {
    const { data } = await entities(Array(MAX_REPRESENTATIONS).fill(error));
    expect(data._entities).toHaveLength(MAX_REPRESENTATIONS);
    const { errors } = await entities(Array(MAX_REPRESENTATIONS + 1).fill(error));
    expect(errors[0].message).toContain(`may hold ${MAX_REPRESENTATIONS} entities`);
  });

  test("needs a key, and so does _service", async () => {
    expect((await entities([error], "__typename", {})).status).toBe(401);
    expect((await ask("{ _service { sdl } }")).status).toBe(401);
  });
});

test("without the setting, a server in the same process is no subgraph", async () => {
  const plain = await listen((await openErrgraph()).handler);
  const { errors } = await clientOf(plain).ask("{ _service { sdl } }");
  expect(errors[0].message).toContain('Cannot query field "_service"');
});
