// The database of a server that holds the folder, as a command sees it.
import { connect } from "node:net";
import pLimit, { type LimitFunction } from "p-limit";
import { UserFault } from "../../../record/faults.js";
import type { Connection, Driver } from "../../driver.js";
import { toError } from "../protocol.js";
import { readAddress } from "./address.js";
import { type Answer, createChannel, MAX_STALL_SECONDS, type Order } from "./channel.js";

type Ask = (order: Order) => Promise<unknown[]>;

function createRelayDriver(ask: Ask, inTurn: LimitFunction): Driver {
  return {
    query: ({ text, params, rowsAs, signal }) =>
      inTurn(() => {
        signal?.throwIfAborted();
        return ask({ kind: "query", text, params, rowsAs });
      }),

    async copy(target, data): Promise<void> {
      const order = { kind: "copy", target, data: [...data].join("") } as const;
      await inTurn(() => ask(order));
    },

    transaction: (work, mode) =>
      inTurn(async () => {
        await ask({ kind: "begin", mode });
        const inner = pLimit(1);
        let outcome: "commit" | "rollback" = "rollback";
        try {
          const result = await work(createRelayDriver(ask, inner));
          outcome = "commit";
          return result;
        } finally {
          // In its turn, after any statements that `work` left behind.
          await inner(() => ask({ kind: outcome }));
        }
      }),
  };
}

/** Throws if no server offers the folder's database to this user. */
export async function joinServer(folder: string): Promise<Connection> {
  const { path, secret } = await readAddress(folder);
  const socket = connect(path);
  const channel = createChannel<Order, Answer>(socket);
  socket.write(secret);
  await channel.receive();

  async function ask(order: Order): Promise<unknown[]> {
    channel.send(order);
    const answer = await channel.receive().catch(() => {
      throw new UserFault(
        `The server that holds ${folder} has stopped, or this command kept it waiting for ${MAX_STALL_SECONDS} s. ` +
          "What was unfinished has been rolled back. Run the command again.",
      );
    });
    if ("failure" in answer) throw toError(answer.failure);
    return answer.rows;
  }

  // Answers carry no ids, so not even a stray statement may overtake another.
  const wire = pLimit(1);
  const queue = pLimit(1);
  const driver = createRelayDriver((order) => wire(() => ask(order)), queue);
  return {
    ...driver,
    size: 1,
    lookUps: driver,
    borrowed: true,
    close: () => queue(async () => void socket.destroy()),
  };
}
