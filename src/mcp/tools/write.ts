// The two tools by which an agent leaves what it learnt. Both mark the text as an agent's.
import { z } from "zod";
import { paragraph } from "../../pages/error-page/blocks.js";
import { UserFault } from "../../record/faults.js";
import { ask, noSuchError } from "../ask.js";
import { code } from "../error-text.js";
import type { Graph } from "../options.js";
import { defineTool, type Tool } from "../tool.js";

const PAYLOAD = "{ problems { code message } error { id url } }";
const ADD_NOTE = `mutation McpAddNote($id: ID!, $text: String!, $url: String) {
  payload: addNote(error: $id, text: $text, url: $url, byAgent: true) ${PAYLOAD}
}`;
const EDIT_ERROR = `mutation McpEditError($id: ID!, $patch: ErrorPatch!) {
  payload: editError(error: $id, patch: $patch, byAgent: true) ${PAYLOAD}
}`;

const id = z.string().trim().describe("The error's id.");
const output = z.object({ id: z.string(), url: z.string() });
type Written = z.output<typeof output>;

async function write(graph: Graph, mutation: string, variables: Record<string, unknown>): Promise<Written> {
  type Payload = { problems: { code: string; message: string }[]; error: Written };
  const { payload } = await ask<{ payload: Payload }>(graph, mutation, variables);
  const [problem] = payload.problems;
  if (!problem) return payload.error;
  throw problem.code === "NOT_FOUND"
    ? noSuchError()
    : new UserFault(`Nothing was stored. ${problem.message}`);
}

export const addNote: Tool = defineTool({
  name: "add_note",
  title: "Leave a note on an error",
  description:
    "Adds a note that everyone who meets this error will see, marked as an agent's. Use it once a fix has worked: say what the cause was and what mended it. Put no secret in it.",
  writes: "adds",
  input: z.object({
    id,
    text: z.string().describe("A few sentences of plain text."),
    url: z.string().optional().describe("A link to the fix, a ticket or a runbook."),
  }),
  output,
  run: (graph, { url, ...note }) => write(graph, ADD_NOTE, { ...note, url: url || null }),
  describe: ({ id, url }) => [
    paragraph("The note was added to ", code(id), `, marked as an agent's: ${url}`),
  ],
});

export const editError: Tool = defineTool({
  name: "edit_error",
  title: "Edit an error's explanation",
  description:
    "Replaces the given fields of an error for everyone, marked as an agent's. A list replaces the whole list, so read it with get_error first. For what holds only in one case, use add_note.",
  writes: "replaces",
  // Strict, or a misspelt field would be dropped while the others are stored.
  input: z.strictObject({
    id,
    documentation: z.string().optional().describe("What the error means."),
    triggerScenarios: z.string().optional().describe("What the code must meet to raise it."),
    commonSituations: z.string().optional().describe("When people tend to see it."),
    solutions: z.array(z.string()).optional().describe("What to do about it, the likeliest first."),
    exampleFix: z.string().optional().describe("Code that shows a fix."),
    preventionTips: z.array(z.string()).optional().describe("Habits that keep it from arising."),
  }),
  output,
  run(graph, { id, ...patch }) {
    if (Object.keys(patch).length === 0) throw new UserFault("Give a field to change, such as solutions.");
    return write(graph, EDIT_ERROR, { id, patch });
  },
  describe: ({ id, url }) => [
    paragraph("The edit of ", code(id), ` was stored, marked as an agent's: ${url}`),
  ],
});
