import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { openGraph } from "../support/graph.js";
import { COUNT, clientOf, RECORD, serve } from "./serving.js";

const graph = await openGraph();
const paid = { ...RECORD, slug: "paid", errorCode: "INVOICE_PAID", tags: ["money"], ticket: { id: 7 } };
const entry = { repo: "acme/billing", language: "Go", stars: 3, defaultBranch: "trunk", license: "MIT" };
const OWNERS = ["api/repos", "api/search", "api/errors", "graphql/graphql-js", "metrics/core", "healthz/x"];
await graph.load({ record: paid, datasetVersion: "2026-01-02T00:00:00.000Z" });
await graph.load([entry]);
await graph.load([
  ...OWNERS.map((repo) => ({ repo, slug: "lost", errorMessage: "the ledger was lost" })),
  ...Array.from({ length: 30 }, (_, line) => ({
    repo: "acme/many",
    errorMessage: `ledger page ${line} is torn`,
  })),
]);
const server = await serve(graph);
const read = async (path) => {
  const response = await server.get(path);
  return { status: response.status, ...(await response.json()) };
};

describe("the REST routes", () => {
  test("/api/errors gives a record as it was published", async () => {
    expect(await read(`/api/errors/${paid.id}`)).toMatchObject({
      record: paid,
      datasetVersion: "2026-01-02T00:00:00.000Z",
    });
    for (const id of ["none", "%00", "%E0%A4"])
      expect(await read(`/api/errors/${id}`)).toEqual({ status: 404, error: "not found" });
  });

  test.each([`/api/errors/${paid.id}`, "/api/repos", "/api/search"])(
    "%s also answers with a last slash",
    async (path) => {
      expect(await read(`${path}/?q=money`)).toEqual({ ...(await read(`${path}?q=money`)), status: 200 });
    },
  );

  test("/api/repos gives an entry for every repo, published or not", async () => {
    const { repos } = await read("/api/repos");
    expect(repos).toHaveLength(OWNERS.length + 2);
    expect(repos.slice(0, 2)).toMatchObject([
      { ...entry, errorCount: 1 },
      { repo: "acme/many", errorCount: 30 },
    ]);
  });

  test("/api/search finds a code, a printed message, and words", async () => {
    const { id, repo } = paid;
    expect((await read("/api/search?q=INVOICE_PAID")).matches).toEqual([
      {
        id,
        repo,
        code: "INVOICE_PAID",
        message: paid.errorMessage,
        score: 1,
        matchType: "exact-code",
        url: `${server.url}/acme/billing/paid/`,
      },
    ]);
    for (const question of [
      "message=Error: invoice 2024-17 is already paid",
      "q=money",
      `q=invoice 7 is already paid%0A${"x ".repeat(900)}`,
    ])
      expect((await read(`/api/search?${question}`)).matches[0]).toMatchObject({ id, matchType: "fuzzy" });
    expect((await read("/api/search?q=%00zzzz")).matches).toEqual([]);
    expect(await read("/api/search?q=+")).toEqual({ status: 400, error: expect.stringContaining("q") });
  });

  test("/api/search takes a repo, and clamps its limit", async () => {
    const count = async (more) => (await read(`/api/search?q=ledger${more}`)).matches.length;
    expect(
      await Promise.all(["", "&limit=2", "&limit=99", "&limit=x", "&repo=API/repos"].map(count)),
    ).toEqual([5, 2, 25, 5, 1]);
  });
});

test.each(OWNERS)("no route hides the pages of %s", async (repo) => {
  const { url } = (await graph.ask(`{ repo(name: "${repo}") { url } }`)).repo;
  for (const path of [url, `${url}lost/`])
    expect(await (await fetch(server.url + path)).text()).toContain("the ledger was lost");
});

test("every kind of answer has the security headers, and HEAD has no body", async () => {
  for (const path of ["/", "/graphql", "/api/repos", "/healthz", "/-/assets/none", "//", "/%"]) {
    const { headers, status } = await server.get(path);
    expect(status, path).toBeLessThan(500);
    expect(headers.get("content-security-policy"), path).toContain("frame-ancestors");
    expect(headers.get("x-content-type-options"), path).toBe("nosniff");
  }
  const head = await fetch(`${server.url}/api/repos`, { method: "HEAD" });
  expect([head.status, await head.text()]).toEqual([200, ""]);
});

test.each(["/%0A", "/a%0Ab/c/", "/%E0%A4%A/", "//graphql//x"])(
  "the odd path %s is no fault of the server",
  async (path) => {
    const response = await server.get(path);
    expect([301, 308, 400, 404]).toContain(response.status);
    expect(server.log.at(-1).status).toBe(response.status);
  },
);

describe("under a mount path", () => {
  const MOUNTS = {
    "that stays in the URL": (handlerAt) => handlerAt("/tools/errors/"),
    "that a framework cuts off, after parsing the body": (handlerAt) => async (request, response) => {
      if (request.method === "POST") request.body = await json(request);
      request.originalUrl = request.url;
      request.url = request.url.replace(/^\/tools\/errors\/?/, "/");
      handlerAt("")(request, response);
    },
  };

  test.each(Object.entries(MOUNTS))("%s, routes answer and links keep it", async (_, mount) => {
    const mounted = clientOf(`${(await serve(graph, {}, mount)).url}/tools/errors`);
    expect((await mounted.ask(COUNT)).data.dataset.errorCount).toBe(37);
    const { matches } = await (await mounted.get("/api/search?q=INVOICE_PAID")).json();
    expect(matches[0].url).toBe(`${mounted.url}/acme/billing/paid/`);
    for (const path of ["", "/", "/graphql"])
      expect(await (await mounted.get(path, { accept: "text/html" })).text()).toContain(
        'href="/tools/errors/-/',
      );
  });

  test("links start with the public URL, where there is one", async () => {
    const proxied = await serve(graph, { ERRGRAPH_PUBLIC_URL: "https://portal.example/errors/" });
    const { data } = await proxied.ask('{ repo(name: "acme/billing") { url } }');
    expect(data.repo.url).toBe("https://portal.example/errors/acme/billing/");
  });
});
