// Runs every GraphQL and SQL example of the README, the manual and GraphiQL's tabs on the starter catalogue.
import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { serve, subscribe } from "../server/serving.js";
import { openGraph } from "../support/graph.js";
import { release, service, storeParts } from "../support/projects.js";
import { blocksIn, filesIn, read } from "./pages.js";

const examples = [
  ...blocksIn("graphql"),
  ...filesIn("examples/queries", ".graphql").map((path) => [path, read(path)]),
];
const ofKind = (kind) =>
  examples.filter(([, text]) => (/^(?:mutation|subscription)\b/m.exec(text)?.[0] ?? "query") === kind);

/** Whether an answer holds anything but nulls, zeros and empty lists. */
const saysSomething = (value) =>
  value && typeof value === "object" ? Object.values(value).some(saysSomething) : Boolean(value);

const graph = await openGraph();
await graph.seed();
// The starter has no owners, notes, sightings, 5xx statuses or gaps, which some examples ask about.
await graph.load([
  { id: "0".repeat(16), repo: "acme/shop", errorMessage: "No cart", httpStatus: 503, owners: ["@acme/web"] },
]);
await graph.ask(`mutation { addNote(error: "${"0".repeat(16)}", text: "Ask the web team.") { __typename } }`);
// Nor has it a service, or a release.
const site = { function: "verify", condition: "!allowed" };
await storeParts(graph.session, [
  release("jose@4.15.9", "panva/jose", [{ ...site, message: "Header Parameter not allowed" }]),
  release("jose@5.9.6", "panva/jose", [{ ...site, message: "Header Parameter value not allowed" }]),
  service("shop", ["jose@5.9.6", { name: "axios@1.7.0", repo: "axios/axios" }]),
]);
await graph.ask('mutation { recordLog(service: "till", text: "timeout of 9ms exceeded") { __typename } }');

it.each(ofKind("query"))("%s has an answer", async (_, query) => {
  const data = await graph.ask(query);
  expect(Object.keys(data).filter((field) => !saysSomething(data[field]))).toEqual([]);
});

it.each(ofKind("subscription"))("%s has an event", async (_, subscription) => {
  const stream = await subscribe(await serve(graph), subscription);
  expect(saysSomething((await stream.next()).data)).toBe(true);
  stream.close();
});

it.each(ofKind("mutation"))("%s meets no problem on a fresh starter", async (_, mutation) => {
  await graph.empty();
  await graph.seed();
  expect(Object.values(await graph.ask(mutation)).flatMap((payload) => payload.problems ?? [])).toEqual([]);
});

it.each(blocksIn("sql"))("%s is accepted by the database", async (_, script) => {
  // Roles belong to the whole server, so this one has a name of its own, and is rolled back.
  const role = `reader_${process.pid}`;
  const statements = script.replace(/(?<=(?:TO|ROLE) )\w+/g, role).match(/^.*;/gm);
  const run = graph.session.transaction(async (tx) => {
    for (const statement of [`create role ${role}`, ...statements]) await tx.rows(sql.raw(statement));
    throw new Error("all were accepted");
  });
  await expect(run).rejects.toThrow("all were accepted");
});
