import { UserFault } from "../record/faults.js";
import type { Graph } from "./options.js";

/** The data of an operation that must succeed. An agent has no base for links, so each `url` is made absolute. */
export async function ask<Data>(
  graph: Graph,
  query: string,
  variables: Record<string, unknown> = {},
): Promise<Data> {
  const { data, errors: [error] = [] } = await graph.execute({ query, variables });
  if (error) throw new UserFault(error.message);
  return JSON.parse(JSON.stringify(data), (key, value) =>
    key === "url" && value?.startsWith("/") ? new URL(value, graph.origin).href : value,
  );
}

export function noSuchError(): UserFault {
  return new UserFault("No such error. Take an id from an answer of identify or search_error.");
}

const SUGGESTIONS = 10;

/** A misspelt name would otherwise pass for a repo or a service that has no such error. */
export async function checkName(
  graph: Graph,
  kind: "repo" | "service",
  name: string | undefined,
): Promise<void> {
  if (!name) return;
  type Names = { nodes: { name: string }[] };
  const { found, alike } = await ask<{ found: object | null; alike: Names }>(
    graph,
    `query McpName($name: String!, $part: String!) {
      found: ${kind}(name: $name) { name }
      alike: ${kind}s(matching: $part, first: ${SUGGESTIONS}) { nodes { name } }
    }`,
    { name, part: name.split("/").at(-1) },
  );
  if (found) return;
  const names = alike.nodes.map((node) => JSON.stringify(node.name)).join(", ");
  const remedy = names ? `Did you mean ${names}?` : `list_repos names them. Or leave ${kind} out.`;
  throw new UserFault(`The graph has no ${kind} named ${JSON.stringify(name)}. ${remedy}`);
}

/** For an answer that found nothing: whether there was anything to find. */
export async function checkNotEmpty(graph: Graph): Promise<void> {
  const { dataset } = await ask<{ dataset: { errorCount: number } }>(graph, "{ dataset { errorCount } }");
  if (dataset.errorCount > 0) return;
  throw new UserFault(
    "The graph is empty. Fill it with errgraph scan FOLDER, or ask the user whether ERRGRAPH_DATA_DIR, DATABASE_URL or ERRGRAPH_SERVER is set as they meant.",
  );
}
