import { sql } from "drizzle-orm";
import { beforeEach, expect, it } from "vitest";
import { fileSources } from "../../src/import/files.js";
import { importEach, startImport } from "../../src/import/run.js";
import { schema } from "../../src/schema/index.js";
import { mutate } from "../../src/schema/mutate.js";
import { mutationsOf, numbered, revisionOf } from "../support/curation.js";
import { fileOf, openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";

const graph = await openGraph();
const [a, b] = [idOf(1), idOf(2)];

beforeEach(async () => {
  await graph.empty();
  await graph.load([numbered(1, { backgroundTag: "f" }), numbered(2, { backgroundTag: "f" })]);
});

it("every mutation declares that it needs the write scope", () => {
  const fields = Object.values(schema.getMutationType().getFields());
  expect(fields.filter(({ extensions }) => extensions.scope !== "write")).toEqual([]);
});

it("each payload shows the changes before it, whatever was loaded earlier", async () => {
  const view = "error { notes { text } family { errorCount } repo { errorCount } }";
  const { first, second } = await graph.ask(`mutation {
    first: addNote(error: "${a}", text: "one") { ${view} }
    importRecords(records: [{ repo: "acme/web", errorMessage: "new", backgroundTag: "f" }]) { added }
    second: addNote(error: "${a}", text: "two") { ${view} } }`);
  expect(first.error).toEqual({
    notes: [{ text: "one" }],
    family: { errorCount: 2 },
    repo: { errorCount: 2 },
  });
  expect(second.error).toEqual({
    notes: [{ text: "one" }, { text: "two" }],
    family: { errorCount: 3 },
    repo: { errorCount: 3 },
  });
});

it("a change goes on after its client has left", async () => {
  const client = new AbortController();
  const context = { ...(await graph.openView(client.signal)), caller: { name: "ada", canWrite: true } };
  const { result } = await mutate(context, ({ session }) =>
    session.transaction((tx) => {
      client.abort();
      return tx.rows(sql`select 'finished' as state`);
    }),
  );
  expect([...result]).toEqual([{ state: "finished" }]);
});

it("a change makes its own edges, and leaves the queue of an import that is under way", async () => {
  const many = Array.from({ length: 40 }, (_, number) => numbered(100 + number));
  await importEach(startImport(graph.session, {}), await fileSources(fileOf(many)));
  await mutationsOf(graph).importRecords({ records: [numbered(3, { errorMessage: "failure 1" })] });
  const { error } = await graph.ask(`{ error(id: "${idOf(3)}") { related { nodes { id } } } }`);
  expect(error.related.nodes).toContainEqual({ id: a });
  expect(await graph.session.rows(sql`select distinct error_key from pending_relations`)).toHaveLength(40);
});

it("a change is undone whole if its edges cannot be made", async () => {
  const revision = await revisionOf(graph);
  await graph.session.rows(sql`alter table error_positions add constraint broken check (false) not valid`);
  const merging = mutationsOf(graph).mergeFamilies({ from: ["f"], into: "g" });
  await expect(merging).rejects.toThrow(/broken/);
  await graph.session.rows(sql`alter table error_positions drop constraint broken`);
  expect(await graph.ask('{ family(slug: "f") { slug } dataset { revision } }')).toEqual({
    family: { slug: "f" },
    dataset: { revision },
  });
});

it("opposite changes at one moment leave one of them", async () => {
  const { linkErrors } = mutationsOf(graph);
  await Promise.all([
    linkErrors({ from: a, to: b, link: "CAUSES" }),
    linkErrors({ from: b, to: a, link: "CAUSES" }),
  ]);
  expect(await graph.session.rows(sql`select from error_links`)).toHaveLength(1);
});
