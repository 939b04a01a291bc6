import type { ContextFactory } from "../schema/context.js";
import type { Exchange } from "./exchange.js";
import { databaseAway, whileWanted } from "./reading.js";
import { type Reply, textReply } from "./reply.js";

const PATIENCE_MS = 2_000;
const PROBE = { caller: { name: "probe", canWrite: false }, baseUrl: "" };

export function answerAlive(): Reply {
  return textReply(200, "ok", { "cache-control": "no-store" });
}

/** Takes the first step of every request, which is to read the revision. */
export async function answerReady(exchange: Exchange, createContext: ContextFactory): Promise<Reply> {
  await whileWanted(exchange, PATIENCE_MS, () => createContext(PROBE)).catch(() => {
    throw databaseAway();
  });
  return answerAlive();
}
