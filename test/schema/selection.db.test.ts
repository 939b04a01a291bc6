import { getNamedType, isLeafType } from "graphql";
import { expect, it } from "vitest";
import { schema } from "../../src/schema/index.js";
import { serve } from "../server/serving.js";
import { openGraph } from "../support/graph.js";

const graph = await openGraph();
await graph.seed();
const server = await serve(graph, { ERRGRAPH_RATE_LIMIT: "0" });

const { errors } = await graph.ask(
  '{ errors(filter: { families: ["api-error-response"] }) { nodes { id } } }',
);
const id = JSON.stringify(errors.nodes[0].id);

/** Every field that needs no argument, with a leaf under it if it is none itself. */
function fieldsOf(type) {
  return Object.values(schema.getType(type).getFields()).map(({ name, type }) =>
    isLeafType(getNamedType(type)) ? name : `${name} { __typename }`,
  );
}

const wholeRows = {
  onExecute({ args }) {
    args.contextValue.selection = null;
  },
};
const reference = await serve({ ...graph, plugins: [wholeRows] }, { ERRGRAPH_RATE_LIMIT: "0" });

async function expectWholeAnswer(selection) {
  const query = `{ ${selection} }`;
  const { data, errors } = await reference.ask(query);
  expect(errors).toBeUndefined();
  expect((await server.ask(query)).data).toEqual(data);
}

it.each(fieldsOf("ErrorRecord"))("an error's %s is the same when it is all that is read", (field) =>
  expectWholeAnswer(`
    error(id: ${id}) { ${field} related { nodes { ${field} } } }
    errors(first: 30, orderBy: SEVERITY) { nodes { ${field} } }`),
);

it.each([
  ...["REPO", "SEVERITY", "RECENTLY_CHANGED", "ID"].flatMap((order) => [
    ...fieldsOf("ErrorEdge").map((field) => `errors(orderBy: ${order}) { edges { ${field} } }`),
    ...fieldsOf("PageInfo").map((field) => `errors(orderBy: ${order}) { pageInfo { ${field} } }`),
  ]),
  ...fieldsOf("RelatedEdge").map((field) => `error(id: ${id}) { related { edges { ${field} } } }`),
  `node(id: ${id}) { ...on GraphNode { label url } }`,
  'search(query: "retry") { edges { snippet { text } } }',
  `subgraph(roots: [${id}]) { nodes { ...on ErrorRecord { alias: filePath } } }`,
])("%s is the same when it is all that is read", expectWholeAnswer);

it("leaves out the columns that an operation cannot show", async () => {
  const before = graph.statements.length;
  await server.ask("{ errors { nodes { errorClass solutions } } }");
  const statements = graph.statements.slice(before).join();
  expect(statements).toMatch(/error_class.*solutions/s);
  expect(statements).not.toMatch(/file_path|source_code/);
});
