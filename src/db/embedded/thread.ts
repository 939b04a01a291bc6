// PGlite blocks its thread while a statement runs, so it has a thread of its own: worker.ts.
import { Worker } from "node:worker_threads";
import type { Command, Reply } from "./driver.js";

// By way of dist/, because a thread needs JavaScript even while the tests run this file from src/.
const WORKER_URL = new URL("../../../dist/db/embedded/worker.js", import.meta.url);

export interface PgliteThread {
  /** One at a time. */
  send(command: Command | { kind: "close" }): Promise<Reply>;
  terminate(): Promise<unknown>;
}

export function startPgliteThread(dataDir: string): PgliteThread {
  // The host's own flags, such as --input-type, may be invalid in a thread.
  const worker = new Worker(WORKER_URL, { workerData: dataDir, execArgv: [] });
  let caller: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  let stopped: Error | undefined;

  function stop(error: Error): void {
    stopped ??= error;
    caller?.reject(stopped);
  }
  worker.on("message", (reply: Reply) => caller?.resolve(reply));
  worker.on("error", stop);
  worker.on("exit", () => stop(new Error("The embedded database is closed.")));

  return {
    send: (command) =>
      new Promise((resolve, reject) => {
        if (stopped) throw stopped;
        caller = { resolve, reject };
        worker.postMessage(command);
      }),
    terminate: () => worker.terminate(),
  };
}
