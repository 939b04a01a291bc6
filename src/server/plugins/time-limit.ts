import { setMaxListeners } from "node:events";
import type { Exchange } from "../exchange.js";
import { clientGone, databaseAway, overLimit, Refusal } from "../refusal.js";
import { aroundExecution, type Plugin } from "./plugin.js";

interface Patience {
  timeoutMs: number;
  /** A query that never began is not to blame, and asking for less would not help. */
  hasBegun(): boolean;
}

type Work<Result> = (signal: AbortSignal, stop: (reason: Refusal) => void) => Promise<Result>;

/** Rejects as soon as the work is stopped, even where it runs on. */
function stoppable<Result>(work: Work<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    // Each statement under way listens to it.
    setMaxListeners(0, controller.signal);
    const stop = (reason: Refusal): void => {
      reject(reason);
      controller.abort(reason);
    };
    work(controller.signal, stop).then(resolve, reject);
  });
}

/** Stops the work when its time is up, or its client leaves. */
export function whileWanted<Result>(
  { outgoing }: Exchange,
  { timeoutMs, hasBegun }: Patience,
  work: Work<Result>,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  let leave: () => void;
  return stoppable((signal, stop) => {
    const message = `The query was stopped after ${timeoutMs} ms. Ask for less, or narrow its filter.`;
    const expire = (): void =>
      stop(hasBegun() ? overLimit("QUERY_TIMEOUT", timeoutMs, message, 504) : databaseAway());
    if (timeoutMs > 0) timer = setTimeout(expire, timeoutMs);
    leave = () => stop(clientGone());
    outgoing.on("close", leave);
    if (outgoing.closed) leave();
    return work(signal, stop);
  }).finally(() => {
    clearTimeout(timer);
    outgoing.off("close", leave);
  });
}

/** A mutation whose client has left is dropped, unless it has begun to write: half of one helps nobody. */
function untilBegun({ outgoing }: Exchange): { unwanted: AbortSignal; onBegin(): void } {
  const left = new AbortController();
  const leave = (): void => left.abort(clientGone());
  outgoing.once("close", leave);
  if (outgoing.closed) leave();
  return { unwanted: left.signal, onBegin: () => outgoing.off("close", leave) };
}

/** A mutation has no time limit. */
export function useTimeLimit(timeoutMs: number): Plugin {
  return aroundExecution((context, next) => {
    const { exchange, plan } = context;
    if (!exchange) return next();
    const work: Work<Awaited<ReturnType<typeof next>>> = (signal, stop) => {
      context.signal = signal;
      context.stop = stop;
      return next();
    };
    const isMutation = plan.operation.operation === "mutation";
    if (isMutation) context.patience = untilBegun(exchange);
    const result = isMutation
      ? stoppable(work)
      : whileWanted(exchange, { timeoutMs, hasBegun: () => "revision" in context }, work);
    // As a result, so that a user's plugin sees every execution end.
    return result.catch((error: unknown) => {
      if (error instanceof Refusal) return { errors: [error] };
      throw error;
    });
  });
}
