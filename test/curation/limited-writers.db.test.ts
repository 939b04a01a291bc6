import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { toServer } from "../../src/cli/destinations.js";
import { bearer, serve } from "../server/serving.js";
import { mutationsOf, numbered, refusalOf, revisionOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { release, scanOf, service, storeParts } from "../support/projects.js";
import { idOf } from "../support/records.js";

const SECRET = "a-secret-for-some-repos";
const graph = await openGraph();
const server = await serve(graph, { ERRGRAPH_API_KEYS: `ci:write=Acme/Web+labs/*:${SECRET}` });
const asCi = {
  async ask(query, variables) {
    const { data, errors } = await server.ask({ query, variables }, bearer(SECRET));
    expect(errors).toBeUndefined();
    return data;
  },
};
const [ci, admin] = [mutationsOf(asCi), mutationsOf(graph)];
const [own, alsoOwn, foreign] = [idOf(1), idOf(2), idOf(3)];

beforeEach(async () => {
  await graph.empty();
  await graph.load([
    numbered(1, { backgroundTag: "slow" }),
    numbered(2, { repo: "labs/any" }),
    numbered(3, { repo: "zeta/core" }),
  ]);
});

const forbids = (mutate, ...path) => refusalOf(graph, mutate, "FORBIDDEN", path);

/** Sends parts to importScan, as `errgraph scan` does. */
async function send(...parts) {
  const destination = toServer({ url: `${server.url}/graphql`, key: SECRET }, {});
  await destination.store(parts);
  return destination.finish(null);
}

describe("a key for some repos", () => {
  it("curates their errors, under its own name", async () => {
    const results = [
      await ci.editError({ error: own, patch: { solutions: ["Wait."] } }),
      await ci.resetError({ error: own }),
      await ci.linkErrors({ from: own, to: alsoOwn, link: "CAUSES" }),
      await ci.unlinkErrors({ from: own, to: alsoOwn }),
      await ci.assignFamily({ error: own, family: "other" }),
      await ci.importRecords({ records: [numbered(1), { repo: "labs/new", errorMessage: "new" }] }),
      await ci.removeError({ error: own }),
      await ci.removeRepo({ name: "labs/any" }),
    ];
    expect(results.flatMap(({ problems }) => problems)).toEqual([]);
    expect((await asCi.ask('{ auditLog(actor: "ci") { totalCount } }')).auditLog.totalCount).toBe(9);
  });

  it("changes no other error, nor what all repos share", async () => {
    const [note] = (await admin.addNote({ error: foreign, text: "Theirs." })).error.notes;
    const cause = await forbids(() => ci.editError({ error: foreign, patch: { tags: [] } }), "error");
    expect(cause).toBe("error: this would change zeta/core, and ci may write only to Acme/Web, labs/*");
    await forbids(() => ci.resetError({ error: foreign }), "error");
    await forbids(() => ci.removeError({ error: foreign }), "error");
    await forbids(() => ci.addNote({ error: foreign, text: "x" }), "error");
    await forbids(() => ci.removeNote({ id: note.id }), "id");
    await forbids(() => ci.assignFamily({ error: foreign, family: "slow" }), "error");
    await forbids(() => ci.linkErrors({ from: own, to: foreign, link: "CAUSES" }), "to");
    await admin.linkErrors({ from: own, to: foreign, link: "CAUSES" });
    await forbids(() => ci.unlinkErrors({ from: own, to: foreign }), "to");
    await forbids(() => ci.removeRepo({ name: "zeta/core" }), "name");
    await forbids(() => ci.mergeFamilies({ from: ["slow"], into: "other" }));
    await forbids(
      async () => (await asCi.ask("mutation { it: removeUnusedReleases { problems { code path } } }")).it,
    );
  });

  it.each([
    ["another repo's record", numbered(9, { repo: "zeta/core" }), ["repo"]],
    ["another repo's entry", { repo: "zeta/core", stars: 1 }, ["repo"]],
    ["another repo's id", numbered(3), ["id"]],
    ["a new id of its choice", numbered(9), ["id"]],
    ["an article", { slug: "slow", title: "Slow" }, []],
    ["a dataset's version", { record: numbered(1), datasetVersion: "2999-01-01" }, []],
  ])("does not import %s", async (_, record, path) => {
    const records = [{ repo: "acme/web", errorMessage: "fine" }, record];
    for (const dryRun of [true, false])
      await forbids(() => ci.importRecords({ records, dryRun }), "records", "1", ...path);
  });

  it("sends its own scan, whose ids stay, and no other repo's", async () => {
    const scan = scanOf(["The cart is empty", { message: "", errorClass: "Gone" }], { repo: "acme/web" });
    expect(await send({ kind: "scan", scan })).toMatchObject({ added: 2, failures: [] });
    expect(await storeParts(graph.session, [{ kind: "scan", scan }])).toMatchObject({ unchanged: 2 });
    const { failures } = await send({ kind: "scan", scan: scanOf(["x y"], { repo: "zeta/core" }) });
    expect(failures[0].cause).toContain("this would change zeta/core");
  });

  it("does not inherit a removed error's notes by naming its id in a scan", async () => {
    await admin.addNote({ error: foreign, text: "Theirs." });
    await admin.removeError({ error: foreign });
    const scan = scanOf(["The cart is empty"], { repo: "acme/web" });
    scan.errors[0].record.id = foreign;
    expect(await send({ kind: "scan", scan })).toMatchObject({ added: 1 });
    expect(await graph.ask(`{ error(id: "${foreign}") { id } }`)).toEqual({ error: null });
  });

  it("adds a public release that nobody has scanned, and leaves out the others", async () => {
    await storeParts(graph.session, [release("zod@1.0.0", "colin/zod", ["Bad input"])]);
    const added = await send(
      release("zod@2.0.0", "colin/zod", ["Worse input"]),
      release("own@1.0.0", "labs/own", ["Own"]),
    );
    expect(added).toMatchObject({ added: 2, notices: [] });
    expect(await send(release("own@1.0.0", "labs/own", ["Own", "More"]))).toMatchObject({ added: 1 });

    const revision = await revisionOf(graph);
    const { notices, failures } = await send(
      release("zod@1.0.0", "colin/zod", []),
      release("zod@9.0.0", "labs/zod", ["Moved"]),
      release("core@1.0.0", "zeta/core", ["Planted"]),
      release("ui@1.0.0", "acme/ui", ["Planted"]),
    );
    expect([failures, await revisionOf(graph)]).toEqual([[], revision]);
    expect(notices.map(({ cause }) => /left out: (.*?),/.exec(cause)[1])).toEqual([
      "it has been scanned already",
      "its package belongs to colin/zod",
      "it belongs to zeta/core",
      "it belongs to acme/ui",
    ]);
  });

  it("keeps only the services of its repos, whose lists move no package", async () => {
    await storeParts(graph.session, [
      release("zod@1.0.0", "colin/zod", []),
      service("core", [], "zeta/core"),
    ]);
    const shop = service("shop", [{ name: "zod@9.0.0", repo: "labs/zod" }], "acme/web");
    expect((await send(shop)).failures).toEqual([]);
    expect(await graph.session.rows(sql`select repo_name from packages`)).toEqual([
      { repo_name: "colin/zod" },
    ]);
    for (const part of [
      service("core", [], "acme/web"),
      service("shop", [], "zeta/core"),
      service("new", []),
    ])
      expect((await send(part)).failures).toHaveLength(1);

    const run = (field) => async () =>
      (await asCi.ask(`mutation { it: ${field} { problems { code path } } }`)).it;
    await forbids(run('recordLog(service: "core", text: "failure 1")'), "service");
    await forbids(run('recordLog(service: "unknown", text: "failure 1")'), "service");
    await forbids(run('removeService(name: "core")'), "name");
    expect(await run('recordLog(service: "shop", text: "failure 1")')()).toEqual({ problems: [] });
    expect(await run('removeService(name: "shop")')()).toEqual({ problems: [] });
  });

  it("has been thought of in every mutation", async () => {
    const { __type } = await graph.ask('{ __type(name: "Mutation") { fields { name } } }');
    const tested = readFileSync(import.meta.filename, "utf8");
    const untested = __type.fields.map(({ name }) => name).filter((name) => !tested.includes(name));
    expect(untested).toEqual([]);
  });
});
