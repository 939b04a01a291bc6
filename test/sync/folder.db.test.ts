import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { importInputs } from "../../src/sync/inputs.js";
import { fileOf, openGraph } from "../support/graph.js";
import { datasetOf, recordsOf, writeDataset } from "./site.js";

const graph = await openGraph();
beforeEach(graph.empty);

const load = (path, options = {}) => importInputs(graph.session, [path], options);
const folderOf = (version, repos, overrides?) => writeDataset(datasetOf(version, repos, overrides));
const api = (count, fields?) => ({ "acme/api": recordsOf("acme/api", count, fields) });
const THREE = { ...api(3), "acme/web": recordsOf("acme/web", 2), "Zeta/Core": recordsOf("Zeta/Core", 1) };
const repoNames = async () =>
  (await graph.ask("{ repos { nodes { name } } }")).repos.nodes.map(({ name }) => name).sort();

test.each([
  ["its root", (root) => root],
  ["the folder above", dirname],
  ["its manifest", (root) => join(root, "manifest.json")],
])("a dataset named by %s brings errors, repos, articles and its version", async (_, name) => {
  const report = await load(name(folderOf("v1", THREE)));
  expect(report).toMatchObject({ added: 6, repos: 3, articles: 1, rejected: 0, failures: [], notices: [] });
  expect(
    await graph.ask(
      `{ dataset { datasetVersion } repo(name: "acme/api") { stars } family(slug: "timeout") { title } }`,
    ),
  ).toEqual({ dataset: { datasetVersion: "v1" }, repo: { stars: 7 }, family: { title: "Time-outs" } });
});

test("the same folder again changes nothing, but a file edited under the same version is read", async () => {
  const root = folderOf("v1", THREE);
  await load(root);
  const before = await graph.ask("{ dataset { revision } }");
  expect(await load(root)).toMatchObject({ added: 0, updated: 0, unchanged: 6 });
  expect(await graph.ask("{ dataset { revision } }")).toEqual(before);
  writeDataset({ "repos/acme/api.json": JSON.stringify(recordsOf("acme/api", 4)) }, root);
  expect(await load(root)).toMatchObject({ added: 1, unchanged: 6 });
});

test("a file that a new version leaves alone outranks other content of a version in between", async () => {
  const root = folderOf("v1", api(1));
  await load(root);
  await load(writeDataset(datasetOf("v3", api(1)), root));
  expect(await load(folderOf("v2", api(1, { documentation: "between" })))).toMatchObject({
    updated: 0,
    unchanged: 1,
  });
});

test("an older dataset may have no articles", async () => {
  const { "info/index.json": _, ...files } = datasetOf("v1", api(1), {
    "manifest.json": { datasetVersion: "v1" },
  });
  expect(await load(writeDataset(files))).toMatchObject({ added: 1, failures: [] });
});

test("a newer schema is refused", async () => {
  const report = await load(
    folderOf("v1", THREE, { "manifest.json": { schemaVersion: 3, datasetVersion: "v1" } }),
  );
  expect(report).toMatchObject({
    added: 0,
    failures: [{ cause: expect.stringContaining("upgrade errgraph") }],
  });
});

test("a URL with a mistyped scheme is reported without its secrets", async () => {
  expect((await load("htps://user:secret@errors.example/data?token=secret")).failures).toEqual([
    { source: "htps://errors.example/data", cause: "only http and https URLs can be read" },
  ]);
});

test("no name in a dataset leads outside its tree", async () => {
  const names = ["../../outside", "acme/../../../outside", "..\\..\\x/outside", "/outside", "acme/.."];
  const root = folderOf("v1", api(1), {
    "repos.json": [...names, "acme/api"].map((repo) => ({ repo, stars: 1 })),
    "info/index.json": [{ slug: "../../outside" }],
    "../outside.json": recordsOf("outside/repo", 1),
  });
  expect(await load(root)).toMatchObject({ added: 1, rejected: 6, failures: [] });
  expect(await repoNames()).toEqual(["acme/api"]);
});

