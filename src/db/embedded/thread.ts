// PGlite blocks its thread while a statement runs, so it has a thread of its own: worker.ts. When Postgres
// crashes there, as it does if its log cannot be written, a new thread recovers from that log.
import { Worker } from "node:worker_threads";
import { DatabaseFault, messageOf } from "../../record/faults.js";
import type { Command, Reply } from "./driver.js";

// By way of dist/, because a thread needs JavaScript even while the tests run this file from src/.
const WORKER_URL = new URL("../../../dist/db/embedded/worker.js", import.meta.url);
/** While the disk stays full, each request would otherwise pay for a start that fails. */
const RESTART_PAUSE_MS = 2_000;

export type WorkerCommand = (Command | { kind: "close" }) & { isNested: boolean };
/** After `crash`, the thread ends. */
export type WorkerMessage = Reply | { crash: string };

export interface PgliteThread {
  /** One at a time. */
  send(command: Command): Promise<Reply>;
  close(): Promise<void>;
}

export function startPgliteThread(dataDir: string): PgliteThread {
  let caller: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let stopped: { fault: DatabaseFault; restartAt: number } | undefined;
  /** How many transactions are open, one inside the other. */
  let depth = 0;

  function start(): Worker {
    stopped = undefined;
    let cause = "it was closed";
    // The host's own flags, such as --input-type, may be invalid in a thread.
    return new Worker(WORKER_URL, { workerData: dataDir, execArgv: [] })
      .on("message", (message: WorkerMessage) => {
        if ("crash" in message) cause = message.crash;
        else caller?.resolve(message);
      })
      .on("error", (error) => {
        cause = messageOf(error);
      })
      .on("exit", () => {
        const fault = new DatabaseFault(
          "DATABASE_UNAVAILABLE",
          `The embedded database stopped: ${cause}. What was committed is safe. If its disk is full, free some space.`,
        );
        stopped ??= { fault, restartAt: Date.now() + RESTART_PAUSE_MS };
        caller?.reject(fault);
      });
  }
  let worker = start();

  const post = (command: WorkerCommand): Promise<Reply> =>
    new Promise((resolve, reject) => {
      if (stopped) throw stopped.fault;
      caller = { resolve, reject };
      worker.postMessage(command);
    });

  return {
    async send(command): Promise<Reply> {
      // Never in mid-transaction, or its remaining statements would each be committed alone.
      if (stopped && depth === 0 && Date.now() >= stopped.restartAt) worker = start();
      if (command.kind === "commit" || command.kind === "rollback") depth--;
      const reply = await post({ ...command, isNested: depth > 0 });
      if (command.kind === "begin" && "rows" in reply) depth++;
      return reply;
    },
    async close(): Promise<void> {
      // If it cannot write its last checkpoint, the next start recovers.
      await post({ kind: "close", isNested: false }).catch(() => {});
      await worker.terminate();
      if (stopped) stopped.restartAt = Infinity;
    },
  };
}
