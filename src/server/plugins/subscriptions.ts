// A subscription is a stream of events, each of which is then executed like a query: under every limit.
import type { Server } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createSourceEventStream, type ExecutionResult } from "graphql";
import { isAsyncIterable, type YogaServer } from "graphql-yoga";
import type { OpenView, View } from "../../schema/context.js";
import type { Exchange } from "../exchange.js";
import type { Memory } from "../memory.js";
import { Refusal, tryAgainIn } from "../refusal.js";
import type { Args, Asker, Plugin } from "./plugin.js";
import { openFor } from "./view.js";

const MAX_SUBSCRIBERS = 500;
export const MAX_SUBSCRIPTIONS_OF_A_CLIENT = 100;
const POLL_MS = 500;

/** A server that has stopped listening waits for its connections to end, so its subscriptions must. */
function isOver({ incoming, outgoing, validUntil }: Exchange): boolean {
  const { server } = incoming.socket as Socket & { server?: Server };
  return outgoing.closed || server?.listening === false || Date.now() > validUntil;
}

/** The revision is polled, as a notification could be missed, and would not pass a pooler. */
async function* viewsOfEachRevision(
  first: View,
  exchange: Exchange,
  openView: OpenView,
): AsyncGenerator<View> {
  let { revision } = first;
  yield first;
  while (!isOver(exchange)) {
    // On the same tick for all subscribers, which then share one statement.
    await sleep(POLL_MS - (Date.now() % POLL_MS));
    // A subscriber outlasts an outage of the database, and misses nothing.
    const view = isOver(exchange) ? undefined : await openView().catch(() => undefined);
    if (!view || view.revision === revision) continue;
    revision = view.revision;
    yield view;
  }
}

export function useSubscriptions(openView: OpenView, memory: Memory): Plugin {
  const subscribers = new Set<Exchange>();
  let yoga: YogaServer<Asker, object>;

  function enrol(exchange: Exchange): void {
    const own = [...subscribers].filter(({ client }) => client === exchange.client).length;
    const [count, limit, holder] =
      own >= MAX_SUBSCRIPTIONS_OF_A_CLIENT
        ? [own, MAX_SUBSCRIPTIONS_OF_A_CLIENT, "client"]
        : [subscribers.size, MAX_SUBSCRIBERS, "server"];
    const message = `This ${holder} has ${limit} subscriptions open, which is the limit. Close one, or poll \`imports\`.`;
    if (count >= limit) throw tryAgainIn(60, 429, "TOO_MANY_SUBSCRIBERS", message, { limit });
    if (exchange.outgoing.closed) return;
    subscribers.add(exchange);
    exchange.outgoing.on("close", () => subscribers.delete(exchange));
  }

  /** A refused event ends the stream, so that none is ever skipped in silence. */
  async function* answerEach(
    events: AsyncIterable<unknown>,
    args: Args,
    exchange: Exchange,
  ): AsyncGenerator<ExecutionResult> {
    const { execute } = yoga.getEnveloped(args.contextValue);
    for await (const rootValue of events) {
      if (isOver(exchange)) return;
      const result: ExecutionResult = await execute({ ...args, rootValue });
      yield result;
      memory.release(exchange);
      if (result.errors?.some((error) => error instanceof Refusal)) return;
    }
  }

  return {
    onYogaInit: (init) => {
      yoga = init.yoga;
    },
    onSubscribe: ({ setSubscribeFn }) =>
      setSubscribeFn(async (given) => {
        const args = given as Args;
        const { exchange } = args.contextValue;
        if (!exchange)
          throw new Refusal(400, "BAD_REQUEST", "A subscription needs HTTP. Here, poll `imports`.");
        enrol(exchange);
        const view = await openFor(exchange, openView);
        Object.assign(args.contextValue, view, { views: viewsOfEachRevision(view, exchange, openView) });
        const events = await createSourceEventStream(args);
        return isAsyncIterable(events) ? answerEach(events, args, exchange) : events;
      }),
  };
}
