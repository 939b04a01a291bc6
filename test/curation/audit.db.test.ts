import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { mutationsOf, numbered } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const run = mutationsOf(graph);
const [error, other] = [idOf(1), idOf(2)];

beforeEach(async () => {
  await graph.empty();
  await graph.load([numbered(1, { documentation: "Imported." }), numbered(2, { backgroundTag: "slow" })]);
});

const entries = async (args = "first: 50") =>
  (await graph.ask(`{ auditLog(${args}) { nodes { actor action target before after } } }`)).auditLog.nodes;
const actions = async (args) => (await entries(args)).map(({ action }) => action);

describe("the audit log", () => {
  it("has each change, newest first, with what was there before", async () => {
    await run.editError({ error, patch: { documentation: "Ours." } });
    await run.resetError({ error });
    const [{ id }] = (await run.addNote({ error, text: "Mine.", url: "https://wiki.example/1" })).error.notes;
    await run.removeNote({ id });
    await run.linkErrors({ from: error, to: other, link: "CAUSES" });
    await run.unlinkErrors({ from: other, to: error });
    await run.assignFamily({ error, family: "ours" });
    await run.mergeFamilies({ from: ["slow"], into: "ours" });
    await run.importRecords({ records: [numbered(1, { documentation: "Sent." })] });
    await run.removeError({ error });
    await run.removeRepo({ name: "ACME/web" });

    expect((await entries()).reverse()).toMatchObject([
      { actor: "local", action: "editError", target: error, before: { documentation: "Imported." } },
      { action: "resetError", before: { documentation: "Ours." }, after: { documentation: "Imported." } },
      { action: "addNote", before: null, after: { text: "Mine." } },
      { action: "removeNote", before: { text: "Mine.", url: "https://wiki.example/1" }, after: null },
      { action: "linkErrors", after: { toId: other } },
      { action: "unlinkErrors", before: { fromId: error, toId: other } },
      { action: "assignFamily", before: { family: null }, after: { family: "ours" } },
      { action: "mergeFamilies", target: "family:ours" },
      { action: "importRecords", target: "repo:acme/web", before: [{ documentation: "Imported." }] },
      { action: "removeError", before: { documentation: "Sent." } },
      { action: "removeRepo", target: "repo:acme/web", before: { errorCount: 1 } },
    ]);
    expect(await actions(`target: "${other}"`)).toEqual(["unlinkErrors", "linkErrors"]);
    expect(await actions('target: "repo:Acme/Web", action: "removeRepo"')).toEqual(["removeRepo"]);
    expect(await actions('actor: "nobody"')).toEqual([]);
  });

  it("has what it takes to put a removed error back", async () => {
    await run.removeError({ error });
    const [{ before }] = await entries();
    await run.importRecords({ records: [before] });
    expect(await graph.load([numbered(1, { documentation: "Imported." })])).toMatchObject({ unchanged: 1 });
  });

  it("leaves out what was refused, was a dry run or changed nothing", async () => {
    await run.addNote({ error, text: " " });
    await run.importRecords({ records: [numbered(3)], dryRun: true });
    await run.importRecords({ records: [numbered(1, { documentation: "Imported." })] });
    await run.assignFamily({ error, family: null });
    expect(await entries()).toEqual([]);
  });

  it("is written in the change's transaction", async () => {
    await graph.session.rows(sql`alter table audit_entries add constraint full_up check (false)`);
    await expect(run.addNote({ error, text: "Lost with its entry." })).rejects.toThrow();
    await graph.session.rows(sql`alter table audit_entries drop constraint full_up`);
    expect(await graph.session.rows(sql`select from notes`)).toEqual([]);
  });

  it("is read in pages", async () => {
    for (const text of ["a", "b", "c"]) await run.addNote({ error, text });
    const { auditLog } = await graph.ask("{ auditLog(first: 2) { totalCount pageInfo { endCursor } } }");
    expect(auditLog.totalCount).toBe(3);
    expect(await entries(`after: "${auditLog.pageInfo.endCursor}"`)).toMatchObject([
      { after: { text: "a" } },
    ]);
  });
});
