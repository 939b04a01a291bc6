import { hash } from "node:crypto";
import type { ExecutionResult } from "graphql";
import { LRUCache } from "lru-cache";
import type { Memory } from "../memory.js";
import { DATA_JSON, holdAnswer, type SerializedResult, serializedResult } from "./answer-size.js";
import { aroundExecution, type Plugin, type PluginContext } from "./plugin.js";

/** What an entry takes beside its text. */
const ENTRY_BYTES = 200;

/** Who asks is no part of it: every reader sees the same graph, and scopes were checked before. */
function keyOf({ revision, plan, baseUrl, variables }: PluginContext): string {
  return `${revision} ${plan.id} ${hash("sha256", JSON.stringify([baseUrl, variables]), "base64")}`;
}

function jsonOf(result: Partial<SerializedResult>): string | undefined {
  return result[DATA_JSON];
}

/**
 * Keeps the answers of one revision, if they have no errors, and lets identical queries that arrive together
 * share an execution. Yoga's own cache cannot tell when another server has written.
 */
export function useResponseCache(maxBytes: number, memory: Memory): Plugin & { bytes(): number } {
  const kept = new LRUCache<string, string>({
    maxSize: maxBytes,
    maxEntrySize: maxBytes / 8,
    // A string with any character beyond Latin-1 takes two bytes for each.
    sizeCalculation: (json) => json.length * 2 + ENTRY_BYTES,
  });
  /** Each ends in undefined if its own request was refused, or left. Another then takes its place. */
  const underWay = new Map<string, Promise<ExecutionResult | undefined>>();
  let keptRevision: number | undefined;

  async function execute(
    key: string,
    context: PluginContext,
    next: () => Promise<ExecutionResult>,
  ): Promise<ExecutionResult> {
    const execution = next();
    const outcome = new Promise<ExecutionResult | undefined>((resolve) => {
      context.signal?.addEventListener("abort", () => resolve(undefined));
      execution.then(resolve, () => resolve(undefined));
    });
    underWay.set(key, outcome);
    const result = await outcome;
    underWay.delete(key);
    const json = result && jsonOf(result);
    if (json !== undefined && context.revision === keptRevision) kept.set(key, json);
    return execution;
  }

  const plugin = aroundExecution(async (context, next) => {
    const { exchange, plan, revision, signal } = context;
    if (!exchange || plan.operation.operation !== "query" || plan.isVolatile) return next();
    // A lower revision clears it too: after a restore, an old number can come to mean another graph.
    if (revision !== keptRevision) kept.clear();
    keptRevision = revision;

    const key = keyOf(context);
    let json = kept.get(key);
    exchange.remarks.cache = json === undefined ? "shared" : "hit";
    while (json === undefined) {
      signal?.throwIfAborted();
      if (!underWay.has(key)) {
        exchange.remarks.cache = "miss";
        return execute(key, context, next);
      }
      const shared = await underWay.get(key);
      if (shared?.errors) return { ...shared };
      json = shared && jsonOf(shared);
    }
    holdAnswer(memory, exchange, json.length);
    return serializedResult(json);
  });
  return { ...plugin, bytes: () => kept.calculatedSize };
}
