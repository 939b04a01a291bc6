import { Kind, parse } from "graphql";
import { z } from "zod";
import { messageOf, UserFault } from "../../record/faults.js";
import { defineTool, type Tool } from "../tool.js";

export const SCHEMA_URI = "errgraph://schema.graphql";

const MAX_QUERY_LENGTH = 20_000;
const HOW_TO_LOOK_UP = `The schema is the resource ${SCHEMA_URI}. For one type: { __type(name: "ErrorRecord") { fields { name description args { name } } } }`;

/** The pipeline would run a mutation for a caller who may write. */
function checkOnlyReads(query: string): void {
  let operations: string[];
  try {
    operations = parse(query).definitions.flatMap((node) =>
      node.kind === Kind.OPERATION_DEFINITION ? [node.operation] : [],
    );
  } catch (error) {
    throw new UserFault(`${messageOf(error)} Give a GraphQL query, such as { dataset { errorCount } }`);
  }
  if (operations.some((operation) => operation !== "query"))
    throw new UserFault("query_graph only reads. With write access, add_note and edit_error write.");
  if (operations.length !== 1)
    throw new UserFault("Give exactly one query, with any fragments that it needs.");
}

export const queryGraph: Tool = defineTool({
  name: "query_graph",
  title: "Query the graph",
  description: `Runs a GraphQL query, for what the other tools do not answer: errors by owner, tag or file, statistics, a service's dependencies, how often an error was seen. It only reads. Lists take first, and give nodes and totalCount. ${HOW_TO_LOOK_UP}`,
  input: z.object({
    query: z
      .string()
      .max(MAX_QUERY_LENGTH)
      .describe(
        'Such as { errors(filter: { repos: ["acme/shop"] }, first: 5) { nodes { id errorMessage } } }',
      ),
    variables: z.record(z.string(), z.unknown()).optional().describe("The values of its variables."),
  }),
  output: z.object({ data: z.record(z.string(), z.unknown()) }),

  async run(graph, { query, variables }) {
    checkOnlyReads(query);
    const { data, errors = [] } = await graph.execute({ query, variables, isLimited: true });
    const messages = [...new Set(errors.map(({ message }) => message))].slice(0, 5);
    // A refusal, as for the rate, points at no place in the query.
    if (!data) throw new UserFault([...messages, errors[0]?.locations ? HOW_TO_LOOK_UP : ""].join(" "));
    return { data, leftOut: messages.map((message) => `A field failed: ${message}`) };
  },

  describe: ({ data }) => [{ kind: "code", extension: "json", text: JSON.stringify(data) }],
});
