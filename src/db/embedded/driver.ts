// A driver for PGlite's one connection, whether that is in a thread of this process or in a running server.
import pLimit, { type LimitFunction } from "p-limit";
import { codeOf, DatabaseFault, messageOf } from "../../record/faults.js";
import type { Driver, TransactionMode } from "../driver.js";
import { explainFault } from "../faults.js";

/** Inside a transaction, `begin` makes a savepoint. A `commit` that fails has rolled back. */
export type Command =
  | { kind: "query"; text: string; params: unknown[]; rowsAs: "objects" | "arrays" }
  | { kind: "copy"; target: string; data: string }
  | { kind: "begin"; mode: TransactionMode }
  | { kind: "commit" | "rollback" };

export type Reply =
  | { rows: unknown[] }
  | {
      failure: {
        message: string;
        code: string | undefined;
        publicCode: DatabaseFault["publicCode"] | undefined;
      };
    };

export function toFailure(error: unknown): Reply {
  const publicCode = error instanceof DatabaseFault ? error.publicCode : undefined;
  return { failure: { message: messageOf(error), code: codeOf(error), publicCode } };
}

/** Statements wait in `queue`, and a transaction keeps its turn to the end. */
export function createEmbeddedDriver(
  send: (command: Command) => Promise<Reply>,
  queue: LimitFunction,
): Driver {
  // Replies carry no ids, so a command is sent only when the last has been answered.
  const oneAtATime = pLimit(1);
  async function run(command: Command): Promise<unknown[]> {
    const reply = await oneAtATime(send, command);
    if ("rows" in reply) return reply.rows;
    if (reply.failure.publicCode) throw new DatabaseFault(reply.failure.publicCode, reply.failure.message);
    throw explainFault(Object.assign(new Error(reply.failure.message), { code: reply.failure.code }));
  }

  const driverOn = (inTurn: LimitFunction): Driver => ({
    query: ({ text, params, rowsAs, signal }) =>
      inTurn(() => {
        // A running statement cannot be stopped, but one that has not begun can be left out.
        signal?.throwIfAborted();
        return run({ kind: "query", text, params, rowsAs });
      }),

    async copy(target, data): Promise<void> {
      await inTurn(run, { kind: "copy", target, data: [...data].join("") });
    },

    transaction: (work, mode) =>
      inTurn(async () => {
        await run({ kind: "begin", mode });
        // The end waits in the same queue, behind any statement that `work` did not await.
        const inner = pLimit(1);
        const result = await work(driverOn(inner)).catch(async (error: unknown) => {
          await inner(run, { kind: "rollback" });
          throw error;
        });
        await inner(run, { kind: "commit" });
        return result;
      }),
  });
  return driverOn(queue);
}
