import { beforeEach, describe, expect, it } from "vitest";
import { mutationsOf, numbered, refusalOf, revisionOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";

const graph = await openGraph();
const { importRecords, removeRepo } = mutationsOf(graph);

beforeEach(async () => {
  await graph.empty();
  await graph.load([numbered(1, { tags: ["only-here"] }), numbered(2), numbered(3, { repo: "zeta/core" })]);
});

const lastImport = async () =>
  (await graph.ask("{ imports(first: 1) { nodes { source added updated unchanged removed rejected } } }"))
    .imports.nodes[0];

describe("importRecords", () => {
  const records = [numbered(1), numbered(2), numbered(4), numbered(5, { severity: "awful" }), 7];
  const counts = { added: 1, updated: 1, unchanged: 1, removed: 0, rejected: 2 };
  const outcome = {
    ...counts,
    problems: [
      { code: "INVALID", path: ["records", "3", "severity"], message: expect.stringContaining("awful") },
      { code: "INVALID", path: ["records", "4"], message: expect.stringContaining("expected an object") },
    ],
  };

  it("rejects a bad record alone, and enters the history", async () => {
    expect(await importRecords({ records })).toEqual(outcome);
    expect(await lastImport()).toEqual({ source: "importRecords", ...counts });
  });

  it("says the same in a dry run, and changes nothing", async () => {
    const revision = await revisionOf(graph);
    expect(await importRecords({ records, dryRun: true })).toEqual(outcome);
    expect(await revisionOf(graph)).toBe(revision);
  });

  it("reads records written in the operation", async () => {
    await graph.ask(
      `mutation($status: JSON) { importRecords(records: [
        { repo: "a/b", errorMessage: "inline", tags: ["x"], httpStatus: $status }]) { added } }`,
      { status: 404 },
    );
    expect(
      (await graph.ask('{ error(repo: "a/b", slug: "inline") { httpStatus tags { name } } }')).error,
    ).toEqual({
      httpStatus: 404,
      tags: [{ name: "x" }],
    });
  });

  it("says so when one record displaces another", async () => {
    const { added, problems } = await importRecords({
      records: [numbered(8), numbered(8, { errorMessage: "other" })],
    });
    expect([added, problems]).toMatchObject([1, [{ code: "DUPLICATE_ID" }]]);
  });

  it("takes at most 10,000", () =>
    refusalOf(graph, () => importRecords({ records: Array(10_001).fill({}) }), "LIMIT_EXCEEDED", [
      "records",
    ]));
});

describe("removeRepo", () => {
  it("removes its entry, its errors, and the tags and edges that only they had", async () => {
    await graph.load([{ repo: "acme/web", stars: 3 }]);
    expect(await removeRepo({ name: "ACME/web" })).toMatchObject({ removed: 2, problems: [] });
    expect(
      await graph.ask(
        '{ repo(name: "acme/web") { name } dataset { errorCount repoCount tagCount relationCount } }',
      ),
    ).toEqual({
      repo: null,
      dataset: { errorCount: 1, repoCount: 1, tagCount: 0, relationCount: 0 },
    });
    expect(await lastImport()).toMatchObject({ source: "removeRepo", removed: 2 });
  });

  it("needs a repo", async () => {
    await refusalOf(graph, () => removeRepo({ name: "acme/none" }), "NOT_FOUND", ["name"]);
    await refusalOf(graph, () => removeRepo({ name: "acme/*" }), "INVALID", ["name"]);
  });
});
