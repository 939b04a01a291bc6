import { gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, test } from "vitest";
import { importInputs } from "../../src/sync/inputs.js";
import { openGraph } from "../support/graph.js";
import { answer, cutBody, datasetOf, recordsOf, startSite, writeDataset } from "./site.js";

const graph = await openGraph();
const site = await startSite();

const API = "repos/acme/api.json";
const WEB = "repos/acme/web.json";
const REPOS = { "acme/api": recordsOf("acme/api", 3), "acme/web": recordsOf("acme/web", 2) };
const manyRepos = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`many/r${n}`, recordsOf(`many/r${n}`, 1)]));

const sync = (options = {}, limits = {}, url = site.url) =>
  importInputs(graph.session, [url], { ...options, downloadLimits: { backOffMs: 1, ...limits } });
const repoLog = () => site.takeLog().filter((line) => line.includes("repos/"));

beforeEach(async () => {
  await graph.empty();
  site.mend();
  site.takeLog();
  site.files = datasetOf("v1", REPOS);
});

describe("what is fetched", () => {
  test.each(["", "/", "/data", "/data/", "/data/manifest.json"])(
    "an unchanged dataset at %j costs one request",
    async (path) => {
      expect(await sync({}, {}, site.url + path)).toMatchObject({
        added: 5,
        repos: 2,
        articles: 1,
        failures: [],
      });
      site.takeLog();
      expect(await sync({}, {}, site.url + path)).toMatchObject({ added: 0, unchanged: 5, failures: [] });
      expect(site.takeLog()).toEqual(["304 manifest.json"]);
    },
  );

  test("a new version downloads only the files that changed", async () => {
    await sync();
    site.takeLog();
    site.files = datasetOf("v2", { ...REPOS, "acme/web": recordsOf("acme/web", 4) });
    expect(await sync()).toMatchObject({ added: 2, unchanged: 5 });
    expect(repoLog()).toEqual([`200 ${WEB}`, `304 ${API}`]);
    await sync();
    expect(site.takeLog()).toEqual(["304 manifest.json"]);
  });

  test("a server without ETags is asked by date", async () => {
    const date = "Tue, 10 Mar 2026 00:00:00 GMT";
    site.misbehave("manifest.json", (response, text) =>
      response.writeHead(200, { "last-modified": date }).end(text),
    );
    await sync();
    site.takeLog();
    await sync();
    expect(site.requests.map(({ request }) => request.headers["if-modified-since"])).toEqual([date]);
  });

  test("a wider --repo, a removed repo and a first --prune each fetch what they need", async () => {
    await sync({ repos: ["acme/api"] });
    expect(repoLog()).toEqual([`200 ${API}`]);
    expect(await sync()).toMatchObject({ added: 2, repos: 1 });
    expect(repoLog()).toEqual([`200 ${WEB}`]);

    await graph.ask(`mutation { removeRepo(name: "acme/api") { removed } }`);
    expect(await sync()).toMatchObject({ added: 3, repos: 1 });
    expect(repoLog()).toEqual([`200 ${API}`]);

    site.files = datasetOf("v2", { ...REPOS, "acme/api": recordsOf("acme/api", 1) });
    await sync();
    expect((await sync({ prune: true })).removed).toBe(2);
    site.takeLog();
    await sync({ prune: true });
    expect(site.takeLog()).toEqual(["304 manifest.json"]);
  });

  test("a file is fetched again once another dataset has pruned its repo", async () => {
    await sync();
    const other = writeDataset(datasetOf("v2", { "acme/api": recordsOf("acme/api", 1) }));
    expect(await sync({ prune: true }, {}, other)).toMatchObject({ removed: 2 });
    site.takeLog();
    expect(await sync()).toMatchObject({ added: 2, unchanged: 3 });
    expect(repoLog()).toEqual([`200 ${API}`]);
  });

  test("a run that was stopped resumes after its last file", async () => {
    const stop = new AbortController();
    const onProgress = ({ source }) => source.endsWith(API) && stop.abort();
    // With `prune`, the two files never share a transaction, so the run can stop between them.
    await expect(sync({ signal: stop.signal, onProgress, prune: true })).rejects.toThrow("aborted");
    site.takeLog();
    expect(await sync()).toMatchObject({ added: 2, unchanged: 3 });
    expect(repoLog()).toEqual([`200 ${WEB}`]);
  });

  test("four files are downloaded at a time", async () => {
    site.files = datasetOf("v1", manyRepos(8));
    const waiting = [];
    const groups = [];
    const serveGroup = () => groups.push(waiting.splice(0).map((serve) => serve()).length);
    for (const repo of Object.keys(manyRepos(8)))
      site.misbehave(
        `repos/${repo}.json`,
        (_response, _text, serve) => waiting.push(serve) === 4 && setTimeout(serveGroup, 100),
      );
    expect((await sync()).added).toBe(8);
    expect(groups).toEqual([4, 4]);
  });
});

