import { z } from "zod";
import { paragraph } from "../../pages/error-page/blocks.js";
import { headline } from "../../pages/error-page/wording.js";
import {
  bestMatches,
  FINDINGS_QUERY,
  type Findings,
  MAX_MATCHES,
  toQuestion,
} from "../../search/best-matches.js";
import { ask, checkName, checkNotEmpty } from "../ask.js";
import { code, labelled } from "../error-text.js";
import { defineTool, type Tool } from "../tool.js";

export const searchError: Tool = defineTool({
  name: "search_error",
  title: "Search for an error",
  description:
    "Lists the known errors that fit a message, an error code or a few words, best first. Follow with get_error. For a stack trace, use identify.",
  input: z.object({
    message: z.string().trim().min(1).describe("The message as it was printed, a code, or some words."),
    repo: z.string().trim().optional().describe("Only this repo's errors, as owner/name."),
    limit: z.number().optional().describe(`How many: 5 by default, and at most ${MAX_MATCHES}.`),
  }),
  output: z.object({
    matches: z.array(
      z.object({
        id: z.string(),
        repo: z.string(),
        code: z.string().nullable(),
        message: z.string(),
        score: z.number(),
        matchType: z.enum(["exact-code", "fuzzy"]),
        url: z.string(),
      }),
    ),
  }),

  async run(graph, { message, repo, limit }) {
    await checkName(graph, "repo", repo);
    const question = toQuestion(message, repo, limit);
    // One more than was asked for tells whether there are others.
    const findings = await ask<Findings>(graph, FINDINGS_QUERY, { ...question, limit: question.limit + 1 });
    const matches = bestMatches(findings, question.limit + 1, graph.origin);
    if (matches.length === 0) await checkNotEmpty(graph);
    const others = `Weaker matches. Raise \`limit\`, up to ${MAX_MATCHES}, or give \`repo\`.`;
    return {
      matches: matches.slice(0, question.limit),
      leftOut: matches.length > question.limit ? [others] : [],
    };
  },

  describe({ matches }) {
    if (matches.length === 0)
      return [paragraph("No error fits. Try fewer words, without the values in them.")];
    const items = matches.map((match) => [
      code(headline(match.message)),
      ...labelled(" with the code ", match.code),
      ...labelled(" in ", match.repo),
      ...labelled(", id ", match.id),
      `, score ${match.score.toFixed(2)}`,
    ]);
    return [{ kind: "steps", items }];
  },
});
