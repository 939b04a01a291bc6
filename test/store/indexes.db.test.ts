import { once } from "node:events";
import { sql } from "drizzle-orm";
import { pino } from "pino";
import { beforeEach, describe, expect, it } from "vitest";
import { openDatabase } from "../../src/db/database.js";
import { createErrgraph } from "../../src/index.js";
import { INDEXES } from "../../src/store/index-versions.js";
import { rebuildEdges, reindex, upgradeIndexes } from "../../src/store/indexes.js";
import { runCli, serveCli, startCli } from "../support/cli.js";
import { numbered } from "../support/curation.js";
import { newDatabase } from "../support/database.js";
import { fileOf, openGraph } from "../support/graph.js";
import { idOf, sampleRecords } from "../support/records.js";

const TABLES = { match: "match_keys", search: "search_documents", edge: "error_positions" };
const OWN_VERSIONS = Object.fromEntries(INDEXES.map(({ name, version }) => [name, version]));

async function versionsIn(session) {
  const rows = await session.rows(sql`select name, version from index_versions`);
  return Object.fromEntries(rows.map(({ name, version }) => [name, version]));
}

const rowsOf = (session, table) => session.rows(sql.raw(`select row::text from ${table} row order by 1`));

const spoil = (session, name) => session.rows(sql.raw(`delete from ${TABLES[name]} where error_key % 2 = 0`));

/** As an older errgraph would have left it: another version, and other rows. */
async function makeOlder(session, name) {
  await session.rows(sql`update index_versions set version = version - 1 where name = ${name}`);
  await spoil(session, name);
}

describe("the indexes", async () => {
  const graph = await openGraph();
  const { session } = graph;
  beforeEach(async () => {
    await graph.empty();
    await reindex(session);
    await graph.load(sampleRecords(30));
  });

  it.each(Object.keys(TABLES))(
    "rebuild an older %s index, and no other, as an import made it",
    async (name) => {
      const rows = () =>
        Promise.all([...Object.values(TABLES), "relations"].map((table) => rowsOf(session, table)));
      const imported = await rows();
      await makeOlder(session, name);
      const progress = [];
      await upgradeIndexes(session, (step) => progress.push(step));
      expect(progress).toEqual([0, 30].map((done) => ({ index: name, done, total: 30 })));
      expect(await rows()).toEqual(imported);
      expect(await versionsIn(session)).toEqual(OWN_VERSIONS);
    },
  );

  it("are rebuilt once when several open at once", async () => {
    await makeOlder(session, "search");
    const begun = [];
    await Promise.all(
      [1, 2, 3].map(() => upgradeIndexes(session, ({ done }) => done === 0 && begun.push(1))),
    );
    expect(begun).toHaveLength(1);
  });

  it.each([
    ["a newer version", sql`update index_versions set version = version + 1 where name = 'search'`],
    ["an index that it does not know", sql`insert into index_versions values ('future', 1)`],
  ])("are left alone by a program that meets %s, until it is told to reindex", async (_, upgrade) => {
    await session.rows(upgrade);
    const newer = await versionsIn(session);
    await upgradeIndexes(session);
    expect(await versionsIn(session)).toEqual(newer);

    const refusal = /index has version \d+ and this errgraph makes version \d+.*Upgrade errgraph/;
    await expect(graph.load([numbered(1)])).rejects.toThrow(refusal);
    await expect(rebuildEdges(session)).rejects.toThrow(refusal);
    const { errors } = await graph.execute(
      `mutation { assignFamily(error: "${idOf(0)}", family: "x") { problems { code } } }`,
    );
    expect(errors).toMatchObject([
      { message: expect.stringMatching(refusal), extensions: { code: "VERSION_MISMATCH" } },
    ]);
    await graph.ask(
      `mutation { addNote(error: "${idOf(0)}", text: "Needs no index") { problems { code } } }`,
    );
    expect(await graph.ask("{ dataset { errorCount } }")).toEqual({ dataset: { errorCount: 30 } });

    await reindex(session);
    expect(await graph.load([numbered(1)])).toMatchObject({ added: 1 });
  });
});

describe("opening a database with an older index", async () => {
  const COUNT = 2_000;
  const SEARCH = '{ search(query: "failure") { totalCount } }';
  const { env, location } = await newDatabase();
  await runCli(env, ["import", fileOf(Array.from({ length: COUNT }, (_, number) => numbered(number)))]);

  async function inDatabase(work) {
    const { session, close } = await openDatabase(location);
    return work(session).finally(close);
  }

  it("changes nothing if it is killed, and the next command rebuilds it, with progress", async () => {
    const state = (session) => Promise.all([versionsIn(session), rowsOf(session, TABLES.search)]);
    const older = await inDatabase((session) => makeOlder(session, "search").then(() => state(session)));

    const killed = startCli(env, ["migrate"]);
    killed.stderr.on("data", (text) => String(text).includes("25%") && killed.kill("SIGKILL"));
    expect(await once(killed, "exit")).toEqual([null, "SIGKILL"]);
    expect(await inDatabase(state)).toEqual(older);

    const { stdout, stderr } = await runCli(env, ["query", SEARCH]);
    expect(JSON.parse(stdout).data.search.totalCount).toBe(COUNT);
    expect(stderr).toMatch(/^Rebuilding the search index: 0% of 2,000 errors\n.*50%.*100%/s);
  });

  it("logs its progress in the library", async () => {
    await inDatabase((session) => makeOlder(session, "match"));
    const lines = [];
    const errgraph = await createErrgraph({
      env,
      logger: pino({}, { write: (line) => lines.push(JSON.parse(line)) }),
    });
    await errgraph.close();
    expect(lines.at(-1)).toMatchObject({
      msg: "rebuilding an index",
      index: "match",
      done: COUNT,
      total: COUNT,
    });
  });

  it("is mended by reindex beside a running server, whose answers follow", async () => {
    const { url } = await serveCli(env);
    const found = async () =>
      (await (await fetch(`${url}/graphql?query=${SEARCH}`)).json()).data.search.totalCount;
    await inDatabase((session) => spoil(session, "search"));
    expect(await found()).toBe(COUNT / 2);
    expect(await runCli(env, ["reindex"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Reindexed 2,000 errors/),
    });
    expect(await found()).toBe(COUNT);
  });
});
