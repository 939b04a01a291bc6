import pLimit, { type LimitFunction } from "p-limit";
import type { Driver } from "../driver.js";
import type { PgliteThread } from "./thread.js";

/** PGlite has one connection, so statements take turns, and a transaction keeps its turn to the end. */
export function createEmbeddedDriver(
  thread: PgliteThread,
  inTurn: LimitFunction,
  inTransaction = false,
): Driver {
  const control = (text: string): Promise<unknown> =>
    thread.send({ kind: "query", text, params: [], rowsAs: "arrays" });

  return {
    query: ({ text, params, rowsAs, signal }) =>
      inTurn(() => {
        // A running statement cannot be stopped, but one that has not begun can be left out.
        signal?.throwIfAborted();
        return thread.send({ kind: "query", text, params, rowsAs });
      }),

    async copy(target, data): Promise<void> {
      const command = { kind: "copy", target, data: [...data].join("") } as const;
      await inTurn(() => thread.send(command));
    },

    transaction: (work, mode) =>
      inTurn(async () => {
        await control(inTransaction ? "savepoint nested" : mode === "snapshot" ? "begin read only" : "begin");
        const inner = createEmbeddedDriver(thread, pLimit(1), true);
        // Also waits for statements that `work` left behind, which must not outlive the transaction.
        const finish = (text: string): Promise<unknown> =>
          inner.query({ text, params: [], rowsAs: "arrays", prepare: false });
        try {
          const result = await work(inner);
          // After a statement failed, COMMIT rolls back in silence, whereas this throws.
          await finish("select");
          await control(inTransaction ? "release savepoint nested" : "commit");
          return result;
        } catch (error) {
          await finish(inTransaction ? "rollback to savepoint nested" : "rollback");
          if (inTransaction) await control("release savepoint nested");
          throw error;
        }
      }),
  };
}
