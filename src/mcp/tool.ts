import type { z } from "zod";
import type { Block } from "../pages/error-page/blocks.js";
import type { Graph } from "./options.js";

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** Missing for a tool that only reads. */
  writes?: "adds" | "replaces";
  input: Input;
  /** The structured answer. What `run` gives beyond it is dropped. */
  output: Output;
  /** Throws a UserFault that says what to try. `leftOut` is for what it did not fetch, and how to get that. */
  run(graph: Graph, input: z.output<Input>): Promise<z.output<Output> & { leftOut?: string[] }>;
  /** The same answer for reading. It may have been shortened, so any list may have as little as one item. */
  describe(output: z.output<Output>): Block[];
}

/** Infers the types of `run` and `describe` from the two schemas. */
export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool {
  return tool;
}