describe("--repo", () => {
  test.each([
    [["acme/*"], ["acme/api", "acme/web"]],
    [
      ["zeta/core", "ACME/web"],
      ["Zeta/Core", "acme/web"],
    ],
  ])("%j takes only those, from a dataset or a file", async (repos, expected) => {
    for (const path of [folderOf("v1", THREE), fileOf(Object.values(THREE).flat())]) {
      await graph.empty();
      expect((await load(path, { repos })).notices).toEqual([]);
      expect(await repoNames()).toEqual(expected);
    }
  });

  test("a name that matches nothing is pointed out, and one that cannot is refused", async () => {
    const { notices } = await load(folderOf("v1", THREE), { repos: ["acme/api", "acme/ap"] });
    expect(notices).toEqual([{ source: "--repo acme/ap", cause: "no input has such a repo" }]);
    await expect(load("unread", { repos: ["acme"] })).rejects.toThrow("neither owner/name nor owner/*");
  });
});

describe("--prune", () => {
  const prune = true;

  test("acts only when given, also on a version that is already imported, and spares a team's own", async () => {
    await load(folderOf("v1", api(5)));
    await graph.load([{ repo: "acme/api", errorMessage: "our own" }]);
    const next = folderOf("v2", api(3));
    expect((await load(next)).removed).toBe(0);
    expect((await load(next, { prune, dryRun: true })).removed).toBe(2);
    expect((await load(next, { prune })).removed).toBe(2);
    expect(
      await graph.ask("{ dataset { errorCount } imports(first: 1) { nodes { removed datasetVersion } } }"),
    ).toEqual({
      dataset: { errorCount: 4 },
      imports: { nodes: [{ removed: 2, datasetVersion: "v2" }] },
    });
  });

  const kept = recordsOf("acme/api", 1);
  test.each([
    ["has a rejection", JSON.stringify([...kept, { repo: "acme/api" }])],
    ["is cut", JSON.stringify(recordsOf("acme/api", 2)).slice(0, -9)],
    ["is empty", ""],
    ["lists nothing, against its entry", "[]"],
    ["is another repo's", JSON.stringify(recordsOf("acme/web", 1))],
  ])("removes nothing by a file that %s", async (_, text) => {
    await load(folderOf("v1", api(3)));
    const report = await load(writeDataset({ ...datasetOf("v2", api(1)), "repos/acme/api.json": text }), {
      prune,
    });
    expect(report.removed).toBe(0);
    expect(report.rejected + report.failures.length + report.notices.length).toBe(1);
  });

  test("follows a rescan, which dates the entry anew and may move a record's date back", async () => {
    const root = folderOf("v1", api(3, { contentChangedAt: "2026-03-20T00:00:00Z" }));
    await load(root);
    const entries = [{ repo: "acme/api", analyzedAt: "2026-09-01T00:00:00Z", errorCount: 5 }];
    writeDataset(datasetOf("v2", api(2, { lineNumber: 24 }), { "repos.json": entries }), root);
    expect(await load(root, { prune })).toMatchObject({ updated: 2, removed: 1, notices: [] });
    expect(await load(root, { prune })).toMatchObject({ unchanged: 2, notices: [] });
  });

  test("removes all by an empty list that the entry confirms", async () => {
    await load(folderOf("v1", api(3)));
    expect((await load(folderOf("v2", api(0)), { prune })).removed).toBe(3);
  });

  test("an old version does not remove what a newer one brought", async () => {
    await load(folderOf("v2", api(3)));
    expect((await load(folderOf("v1", api(1)), { prune })).removed).toBe(0);
  });

  test("two files of one repo do not remove each other's errors", async () => {
    const folder = folderOf("v1", { ...api(2), "Acme/API": recordsOf("Acme/API", 1, { errorCode: "E1" }) });
    expect((await load(folder, { prune })).removed).toBe(0);
  });

  test("a repo that is no longer listed stays, and is pointed out", async () => {
    const root = folderOf("v1", { ...api(1), "acme/web": recordsOf("acme/web", 1) });
    await load(root);
    expect(await load(writeDataset(datasetOf("v2", api(1)), root), { prune })).toMatchObject({
      removed: 0,
      notices: [
        { source: expect.stringContaining("acme/web"), cause: expect.stringContaining("removeRepo") },
      ],
    });
  });
});

test("a dry run gives a real one's report, and leaves no trace", async () => {
  const root = folderOf("v1", THREE);
  const rehearsed = await load(root, { dryRun: true });
  expect(await repoNames()).toEqual([]);
  expect(await load(root)).toEqual(rehearsed);
});
