import { beforeEach, describe, expect, it } from "vitest";
import { reindex } from "../../src/store/indexes.js";
import { mutationsOf, numbered, refusalOf, revisionOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { importScan, scanOf } from "../support/projects.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const { editError, resetError, removeError, addNote } = mutationsOf(graph);
const error = idOf(1);
const record = numbered(1, {
  errorCode: "E_LATE",
  documentation: "Imported.",
  solutions: ["Retry."],
  exampleFix: "retry()",
  tags: ["old"],
  owners: ["@acme/web"],
  runbook: "https://wiki.example/1",
});

beforeEach(async () => {
  await graph.empty();
  await graph.load([record, numbered(2, { errorCode: "E_LATE", tags: ["rare"] })]);
});

const read = async (fields, id = error) => (await graph.ask(`{ error(id: "${id}") { ${fields} } }`)).error;

describe("editError", () => {
  it("changes only the fields that it names, and says who did", async () => {
    await editError({ error, patch: { solutions: ["Wait."], exampleFix: null }, byAgent: true });
    expect(
      await read("documentation solutions exampleFix customFields edits { field author byAgent }"),
    ).toEqual({
      documentation: "Imported.",
      solutions: ["Wait."],
      exampleFix: null,
      customFields: { runbook: "https://wiki.example/1" },
      edits: ["exampleFix", "solutions"].map((field) => ({ field, author: "local", byAgent: true })),
    });
  });

  it("is seen by search, filters, counts and related errors, also after a reindex", async () => {
    const patch = {
      solutions: ["Leave the zugzwang"],
      severity: "INFO",
      tags: ["Rare"],
      owners: ["@acme/ops"],
    };
    // Among few errors, no tag is rare enough to count as a reason.
    await graph.load([3, 4, 5, 6, 7, 8].map((number) => numbered(number, { errorMessage: "unlike" })));
    await editError({ error, patch });
    const view = `{
      search(query: "zugzwang") { totalCount }
      errors(filter: { severities: [INFO], owners: ["@acme/ops"], tags: ["rare"] }) { totalCount }
      old: tag(name: "old") { name }
      rare: tag(name: "rare") { errorCount }
      error(id: "${idOf(2)}") { related(reasons: [SHARED_TAGS]) { edges { node { id } } } } }`;
    const expected = {
      search: { totalCount: 1 },
      errors: { totalCount: 1 },
      old: null,
      rare: { errorCount: 2 },
      error: { related: { edges: [{ node: { id: error } }] } },
    };
    expect(await graph.ask(view)).toEqual(expected);
    await reindex(graph.session);
    expect(await graph.ask(view)).toEqual(expected);
  });

  it("lies over later imports, which a reset shows", async () => {
    await editError({ error, patch: { solutions: ["Wait."], owners: ["@acme/ops"] } });
    expect(await graph.load([record])).toMatchObject({ unchanged: 1 });
    await graph.load([{ ...record, documentation: "Newer.", solutions: ["Newer too."] }]);
    const fields = "documentation solutions owners editedFields";
    await resetError({ error, fields: ["owners"] });
    const newer = { documentation: "Newer.", owners: ["@acme/web"] };
    expect(await read(fields)).toEqual({ ...newer, solutions: ["Wait."], editedFields: ["solutions"] });
    await resetError({ error });
    expect(await read(fields)).toEqual({ ...newer, solutions: ["Newer too."], editedFields: [] });
  });

  it("outlives scans, and follows a message that is reworded", async () => {
    const scan = (message) => importScan(graph.session, scanOf([{ message, owners: ["@acme/shop"] }]), {});
    const view =
      '{ errors(filter: { repos: ["acme/shop"] }) { nodes { id errorMessage solutions owners } } }';
    await scan("The shelf is empty");
    const [{ id }] = (await graph.ask(view)).errors.nodes;
    await editError({ error: id, patch: { solutions: ["Restock."] } });
    await scan("The shelf was empty");
    expect((await graph.ask(view)).errors.nodes).toMatchObject([
      { errorMessage: "The shelf was empty", solutions: ["Restock."], owners: ["@acme/shop"] },
    ]);
  });

  it("refuses to overwrite what the editor has not seen", async () => {
    const expected = { documentation: "Imported.", solutions: ["Retry."] };
    await editError({ error, patch: { documentation: "Ana's." }, expected });
    const edit = (patch) => () => editError({ error, patch, expected });
    await refusalOf(graph, edit({ documentation: "Bo's." }), "CONFLICT", ["expected", "documentation"]);
    expect(await edit({ solutions: ["Bo's."] })()).toEqual({ problems: [] });
  });

  it("makes no edit of a value that is shown already", async () => {
    const revision = await revisionOf(graph);
    await editError({ error, patch: { documentation: "Imported.", owners: ["@acme/web"] } });
    await resetError({ error });
    expect(await revisionOf(graph)).toBe(revision);
  });

  it("names the argument at fault", async () => {
    const edit =
      (patch, id = error) =>
      () =>
        editError({ error: id, patch });
    await refusalOf(graph, edit({}), "INVALID", ["patch"]);
    await refusalOf(graph, edit({ tags: ["x".repeat(5_000)] }), "INVALID", ["patch", "tags"]);
    await refusalOf(graph, edit({ severity: "INFO" }, idOf(9)), "NOT_FOUND", ["error"]);
    await refusalOf(graph, () => resetError({ error, fields: ["repo"] }), "INVALID", ["fields", "0"]);
  });
});

describe("removeError", () => {
  it("removes one error, whose curation returns with it", async () => {
    await editError({ error, patch: { solutions: ["Wait."] } });
    await addNote({ error, text: "Seen on Monday." });
    expect(await removeError({ error })).toMatchObject({ removed: 1, problems: [] });
    await refusalOf(graph, () => removeError({ error }), "NOT_FOUND", ["error"]);
    await graph.load([record]);
    expect(await read("solutions notes { text }")).toEqual({
      solutions: ["Wait."],
      notes: [{ text: "Seen on Monday." }],
    });
  });

  it("removes the scanned message that a record stood for, until the next scan", async () => {
    const scan = () => importScan(graph.session, scanOf(["failure 1", "Stays"], { repo: "acme/web" }), {});
    const count = async () => (await graph.ask('{ repo(name: "acme/web") { errorCount } }')).repo.errorCount;
    await scan();
    expect(await count()).toBe(3);
    await removeError({ error });
    expect(await count()).toBe(2);
    await scan();
    expect(await count()).toBe(3);
  });
});
