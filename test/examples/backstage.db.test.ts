import { readFileSync } from "node:fs";
import { request } from "node:http";
import { buildSchema, validateSchema } from "graphql";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { listen, READER } from "../server/serving.js";
import { fileOf } from "../support/graph.js";
import { installExample, runIn } from "./example.js";
import { recordService, serveStarter } from "./starter-server.js";

const FOLDER = new URL("../../examples/backstage/", import.meta.url);
const built = (name) => import(new URL(`dist/${name}`, FOLDER).href);
const library = (slug) => ({ metadata: { annotations: { "github.com/project-slug": slug } } });

/** Forwards as Backstage's proxy does under app-config.yaml: only the listed methods and headers pass. */
async function serveProxy() {
  const config = readFileSync(new URL("app-config.yaml", FOLDER), "utf8");
  const { endpoints } = parse(config.replace(/\$\{(\w+)\}/g, (_, name) => env[name])).proxy;
  const [[route, { target, headers, allowedMethods, allowedHeaders }]] = Object.entries(endpoints);
  const passing = ["accept", "content-type", "content-length", ...allowedHeaders].map((name) =>
    name.toLowerCase(),
  );
  const keep = (all) => Object.fromEntries(Object.entries(all).filter(([name]) => passing.includes(name)));

  const url = await listen((incoming, outgoing) => {
    const { method } = incoming;
    if (!allowedMethods.includes(method)) return outgoing.writeHead(404).end();
    const path = incoming.url.slice(`/api/proxy${route}`.length);
    const upstream = request(target + path, { method, headers: { ...keep(incoming.headers), ...headers } });
    upstream.on("response", (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, keep(answer.headers))),
    );
    incoming.pipe(upstream);
  });
  return `${url}/api/proxy/errors`;
}

async function list(libraries, through = connection) {
  const errors = [];
  for await (const error of (await built("client.js")).errorsOf(through, libraries)) errors.push(error);
  return errors;
}

const [starter] = await Promise.all([serveStarter(), installExample("backstage")]);
const env = { ERRGRAPH_URL: starter.url, ERRGRAPH_KEY: READER };
const { stdout } = await runIn("backstage", "npm start", env);
const connection = { baseUrl: await serveProxy(), fetch };

test("npm start generates the client, and lists every error of the component's libraries", async () => {
  const { data } = await starter.errgraph.execute({
    query: `{ errors(filter: { repos: ["axios/axios", "expressjs/express"] }, orderBy: SEVERITY) {
      nodes { severity errorMessage repo { name } } } }`,
  });
  const expected = data.errors.nodes.map(
    (error) => `${error.severity} in ${error.repo.name}: ${error.errorMessage}`,
  );
  expect(expected.length).toBeGreaterThan(10);
  expect(stdout.match(/^[A-Z]+ in .*/gm)).toEqual(expected);
});

test("a component finds its service, by its name or its annotation", async () => {
  await recordService(starter.errgraph, "Checkout");
  const { serviceOf } = await built("client.js");
  const annotations = { "errgraph/service": "checkout" };
  expect(await serviceOf(connection, { metadata: { name: "till", annotations } })).toBe("Checkout");
  expect(await serviceOf(connection, { metadata: { name: "till" } })).toBeUndefined();
  const { stdout } = await runIn("backstage", "node dist/main.js", env);
  expect(stdout).toContain("The service Checkout can throw");
  expect(new Set(stdout.match(/(?<=^[A-Z]+ in )\S+(?=:)/gm))).toEqual(new Set(["axios/axios"]));
});

test("the API entity is valid, and its definition is a whole schema", async () => {
  const [api] = await (await built("catalog.js")).readEntities(new URL("catalog-info.yaml", FOLDER));
  expect(api).toMatchObject({ kind: "API", spec: { type: "graphql" } });
  expect(validateSchema(buildSchema(api.spec.definition))).toEqual([]);
});

test("an entity that the catalog would refuse is refused", async () => {
  const file = fileOf({
    apiVersion: "backstage.io/v1alpha1",
    kind: "API",
    metadata: { name: "a" },
    spec: { type: "graphql" },
  });
  await expect((await built("catalog.js")).readEntities(file)).rejects.toThrow("lifecycle");
});

test("the client follows every page, through the proxy", async () => {
  const { data } = await starter.errgraph.execute({
    query: "{ dataset { errorCount } repos(first: 100) { nodes { name } } }",
  });
  expect(data.dataset.errorCount).toBeGreaterThan(100);
  const errors = await list(data.repos.nodes.map((repo) => library(repo.name)));
  expect(new Set(errors.map((error) => error.id)).size).toBe(data.dataset.errorCount);
});

test("libraries without a known repo have no errors", async () => {
  expect(await list([{ metadata: {} }])).toEqual([]);
  expect(await list([library("nobody/nothing")])).toEqual([]);
});

test("the client gives the reason for a refusal", async () => {
  await expect(list([library("axios/axios")], { baseUrl: starter.url, fetch })).rejects.toThrow(
    /answered 401: Send a key/,
  );
});

test("revalidation works through the proxy", async () => {
  const url = `${connection.baseUrl}/graphql?query={dataset{errorCount}}`;
  const etag = (await fetch(url)).headers.get("etag");
  expect((await fetch(url, { headers: { "if-none-match": etag } })).status).toBe(304);
});
