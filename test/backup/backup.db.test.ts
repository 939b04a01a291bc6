import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { backUp } from "../../src/backup/back-up.js";
import { newClaimName } from "../../src/db/claims.js";
import { importInputs } from "../../src/sync/inputs.js";
import { gate } from "../server/serving.js";
import { runCli } from "../support/cli.js";
import { mutationsOf, numbered, revisionOf } from "../support/curation.js";
import { onPostgres, scratchFolder } from "../support/database.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";
import { fillEveryTable, PAGE_ID, PAGE_TITLE, wholeGraph } from "../support/whole-graph.js";

const [source, target] = [await openGraph(), await openGraph()];
await fillEveryTable(source);
const original = await wholeGraph(source);
const { path } = await backUp(source.session, scratchFolder());
const backup = readFileSync(path, "utf8");

beforeEach(target.empty);

describe("a backup", () => {
  it("restores the whole graph into an empty database", async () => {
    expect(Object.keys(original.tables).filter((name) => original.tables[name].length === 0)).toEqual([]);
    expect(await target.load(backup)).toMatchObject({ rejected: 0, failures: [], notices: [] });
    expect(await wholeGraph(target)).toEqual(original);
  });

  it("changes nothing in the graph that it came from", async () => {
    const revision = await revisionOf(source);
    expect(await source.load(backup)).toMatchObject({
      added: 0,
      updated: 0,
      rejected: 0,
      repos: 0,
      articles: 0,
    });
    expect(await revisionOf(source)).toBe(revision);
  });

  it("adds to a filled graph, whose newer records and own curation stand", async () => {
    const { assignFamily, linkErrors, mergeFamilies, addNote } = mutationsOf(target);
    await target.load([
      numbered(1, { documentation: "Newer.", contentChangedAt: "2030-01-01" }),
      numbered(2, { documentation: "Older.", contentChangedAt: "2000-01-01", backgroundTag: "slow" }),
      { slug: "supplies", title: PAGE_TITLE },
    ]);
    await assignFamily({ error: idOf(1), family: "ours" });
    await linkErrors({ from: idOf(2), to: idOf(1), link: "SEE_ALSO" });
    await mergeFamilies({ from: ["slow"], into: "timeout" });
    await addNote({ error: idOf(1), text: "ours" });

    await target.load(backup);
    expect(
      await target.ask(`{
        one: error(id: "${idOf(1)}") { documentation family { slug } notes { text } related(reasons: [CURATED]) { edges { link } } }
        two: error(id: "${idOf(2)}") { documentation }
        page: error(id: "${PAGE_ID}") { family { slug } }
        family(slug: "slow") { slug aliases } }`),
    ).toEqual({
      one: {
        documentation: "Newer.",
        family: { slug: "ours" },
        notes: [{ text: "first" }, { text: "second" }, { text: "ours" }],
        related: { edges: [{ link: "SEE_ALSO" }] },
      },
      two: { documentation: null },
      page: { family: { slug: "supplies" } },
      family: { slug: "timeout", aliases: ["not-found", "slow"] },
    });
  });

  it("gives one repo's errors, when asked for no more", async () => {
    await importInputs(target.session, [path], { repos: ["acme/web"] });
    expect((await target.ask("{ repos { nodes { name } } }")).repos.nodes).toEqual([{ name: "acme/web" }]);
  });

  it("holds every row of a table of several pages", async () => {
    await target.session.rows(sql`
      insert into notes (id, error_id, text, author, created_at)
      select n, ${idOf(1)}, 'x', 'y', now() from generate_series(1, 2500) n`);
    const large = readFileSync((await backUp(target.session, scratchFolder())).path);
    await target.empty();
    await target.load(large);
    expect(await target.session.rows(sql`select from notes`)).toHaveLength(2500);
  });

  it.each([
    ["cut short", backup.slice(0, backup.lastIndexOf('{"sha256"')), /never finished/],
    ["altered", backup.replace('"first"', '"frost"'), /checksum does not match/],
  ])("that is %s stores nothing", async (_, content, cause) => {
    expect((await target.load(content)).failures).toMatchObject([{ cause: expect.stringMatching(cause) }]);
    expect(Object.values((await wholeGraph(target)).tables).flat()).toEqual([]);
  });

  it.runIf(onPostgres)("moves a graph from Postgres to the embedded database and back", async () => {
    const embedded = { ERRGRAPH_DATA_DIR: scratchFolder() };
    const folder = join(scratchFolder(), "new", "folder");
    expect((await runCli(embedded, ["import", join(path, "..")])).status).toBe(0);
    expect((await runCli(embedded, ["export", "--to", folder])).stdout).toMatch(
      /^Backed up \d+ errors, .* 3 notes, 2 links/,
    );
    await target.load(readFileSync(join(folder, "errgraph-backup.ndjson")));
    expect(await wholeGraph(target)).toEqual(original);
  });
});

describe("the folder of a backup", () => {
  const contentsOf = (folder) =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
  function folderWith(files) {
    const folder = scratchFolder();
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return folder;
  }

  it("keeps other files, and loses what a killed backup left", async () => {
    // Of a process with this one's id, but another start time.
    const leftover = `errgraph-backup.${(await newClaimName()).replace("+", "+0")}.unfinished`;
    const folder = folderWith({ "errgraph-backup.ndjson": backup, "mine.txt": "mine", [leftover]: "" });
    await target.load([numbered(777)]);
    await backUp(target.session, folder);
    expect(contentsOf(folder)).toEqual({
      "errgraph-backup.ndjson": expect.stringContaining("failure 777"),
      "mine.txt": "mine",
    });
  });

  it("lets a backup that is under way finish, though a second one overtakes it", async () => {
    const folder = scratchFolder();
    const [begun, overtaken] = [gate(), gate()];
    const slow = source.session.through((run) => {
      begun.open();
      return overtaken.opened.then(run);
    });
    const first = backUp(slow, folder);
    await begun.opened;
    await backUp(source.session, folder).finally(overtaken.open);
    await first;
    expect(readdirSync(folder)).toEqual(["errgraph-backup.ndjson"]);
  });

  it("keeps a file of the backup's name that is no backup", async () => {
    const files = { "errgraph-backup.ndjson": "mine" };
    const folder = folderWith(files);
    await expect(backUp(source.session, folder)).rejects.toThrow(/is no backup/);
    expect(contentsOf(folder)).toEqual(files);
  });

  it("keeps its backup when the database is empty, or fails midway", async () => {
    const files = { "errgraph-backup.ndjson": backup };
    const folder = folderWith(files);
    await expect(backUp(target.session, folder)).rejects.toThrow(/database is empty/);

    await source.session.rows(sql`alter table notes rename to away`);
    await expect(backUp(source.session, folder)).rejects.toThrow(/notes/);
    await source.session.rows(sql`alter table away rename to notes`);
    expect(contentsOf(folder)).toEqual(files);
  });

  it.each([
    ["empty", ""],
    ["zeroed", "\0".repeat(4096)],
  ])("fails to import if its backup is %s", async (_, content) => {
    const folder = folderWith({ "errgraph-backup.ndjson": content });
    expect((await importInputs(target.session, [folder])).failures).toHaveLength(1);
  });

  it("is named when it cannot be made", () =>
    expect(backUp(source.session, path)).rejects.toThrow(`Cannot write a backup in ${path}`));
});
