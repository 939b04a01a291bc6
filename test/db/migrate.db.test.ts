import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { openDatabase } from "../../src/db/database.js";
import { migrate } from "../../src/db/migrate.js";
import { runCli } from "../support/cli.js";
import { numbered } from "../support/curation.js";
import { newDatabase, onPostgres, openTestDatabase, scratchFolder } from "../support/database.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

/** Migrates with a copy of the built program that has one more migration. */
async function migrateWithNewer(env, tag, script) {
  const root = scratchFolder();
  for (const name of ["dist", "drizzle", "package.json"]) cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  const journal = join(root, "drizzle/meta/_journal.json");
  const { entries } = JSON.parse(readFileSync(journal, "utf8"));
  writeFileSync(journal, JSON.stringify({ entries: [...entries, { tag }] }));
  writeFileSync(join(root, `drizzle/${tag}.sql`), script);
  await promisify(execFile)(process.execPath, [join(root, "dist/cli/main.js"), "migrate"], { env });
}

describe("migrating", () => {
  it("creates the tables once", async () => {
    const { location } = await newDatabase({ migrated: false });
    const database = await openDatabase(location);
    const again = await migrate(database.session).finally(database.close);
    expect(database.migration).toMatchObject({
      created: true,
      applied: expect.arrayContaining(["0000_graph"]),
    });
    expect(again).toEqual({ created: false, applied: [] });
  });

  it.runIf(onPostgres)("may be done by several processes at once", async () => {
    const { location } = await newDatabase({ migrated: false });
    const databases = await Promise.all([1, 2, 3, 4].map(() => openDatabase(location)));
    await Promise.all(databases.map((database) => database.close()));
    expect(databases.filter(({ migration }) => migration.applied.length > 0)).toHaveLength(1);
  });

  it("refuses a database that is newer than the program, and leaves it untouched", async () => {
    const { session } = await openTestDatabase();
    await session.rows(sql`update errgraph_migrations set name = '9999_future' where name like '0001%'`);
    const ledger = () => session.rows(sql`select * from errgraph_migrations order by name`);
    const before = await ledger();
    await expect(migrate(session)).rejects.toThrow(/newer than this errgraph.*9999_future.*Upgrade/);
    expect(await ledger()).toEqual(before);
  });

  it("opens and writes to a database whose unknown migrations are all compatible", async () => {
    const { session, load } = await openGraph();
    await session.rows(sql`insert into errgraph_migrations (name, compatible) values ('9999_future', true)`);
    expect(await migrate(session)).toEqual({ created: false, applied: [] });
    expect(await load([numbered(1)])).toMatchObject({ added: 1 });
  });

  it("refuses the writes of a program that was running when another migration came", async () => {
    const { session, load, execute } = await openGraph();
    await load([numbered(1)]);
    await session.rows(sql`insert into errgraph_migrations (name) values ('9999_future')`);
    await expect(load([numbered(2)])).rejects.toThrow(/newer than this errgraph.*9999_future/);
    expect(
      await execute(`mutation { addNote(error: "${idOf(1)}", text: "x") { problems { code } } }`),
    ).toMatchObject({
      errors: [{ message: expect.stringContaining("9999_future"), extensions: { code: "VERSION_MISMATCH" } }],
    });
    expect(await session.rows(sql`select id from errors union all select error_id from notes`)).toEqual([
      { id: idOf(1) },
    ]);
  });

  it("lets an older program in after a migration that says it is compatible, and after no other", async () => {
    const { env } = await newDatabase();
    await migrateWithNewer(env, "9998_adds", "-- compatible with older servers\ncreate table added (n int);");
    expect(await runCli(env, ["migrate"])).toMatchObject({
      status: 0,
      stdout: "The database is up to date.\n",
    });
    await migrateWithNewer(env, "9999_drops", "drop table added;");
    expect(await runCli(env, ["migrate"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("9999_drops"),
    });
  });

  it("changes nothing in a database whose table names clash with ours", async () => {
    const { session } = await openTestDatabase();
    await session.rows(sql`drop schema public cascade`);
    await session.rows(sql`create schema public`);
    await session.rows(sql`create table tags (label text)`);
    await expect(migrate(session)).rejects.toThrow(/"tags" already exists.*a database of its own/);
    expect(await session.rows(sql`select tablename from pg_tables where schemaname = 'public'`)).toEqual([
      { tablename: "tags" },
    ]);
  });
});
