import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { importInputs } from "../../src/sync/inputs.js";
import { runCli } from "../support/cli.js";
import { mutationsOf } from "../support/curation.js";
import { newDatabase } from "../support/database.js";
import { fileOf, openGraph } from "../support/graph.js";
import { importScan, scanOf } from "../support/projects.js";

const graph = await openGraph();
beforeEach(graph.empty);

const repo = "acme/shop";
const run = (contents, options = {}) =>
  importInputs(
    graph.session,
    contents.map((content) => fileOf(content)),
    options,
  );
const replace = (...contents) => run(contents, { asRepo: repo, replace: true });

async function stored() {
  const { errors } = await graph.ask("{ errors { nodes { id slug errorMessage addedAt notes { text } } } }");
  return Object.fromEntries(errors.nodes.map((error) => [error.errorMessage, error]));
}
const messages = async () => Object.keys(await stored()).sort();

describe("two messages with one code", () => {
  const coded = (errorMessage, more = {}) => ({ repo, errorCode: "INVALID", errorMessage, ...more });
  const filler = Array.from({ length: 2_000 }, () => ({ repo, errorMessage: "filler" }));

  it("are not taken for one error, however far apart they stand", async () => {
    const report = await run([[coded("No name"), ...filler, coded("No email")]]);
    expect(report.rejections).toMatchObject([
      {
        position: { index: 2_001 },
        cause: expect.stringMatching(/another message, at index 0.*--as-repo acme\/shop/),
      },
    ]);
    expect(await messages()).toEqual(["No name", "filler"]);
  });

  it("are both kept with --as-repo", async () => {
    expect(await run([[coded("No name"), coded("No email")]], { asRepo: repo })).toMatchObject({
      added: 2,
      rejected: 0,
    });
  });

  it("are versions if they have dates, or an id that was given", async () => {
    const dated = [coded("New", { analyzedAt: "2026-02-01" }), coded("Old", { analyzedAt: "2026-01-01" })];
    const named = ["First", "Second"].map((message) => coded(message, { id: "00000000000000aa" }));
    const report = await run([[...dated, named[0], ...filler, named[1]]]);
    expect([report.rejected, report.notices.length, await messages()]).toEqual([
      0,
      2,
      ["New", "Second", "filler"],
    ]);
  });

  it("in two files: the later corrects the earlier with a note, unless they are one catalogue", async () => {
    const files = [[coded("No name")], [coded("No email")]];
    expect(await run(files)).toMatchObject({
      rejected: 0,
      notices: [{ cause: expect.stringContaining("which it replaces") }],
    });
    expect(await messages()).toEqual(["No email"]);
    expect(await run(files, { asRepo: repo })).toMatchObject({ rejected: 1 });
  });
});

