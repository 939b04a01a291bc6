// Runs other processes' statements on the embedded database, so that commands work while the server does.

import { randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import pLimit from "p-limit";
import { DatabaseFault } from "../../record/faults.js";
import type { Connection, Driver } from "../driver.js";
import { DEFAULT_PATIENCE } from "../opening.js";
import { type Command, createEmbeddedDriver, type Reply, toFailure } from "./driver.js";
import { type Channel, createChannel, listenAndPublish, readAddress, withdrawAddress } from "./socket.js";

const DONE: Reply = { rows: [] };
const WATCH_INTERVAL_MS = 250;

interface RelayOptions {
  driver: Driver;
  /** Whether anybody waits for the connection. */
  isBackedUp(): boolean;
  maxStallSeconds?: number;
}

interface Client {
  channel: Channel<Reply, Command>;
  /** Like the channel's `receive`, for when the client holds the connection. */
  receivePromptly(): Promise<Command>;
}

class RolledBack extends Error {}

function createClient(
  socket: Socket,
  { isBackedUp, maxStallSeconds = DEFAULT_PATIENCE.maxStallSeconds }: RelayOptions,
): Client {
  const channel = createChannel<Reply, Command>(socket);
  return {
    channel,
    receivePromptly(): Promise<Command> {
      let stalledMs = 0;
      const watch = setInterval(() => {
        if (isBackedUp()) stalledMs += WATCH_INTERVAL_MS;
        if (stalledMs >= maxStallSeconds * 1000) socket.destroy();
      }, WATCH_INTERVAL_MS);
      return channel.receive().finally(() => clearInterval(watch));
    },
  };
}

/** Ends only by a command to commit. A client that goes away makes it throw, which rolls back. */
async function followTransaction(client: Client, tx: Driver): Promise<void> {
  client.channel.send(DONE);
  for (;;) {
    const command = await client.receivePromptly();
    if (command.kind === "commit") return;
    if (command.kind === "rollback") throw new RolledBack();
    client.channel.send(await carryOut(client, tx, command));
  }
}

async function carryOut(client: Client, driver: Driver, command: Command): Promise<Reply> {
  try {
    if (command.kind === "query") return { rows: await driver.query({ ...command, prepare: false }) };
    if (command.kind === "copy") await driver.copy(command.target, [command.data]);
    if (command.kind === "begin")
      await driver.transaction((tx) => followTransaction(client, tx), command.mode);
    return DONE;
  } catch (error) {
    return error instanceof RolledBack ? DONE : toFailure(error);
  }
}

async function attend(socket: Socket, secret: Buffer, options: RelayOptions): Promise<void> {
  const client = createClient(socket, options);
  const { channel } = client;
  if (!timingSafeEqual(await channel.take(secret.length), secret)) return;
  channel.send(DONE);
  for (;;) channel.send(await carryOut(client, options.driver, await channel.receive()));
}

/** Returns the function that stops it, which rolls back whatever its clients have not committed. */
export async function startRelay(folder: string, options: RelayOptions): Promise<() => Promise<void>> {
  const secret = randomUUID();
  const sockets = new Set<Socket>();
  const server = createServer(async (socket) => {
    sockets.add(socket);
    // Every visit ends with the socket closing, which is no failure.
    await attend(socket, Buffer.from(secret), options).catch(() => {});
    sockets.delete(socket);
    socket.destroy();
  });
  async function stop(): Promise<void> {
    const closed = once(server.close(), "close");
    for (const socket of sockets) socket.destroy();
    await closed;
    await withdrawAddress(folder);
  }

  try {
    await listenAndPublish(server, folder, secret);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}

/** Throws if no server offers the folder's database to this user. */
export async function joinServer(folder: string): Promise<Connection> {
  const { path, secret } = await readAddress(folder);
  const socket = connect(path);
  const channel = createChannel<Command, Reply>(socket);
  socket.write(secret);
  await channel.receive();

  function send(command: Command): Promise<Reply> {
    channel.send(command);
    return channel.receive().catch(() => {
      throw new DatabaseFault(
        "DATABASE_UNAVAILABLE",
        `The server that holds ${folder} has stopped, or this command kept it waiting for ${DEFAULT_PATIENCE.maxStallSeconds} s. ` +
          "What was unfinished has been rolled back. Run the command again.",
      );
    });
  }

  const queue = pLimit(1);
  const driver = createEmbeddedDriver(send, queue);
  return {
    ...driver,
    size: 1,
    lookUps: driver,
    borrowed: true,
    close: () => queue(async () => void socket.destroy()),
  };
}
