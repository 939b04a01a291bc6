import { readdirSync, readFileSync } from "node:fs";
import { isObjectType } from "graphql";
import { expect, test } from "vitest";
import { schema } from "../../src/schema/index.js";
import { createPreparer } from "../../src/server/graphql/prepare.js";
import { SIZE_ARGUMENTS } from "../../src/server/limits/cost.js";
import { PRICES } from "../../src/server/limits/prices.js";
import { readHttp } from "../../src/settings/http.js";

const prepare = createPreparer(schema);
const costOf = (query, variables) => {
  const prepared = prepare({ query });
  return prepared.costOf(prepared.checkVariables(variables));
};

const fields = Object.values(schema.getTypeMap())
  .filter(isObjectType)
  .flatMap((type) =>
    Object.values(type.getFields()).map((field) => ({ type, field, name: `${type}.${field.name}` })),
  );

test("every root field, and every field that takes a size, has a price", () => {
  const isRoot = (type) => type === schema.getQueryType() || type === schema.getMutationType();
  const isSized = ({ args }) => args.some((arg) => SIZE_ARGUMENTS.some(([name]) => name === arg.name));
  const unpriced = fields.filter(
    ({ type, field, name }) => (isRoot(type) || isSized(field)) && !PRICES[name],
  );
  expect(unpriced.map(({ name }) => name)).toEqual([]);
});

test("every price is for a field, and an argument, that exist", () => {
  // Introspection's fields, and those of federation, are not in the type's own list.
  for (const [name, { per, items }] of Object.entries(PRICES).filter(([name]) => !name.includes("._"))) {
    const args = fields.find((field) => field.name === name)?.field.args.map((arg) => arg.name);
    const needed = [per?.[0], items].filter((argument) => typeof argument === "string");
    expect(args, name).toEqual(expect.arrayContaining(needed));
  }
});

test("the example in the manual adds up", () => {
  expect(costOf("{ errors(first: 50) { nodes { id repo { name } } } }")).toBe(116);
});

test("a size counts alike as a literal, a variable, its default, and the field's default", () => {
  const page = (argument) => `{ errors${argument} { nodes { id } } }`;
  const literal = costOf(page("(first: 20)"));
  expect(costOf(page("(last: 20)"))).toBe(literal);
  expect(costOf(`query($n: Int) ${page("(first: $n)")}`, { n: 20 })).toBe(literal);
  expect(costOf(`query($n: Int = 20) ${page("(first: $n)")}`)).toBe(literal);
  expect(costOf(page(""))).toBe(literal);
  expect(costOf("{ errors { ...Page } } fragment Page on ErrorConnection { ... { nodes { id } } }")).toBe(
    literal,
  );
  expect(costOf(page("(first: 100)"))).toBeGreaterThan(literal * 3);
});

test("a negative size buys nothing", () => {
  expect(costOf("{ errors(first: -1000000) { nodes { id } } }")).toBeGreaterThan(0);
});

test("a count costs more with each clause of its filter, but not with an empty one", () => {
  const count = (filter) => costOf(`{ errors(filter: ${filter}) { totalCount } }`);
  expect(count("{ repos: [] }")).toBe(count("null"));
  expect(count('{ repos: ["a/b"] }')).toBeGreaterThan(count("null") * 10);
  expect(count('{ anyOf: [{ tags: ["a"] }, { not: { tags: ["b"] } }] }')).toBeGreaterThan(
    count('{ tags: ["a"] }') * 2,
  );
});

test("every example costs a fifth of the limit at most", () => {
  const examples = readdirSync("examples/queries").map((name) =>
    readFileSync(`examples/queries/${name}`, "utf8"),
  );
  const documented = readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => readFileSync(`docs/${name}`, "utf8").match(/(?<=```graphql\n)[^`]+(?=```)/g) ?? []);
  for (const query of [...examples, ...documented].filter((text) => !/\$\w+: \S+!(?! =)/.test(text)))
    expect(costOf(query), query).toBeLessThan(readHttp({}).maxCost / 5);
});