describe("--replace", () => {
  it("removes what all the files lack, and only of their repos' catalogues", async () => {
    await replace("E1: One\nE2: Two\n", "E3: Three\n");
    await run([
      [
        { repo: "acme/other", errorMessage: "Other" },
        { record: { repo, errorMessage: "Published" }, datasetVersion: "1" },
      ],
    ]);
    await importScan(graph.session, scanOf(["The shelf is empty"], { repo }), {});
    const rehearsal = await run(["E3: Three\n", "E1: One\n"], { asRepo: repo, replace: true, dryRun: true });
    expect(await replace("E3: Three\n", "E1: One\n")).toEqual({
      ...rehearsal,
      added: 0,
      unchanged: 2,
      removed: 1,
    });
    expect(await messages()).toEqual(["One", "Other", "Published", "The shelf is empty", "Three"]);
    expect(await graph.ask(`{ repo(name: "${repo}") { errorCount } }`)).toEqual({ repo: { errorCount: 4 } });
  });

  it("takes what the files say over a newer date", async () => {
    const dated = (errorMessage, analyzedAt) => [{ repo, errorCode: "E1", errorMessage, analyzedAt }];
    await run([dated("New", "2026-02-01")]);
    await run([dated("Old", "2026-01-01")], { replace: true });
    expect(await messages()).toEqual(["Old"]);
  });

  it.each([
    ["a rejected entry", ["code,message\nE4,Four\nE2,\n"]],
    ["a broken file", ["E4: Four\n", '{"E2": "Tw']],
    ["an empty file", [""]],
  ])("changes nothing after %s", async (_, files) => {
    await replace("E1: One\nE2: Two\n");
    const report = await replace(...files);
    expect(report).toMatchObject({ added: 0, removed: 0 });
    expect(report.notices.at(-1).cause).toMatch(/nothing was changed/);
    expect(await messages()).toEqual(["One", "Two"]);
  });

  it("changes nothing if a file is missing", async () => {
    await replace("E1: One\nE2: Two\n");
    const report = await importInputs(graph.session, [fileOf("E1: One\n"), "no-such-file"], {
      asRepo: repo,
      replace: true,
    });
    expect([report.failures.length, await messages()]).toEqual([1, ["One", "Two"]]);
  });

  it.each([
    ["a longer message", "message\nCard %s was declined\n", "message\nCard %s was declined by the bank\n"],
    ["another code", "E1: Card %s was declined\n", "CARD: Card %s was declined\n"],
    ["a code that another now shares", "E1: Card %s was declined\n", "E1: Card %s was declined\nE1: Other\n"],
    [
      "other words with the same fix",
      "message,fix\nCard %s was declined,Call us\n",
      "message,fix\nCard %s was turned down,Call us\n",
    ],
  ])("lets curation and the old address follow an entry to %s", async (_, before, after) => {
    await replace(before);
    const [old] = Object.values(await stored());
    await mutationsOf(graph).addNote({ error: old.id, text: "Ask the bank" });
    expect(await replace(after)).toMatchObject({ removed: 1 });
    const { error } = await graph.ask(`{ error(id: "${old.id}") { id errorMessage notes { text } } }`);
    expect(error).toMatchObject({
      errorMessage: expect.stringMatching(/^Card/),
      notes: [{ text: "Ask the bank" }],
    });
    expect(error.id).not.toBe(old.id);
  });

  it.each([
    ["a sibling", "message\nName is required\n", "message\nEmail is required\n"],
    [
      "a sibling with a shared code",
      "V: Name is required\nV: Age is low\n",
      "V: Email is invalid\nV: Age is low\n",
    ],
    [
      "an entry that was there before",
      "message\nName is required\nLast name is required\n",
      "message\nLast name is required\n",
    ],
  ])("gives no note to %s, and has it back when its entry returns", async (_, before, after) => {
    await replace(before);
    await mutationsOf(graph).addNote({ error: (await stored())["Name is required"].id, text: "Mine" });
    await replace(after);
    expect(Object.values(await stored()).flatMap(({ notes }) => notes)).toEqual([]);
    await replace(before);
    expect((await stored())["Name is required"].notes).toEqual([{ text: "Mine" }]);
  });
});

it("charts a record with no date by the day that it was added, which a new version keeps", async () => {
  await replace("E1: One\n");
  await graph.session.rows(sql`update errors set added_at = '2026-01-05T10:00Z'`);
  const started = new Date().toISOString();
  await replace("E1: One more\nE2: Two\n");
  const errors = await stored();
  expect([errors["One more"].addedAt, errors.Two.addedAt >= started]).toEqual([
    "2026-01-05T10:00:00.000Z",
    true,
  ]);
  expect(
    await graph.ask('{ errorSeries(timeField: ADDED_AT, to: "2026-01-06") { points { time count } } }'),
  ).toEqual({
    errorSeries: { points: [{ time: "2026-01-05T00:00:00.000Z", count: 1 }] },
  });
});

it("takes its flags from the command line, and names the one that is missing", async () => {
  const { env } = await newDatabase();
  const file = fileOf(Buffer.from("name;text\nE1;\x8eádn\xe1 data\n", "latin1"));
  const flags = ["--as-repo", repo, "--map", "code=name", "--encoding", "windows-1250", "--replace"];
  expect(await runCli(env, ["import", file, ...flags])).toMatchObject({ status: 0 });
  const { stdout } = await runCli(env, ["export", "--repo", repo]);
  expect(JSON.parse(stdout)).toMatchObject({ errorCode: "E1", errorMessage: "Žádná data" });
  expect(await runCli(env, ["import", "-"], '{"E1": "Gone"}')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("add --as-repo"),
  });
});

it.each([
  [{ asRepo: "shop" }, /--as-repo: expected a name/],
  [{ map: { colour: "x" } }, /"colour" is no field. The fields are errorMessage/],
  [{ encoding: "klingon" }, /"klingon" is unknown/],
])("refuses the options %j", async (options, message) => {
  await expect(run(["E1: One\n"], options)).rejects.toThrow(message);
});
