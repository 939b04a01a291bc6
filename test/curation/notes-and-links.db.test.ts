import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { mutationsOf, numbered, refusalOf, revisionOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const { addNote, removeNote, linkErrors, unlinkErrors, removeRepo } = mutationsOf(graph);
const [a, b, absent] = [idOf(10), idOf(11), idOf(99)];
const records = [numbered(10), numbered(11, { repo: "zeta/core" })];

beforeEach(async () => {
  await graph.empty();
  await graph.load(records);
});

const linksOf = async (id) =>
  (
    await graph.ask(
      "query($id: ID) { error(id: $id) { related(reasons: [CURATED]) { edges { link node { id } } } } }",
      { id },
    )
  ).error.related.edges.map(({ link, node }) => [link, node.id]);

describe("a note", () => {
  it("is signed, dated, kept to the last character, and listed in the order of writing", async () => {
    const texts = ["  <b>'; --\n😀 ", "second", "third", "fourth"];
    let payload = null;
    for (const text of texts)
      payload = await addNote({ error: a.toUpperCase(), text, url: "HTTPS://wiki.example/a?b#c" });
    expect(payload.error.notes).toMatchObject(
      texts.map((text) => ({ text, author: "local", url: "HTTPS://wiki.example/a?b#c" })),
    );
    expect(Math.abs(Date.parse(payload.error.notes[0].createdAt) - Date.now())).toBeLessThan(3_600_000);
  });

  it("may hold what Postgres cannot store, and an address left blank", async () => {
    const { error } = await addNote({ error: a, text: "a\0b\ud800", url: " " });
    expect(error.notes).toMatchObject([{ text: "a\ufffdb\ufffd", url: null }]);
  });

  it.each([
    "javascript:alert(1)",
    "data:text/html,x",
    "//host/x",
    "http:host",
    "https://",
    "https://a b",
    "https://a\tb",
    "ftp://host",
  ])("may not point at %j", (url) =>
    refusalOf(graph, () => addNote({ error: a, text: "x", url }), "INVALID", ["url"]),
  );

  it("needs text within the limit, and an error", async () => {
    await refusalOf(graph, () => addNote({ error: a, text: " \n" }), "INVALID", ["text"]);
    const long = () => addNote({ error: a, text: "x".repeat(20_001) });
    expect(await refusalOf(graph, long, "INVALID", ["text"])).toMatch(/limit is 20000/);
    await refusalOf(graph, () => addNote({ error: absent, text: "x" }), "NOT_FOUND", ["error"]);
    await refusalOf(graph, () => addNote({ error: "\0", text: "x" }), "NOT_FOUND", ["error"]);
  });

  it("is one of at most 500 on its error", async () => {
    await graph.session.rows(sql`
      insert into notes (id, error_id, text, author, created_at)
      select n, ${a}, 'x', 'y', now() from generate_series(1, 499) n`);
    expect((await addNote({ error: a, text: "last" })).error.notes).toHaveLength(500);
    await refusalOf(graph, () => addNote({ error: a, text: "x" }), "LIMIT_EXCEEDED", ["error"]);
  });

  it("is removed alone, and once", async () => {
    await addNote({ error: a, text: "first" });
    const [first, second] = (await addNote({ error: a, text: "second" })).error.notes;
    const revision = await revisionOf(graph);
    expect(await removeNote({ id: first.id })).toEqual({ error: { notes: [second] }, problems: [] });
    expect(await revisionOf(graph)).toBeGreaterThan(revision);
    await refusalOf(graph, () => removeNote({ id: first.id }), "NOT_FOUND", ["id"]);
  });
});

describe("a link", () => {
  it("shows on both errors, and replaces the one before it in either direction", async () => {
    await linkErrors({ from: a, to: b, link: "CAUSES" });
    expect([await linksOf(a), await linksOf(b)]).toEqual([[["CAUSES", b]], [["CAUSED_BY", a]]]);
    expect(await linkErrors({ from: b, to: a, link: "DUPLICATE_OF" })).toEqual({
      error: { id: b },
      problems: [],
    });
    expect([await linksOf(a), await linksOf(b)]).toEqual([[["DUPLICATED_BY", b]], [["DUPLICATE_OF", a]]]);
  });

  it("is removed from either end, and once", async () => {
    await linkErrors({ from: a, to: b, link: "SEE_ALSO" });
    expect((await unlinkErrors({ from: b, to: a })).problems).toEqual([]);
    expect(await linksOf(a)).toEqual([]);
    await refusalOf(graph, () => unlinkErrors({ from: a, to: b }), "NOT_FOUND", ["to"]);
  });

  it("needs two errors", async () => {
    await refusalOf(graph, () => linkErrors({ from: a, to: a.toUpperCase(), link: "CAUSES" }), "INVALID", [
      "to",
    ]);
    await refusalOf(graph, () => linkErrors({ from: absent, to: a, link: "CAUSES" }), "NOT_FOUND", ["from"]);
    await refusalOf(graph, () => linkErrors({ from: a, to: absent, link: "CAUSES" }), "NOT_FOUND", ["to"]);
  });

  it("is one of at most 1,000 on either error", async () => {
    await graph.session.rows(
      sql`insert into error_links select n, ${b}, 'CAUSES' from generate_series(1, 1000) n`,
    );
    await refusalOf(graph, () => linkErrors({ from: a, to: b, link: "CAUSES" }), "LIMIT_EXCEEDED", ["to"]);
  });
});

it("notes and links wait for a removed error, and outlive a newer version", async () => {
  const { notes } = (await addNote({ error: a, text: "kept" })).error;
  await linkErrors({ from: a, to: b, link: "CAUSES" });
  await removeRepo({ name: "acme/web" });
  expect(await linksOf(b)).toEqual([]);

  await graph.load(records.map((record) => ({ ...record, documentation: "Newer." })));
  expect(await linksOf(b)).toEqual([["CAUSED_BY", a]]);
  expect((await graph.ask(`{ error(id: "${a}") { notes { id text url author createdAt } } }`)).error).toEqual(
    { notes },
  );
});