describe("a server that misbehaves", () => {
  const bomb = gzipSync(" ".repeat(3_000_000));
  test.each([
    ["404", answer(404), "404 Not Found", 1],
    ["500", answer(500), "500 Internal Server Error (tried 5 times)", 5],
    ["a cut body", cutBody, "the connection was cut", 5],
    ["a cut body of the stated length", (response, text) => response.end(text.slice(0, -20)), "ends", 1],
    ["HTML", answer(200, {}, "<!DOCTYPE html><p>Sign in"), "HTML", 1],
    ["too much", answer(200, { "content-encoding": "gzip" }, bomb), "larger than 1 MB", 1],
  ])("%s fails that repo alone, until the next run", async (_, fault, cause, requests) => {
    site.misbehave(API, fault);
    expect(await sync({}, { maxBytes: 1024 * 1024 })).toMatchObject({
      added: 2,
      failures: [{ source: `${site.url}/data/${API}`, cause: expect.stringContaining(cause) }],
    });
    expect(repoLog().filter((line) => line.endsWith(API))).toHaveLength(requests);
    site.mend();
    expect(await sync()).toMatchObject({ added: 3, unchanged: 2, failures: [] });
    expect(repoLog()).toEqual([`200 ${API}`]);
  });

  test.each([
    ["before the headers", () => {}],
    ["in the body", (response) => response.write("[")],
  ])("silence %s is a time-out", async (_, fault) => {
    site.misbehave(API, fault);
    const { failures } = await sync({}, { silenceMs: 50, attempts: 2 }, `${site.url}/data/${API}`);
    expect(failures[0].cause).toBe("the server was silent for 0.05 s (tried 2 times)");
  });

  test.each([
    ["503", answer(503)],
    ["a cut body", cutBody],
  ])("%s that passes is not noticed", async (_, fault) => {
    site.misbehave(API, fault, 2);
    expect(await sync()).toMatchObject({ added: 5, failures: [] });
  });

  test.each([
    ["seconds", () => "1"],
    ["a date", () => new Date(Date.now() + 2_100).toUTCString()],
  ])("Retry-After as %s is honoured", async (_, value) => {
    site.misbehave(API, (response) => response.writeHead(429, { "retry-after": value() }).end(), 1);
    expect((await sync()).added).toBe(5);
    const [first, second] = site.requests.filter(({ path }) => path === API);
    expect(second.at - first.at).toBeGreaterThanOrEqual(1_000);
  });

  test("one that asks for a long pause is left alone", async () => {
    site.files = datasetOf("v1", manyRepos(30));
    for (const repo of Object.keys(manyRepos(30)))
      site.misbehave(`repos/${repo}.json`, answer(429, { "retry-after": "3600" }));
    const causes = (await sync()).failures.map(({ cause }) => cause);
    expect(causes).toContain("the server asked for a pause of 60 min; try again later");
    expect(causes).toContain(
      "the server keeps failing, so 18 more of its files were left for the next import",
    );
    expect(repoLog().length).toBeLessThanOrEqual(4);
  });

  test("a list that fails its checksum is not used", async () => {
    site.misbehave("repos.json", answer(200, {}, JSON.stringify([{ repo: "acme/api", stars: 1 }])), 1);
    expect(await sync()).toMatchObject({
      added: 0,
      repos: 0,
      failures: [{ cause: expect.stringContaining("SHA-256") }],
    });
    expect(await sync()).toMatchObject({ added: 5, failures: [] });
  });

  test("HTML in place of the manifest is named", async () => {
    await sync();
    site.misbehave("manifest.json", answer(200, {}, "<html>"));
    expect((await sync()).failures).toEqual([
      { source: `${site.url}/data/manifest.json`, cause: expect.stringContaining("not JSON") },
    ]);
  });

  test.each(["info/index.json", API])("a version that changes at %s is followed", async (path) => {
    const publish = (_response, _text, serve) => {
      site.files = datasetOf("v2", {
        "acme/api": recordsOf("acme/api", 4),
        "acme/new": recordsOf("acme/new", 1),
      });
      serve();
    };
    site.misbehave(path, publish, 1);
    site.misbehave(WEB, answer(404));
    expect(await sync()).toMatchObject({ added: 5, unchanged: 0, failures: [] });
    expect(await graph.ask("{ dataset { datasetVersion } }")).toEqual({ dataset: { datasetVersion: "v2" } });
  });

  test("a version that never stands still ends the run with a note", async () => {
    let version = 0;
    site.misbehave("manifest.json", (response) =>
      response.end(JSON.stringify({ datasetVersion: `v${++version}` })),
    );
    expect(await sync()).toMatchObject({
      added: 5,
      notices: [{ cause: expect.stringContaining("kept changing") }],
    });
  });
});

test.each(["errors.json", "api/errors/one"])("the URL of %s is a single file", async (path) => {
  site.files = { [path]: JSON.stringify({ record: REPOS["acme/api"][0], datasetVersion: "v9" }) };
  expect(await sync({}, {}, `${site.url}/data/${path}`)).toMatchObject({ added: 1, failures: [] });
});

test("credentials reach the server, and no report or table", async () => {
  site.misbehave(WEB, answer(403));
  const secretUrl = `${site.url.replace("//", "//reader:hush%40hush@")}/?token=hush`;
  const reports = [await sync({}, {}, secretUrl), await sync({}, {}, "http://reader:hush/hush@[")];
  expect(reports).toMatchObject([{ added: 3, failures: [{}] }, { failures: [{ source: "a URL" }] }]);
  for (const { request } of site.requests) {
    expect(request.headers.authorization).toBe(`Basic ${btoa("reader:hush@hush")}`);
    expect(request.url).toMatch(/\?token=hush$/);
  }
  const rows = await Promise.all(
    ["imports", "datasets", "dataset_files"].map((table) => graph.session.rows(sql.raw(`table ${table}`))),
  );
  expect(JSON.stringify([reports, rows])).not.toMatch(/hush|reader/);
});
