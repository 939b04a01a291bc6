import { readdirSync, readFileSync } from "node:fs";
import { isObjectType } from "graphql";
import { expect, test } from "vitest";
import { schema } from "../../src/schema/index.js";
import { SIZE_ARGUMENTS } from "../../src/server/plugins/cost.js";
import { readHttp } from "../../src/settings/http.js";
import { bearer, KEYS, serve, WRITER } from "./serving.js";

// The cost is worked out before the database is needed.
const server = await serve(
  { openView: () => Promise.reject(new Error("no database")) },
  { ...KEYS, ERRGRAPH_RATE_LIMIT: "0" },
);
async function costOf(query, variables) {
  await server.ask({ query, variables }, bearer(WRITER));
  return server.log.at(-1).cost;
}

const fields = Object.values(schema.getTypeMap())
  .filter(isObjectType)
  .flatMap((type) =>
    Object.values(type.getFields()).map((field) => ({ type, field, name: `${type}.${field.name}` })),
  );

test("every root field, and every field that takes a size, has a price", () => {
  const isRoot = (type) => ["Query", "Mutation", "Subscription"].includes(type.name);
  const isSized = ({ args }) => args.some((arg) => SIZE_ARGUMENTS.some(([name]) => name === arg.name));
  const unpriced = fields.filter(
    ({ type, field }) => (isRoot(type) || isSized(field)) && !field.extensions.cost,
  );
  expect(unpriced.map(({ name }) => name)).toEqual([]);
});

test("every cost names only arguments that its field has", () => {
  for (const { field, name } of fields) {
    const { per, items } = field.extensions.cost ?? {};
    const needed = [per?.[0], items].filter((argument) => typeof argument === "string");
    expect(
      field.args.map((arg) => arg.name),
      name,
    ).toEqual(expect.arrayContaining(needed));
  }
});

test("the example in the manual adds up", async () => {
  expect(await costOf("{ errors(first: 50) { nodes { id repo { name } } } }")).toBe(116);
});

test("a size counts alike as a literal, a variable, its default, and the field's default", async () => {
  const page = (argument) => `{ errors${argument} { nodes { id } } }`;
  const literal = await costOf(page("(first: 20)"));
  expect(await costOf(page("(last: 20)"))).toBe(literal);
  expect(await costOf(`query($n: Int) ${page("(first: $n)")}`, { n: 20 })).toBe(literal);
  expect(await costOf(`query($n: Int = 20) ${page("(first: $n)")}`)).toBe(literal);
  expect(await costOf(page(""))).toBe(literal);
  expect(
    await costOf("{ errors { ...Page } } fragment Page on ErrorConnection { ... { nodes { id } } }"),
  ).toBe(literal);
  expect(await costOf(page("(first: 100)"))).toBeGreaterThan(literal * 3);
});

test("a negative size buys nothing", async () => {
  expect(await costOf("{ errors(first: -1000000) { nodes { id } } }")).toBeGreaterThan(0);
});

test("a count costs more with each clause of its filter, but not with an empty one", async () => {
  const count = (filter) => costOf(`{ errors(filter: ${filter}) { totalCount } }`);
  expect(await count("{ repos: [] }")).toBe(await count("null"));
  expect(await count('{ repos: ["a/b"] }')).toBeGreaterThan((await count("null")) * 10);
  expect(await count('{ anyOf: [{ tags: ["a"] }, { not: { tags: ["b"] } }] }')).toBeGreaterThan(
    (await count('{ tags: ["a"] }')) * 2,
  );
});

test("every example costs a fifth of the limit at most", async () => {
  const examples = readdirSync("examples/queries").map((name) =>
    readFileSync(`examples/queries/${name}`, "utf8"),
  );
  const documented = readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => readFileSync(`docs/${name}`, "utf8").match(/(?<=```graphql\n)[^`]+(?=```)/g) ?? []);
  for (const query of [...examples, ...documented].filter(
    (text) => !/\$\w+: \S+!(?! =)|^mutation/m.test(text),
  ))
    expect(await costOf(query), query).toBeLessThan(readHttp({}).maxCost / 5);
});
