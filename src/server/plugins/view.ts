import type { OpenView, View } from "../../schema/context.js";
import { RemovedMeanwhile } from "../../schema/nodes.js";
import type { Exchange } from "../exchange.js";
import { databaseAway } from "../refusal.js";
import { aroundExecution, type Plugin } from "./plugin.js";

/** A client hears only that the database is away. A caller in this process gets the cause. */
export function openFor(
  exchange: Exchange | undefined,
  openView: OpenView,
  signal?: AbortSignal,
): Promise<View> {
  return openView(signal).catch((error: unknown) => {
    if (!exchange) throw error;
    exchange.report(error);
    throw databaseAway();
  });
}

/** Opens the graph at its present revision. This is an operation's first SQL, so it comes after every check. */
export function useView(openView: OpenView): Plugin {
  return aroundExecution(async (context, next) => {
    Object.assign(context, await openFor(context.exchange, openView, context.signal));
    return next();
  });
}

/** Runs a query once more, in a new view, if a write removed something that it was reading. */
export function useRetry(): Plugin {
  return aroundExecution(async ({ plan }, next) => {
    const result = await next();
    const wasOvertaken = result.errors?.some(
      ({ originalError }) => originalError instanceof RemovedMeanwhile,
    );
    return wasOvertaken && plan.operation.operation !== "mutation" ? next() : result;
  });
}
