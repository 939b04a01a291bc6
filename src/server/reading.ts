// Reading the graph for a request: within the time limit, and only for as long as somebody waits.
import { setMaxListeners } from "node:events";
import type { Context, ContextFactory } from "../schema/context.js";
import type { Call, Exchange } from "./exchange.js";
import { overLimit, Refusal } from "./refusal.js";

const ANONYMOUS = { name: "anonymous", canWrite: false };
const QUERY_TIMEOUT = "QUERY_TIMEOUT";

/** The requests that wait for one piece of work. Its signal aborts when all have left, or time is up. */
export interface Audience {
  signal: AbortSignal;
  add(exchange: Exchange): void;
}

export function databaseAway(): Refusal {
  const headers = { "retry-after": "5" };
  return new Refusal(503, "DATABASE_UNAVAILABLE", "The database does not answer.", { headers });
}

export async function contextFor(
  createContext: ContextFactory,
  { caller = ANONYMOUS, baseUrl, report }: Call,
  signal?: AbortSignal,
): Promise<Context> {
  try {
    return await createContext({ caller, baseUrl, signal });
  } catch (error) {
    report(error);
    throw databaseAway();
  }
}

function timedOut(timeoutMs: number): Refusal {
  const message = `The query was stopped after ${timeoutMs} ms. Ask for less, or narrow its filter.`;
  return overLimit(QUERY_TIMEOUT, timeoutMs, message, 504);
}

/** Rejects as soon as the signal aborts, even where `work` cannot be stopped. */
export function whileWanted<Result>(
  exchange: Exchange,
  timeoutMs: number,
  work: (audience: Audience) => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    // Each statement under way listens to it.
    setMaxListeners(0, controller.signal);
    const stop = (reason: Refusal): void => {
      reject(reason);
      controller.abort(reason);
    };
    const timer = timeoutMs > 0 ? setTimeout(() => stop(timedOut(timeoutMs)), timeoutMs) : undefined;

    const waiting: Exchange["response"][] = [];
    const stopIfDeserted = (): void => {
      if (waiting.every((response) => response.closed))
        stop(new Refusal(499, "CLIENT_GONE", "The client left before its answer was ready."));
    };
    const add = ({ response }: Exchange): void => {
      waiting.push(response.on("close", stopIfDeserted));
      if (response.closed) stopIfDeserted();
    };

    add(exchange);
    work({ signal: controller.signal, add })
      .finally(() => {
        clearTimeout(timer);
        for (const response of waiting) response.off("close", stopIfDeserted);
      })
      .then(resolve, reject);
  });
}

export type Read = <Result>(
  call: Call,
  work: (context: Context, audience: Audience) => Promise<Result>,
) => Promise<Result>;

export function createReader(createContext: ContextFactory, timeoutMs: number): Read {
  return (call, work) => {
    let context: Context | undefined;
    return whileWanted(call, timeoutMs, async (audience) => {
      context = await contextFor(createContext, call, audience.signal);
      return work(context, audience);
    }).catch((error: unknown) => {
      // A query that never began is not to blame, and asking for less would not help.
      const neverBegan = !context && error instanceof Refusal && error.code === QUERY_TIMEOUT;
      throw neverBegan ? databaseAway() : error;
    });
  };
}
