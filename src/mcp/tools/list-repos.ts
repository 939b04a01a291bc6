import { z } from "zod";
import { headed, paragraph } from "../../pages/error-page/blocks.js";
import { countOf, formatCount } from "../../record/text.js";
import { ask, checkNotEmpty } from "../ask.js";
import { bullets, code, labelled } from "../error-text.js";
import { defineTool, type Tool } from "../tool.js";

const SHOWN = 100;

const QUERY = `query McpListRepos($matching: String) {
  repos(matching: $matching, first: ${SHOWN}) { totalCount nodes { name language errorCount } }
  services(matching: $matching, first: ${SHOWN}) { totalCount nodes { name } }
}`;

const repoShape = z.object({ name: z.string(), language: z.string().nullable(), errorCount: z.number() });

type Listed<Node> = { totalCount: number; nodes: Node[] };
type Lists = { repos: Listed<z.output<typeof repoShape>>; services: Listed<{ name: string }> };

export const listRepos: Tool = defineTool({
  name: "list_repos",
  title: "List repos and services",
  description: "Lists the repos whose errors the graph knows, the largest first, and the team's services.",
  input: z.object({ matching: z.string().trim().optional().describe("Only names that hold this text.") }),
  output: z.object({ repos: z.array(repoShape), services: z.array(z.string()) }),

  async run(graph, { matching }) {
    const lists = await ask<Lists>(graph, QUERY, { matching });
    const { repos, services } = lists;
    if (repos.totalCount + services.totalCount === 0) await checkNotEmpty(graph);
    return {
      repos: repos.nodes,
      services: services.nodes.map(({ name }) => name),
      leftOut: Object.entries(lists)
        .filter(([, { totalCount }]) => totalCount > SHOWN)
        .map(
          ([kind, { totalCount }]) => `${formatCount(totalCount - SHOWN)} more ${kind}. Give \`matching\`.`,
        ),
    };
  },

  describe({ repos, services }) {
    if (repos.length + services.length === 0)
      return [paragraph("No name holds that text. Try a shorter one.")];
    const items = repos.map(({ name, language, errorCount }) => [
      code(name),
      `: ${countOf(errorCount, "error")}`,
      ...labelled(", ", language),
    ]);
    return [
      ...headed("Repos", bullets(items)),
      ...headed("Services", bullets(services.map((name) => [code(name)]))),
    ];
  },
});
