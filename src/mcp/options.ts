import type { ExecutionResult } from "graphql";
import type { Operation } from "../schema/operation.js";

/** All that the tools know of the graph, whether it is in this process or on a server. */
export interface Graph {
  execute(operation: Operation): Promise<ExecutionResult>;
  /** The address of the home page, against which a node's `url` is resolved. */
  origin: string;
}

export interface McpOptions {
  graph: Graph;
  /** Whether the tools that write are offered. */
  canWrite: boolean;
  /** Logs an error that the agent must not see. */
  report(unexpected: unknown): void;
}
