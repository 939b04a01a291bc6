// The socket between a server that holds an embedded database and the commands that work through it. It lies
// in a folder that only its owner can enter. A client must also know a secret from there, as on Windows it is a
// named pipe, which has no folder.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import type { Server, Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { z } from "zod";

/** Grows when commands or replies change, so that programs that would misread each other do not meet. */
const PROTOCOL = 1;
/** macOS allows the fewest. A longer path would be cut, and name some other place. */
const MAX_SOCKET_PATH_BYTES = 103;

const addressShape = z.object({ protocol: z.literal(PROTOCOL), path: z.string(), secret: z.string() });
type Address = z.infer<typeof addressShape>;

const relayFolder = (folder: string): string => join(folder, "pgdata.relay");
const addressFile = (folder: string): string => join(relayFolder(folder), "address.json");

async function listenAt(server: Server, path: string): Promise<string> {
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) throw new Error(`${path} is too long for a socket`);
  await once(server.listen(path), "listening");
  return path;
}

async function listen(server: Server, folder: string): Promise<string> {
  if (process.platform === "win32") return listenAt(server, `\\\\.\\pipe\\errgraph-${randomUUID()}`);
  try {
    return await listenAt(server, join(relayFolder(folder), "socket"));
  } catch {
    // The path is too long, or the file system has no sockets.
    const elsewhere = await mkdtemp(join(tmpdir(), "errgraph-"));
    server.once("close", () => rm(elsewhere, { recursive: true, force: true }).catch(() => {}));
    return listenAt(server, join(elsewhere, "socket"));
  }
}

/** Only for the process that holds the folder. It also clears away what a killed server left. */
export function withdrawAddress(folder: string): Promise<void> {
  return rm(relayFolder(folder), { recursive: true, force: true });
}

export async function listenAndPublish(server: Server, folder: string, secret: string): Promise<void> {
  await mkdir(relayFolder(folder), { mode: 0o700 });
  const address: Address = { protocol: PROTOCOL, path: await listen(server, folder), secret };
  await writeFile(addressFile(folder), JSON.stringify(address), { mode: 0o600 });
}

/** Throws if no server has published one that this user may read. */
export async function readAddress(folder: string): Promise<Address> {
  return addressShape.parse(JSON.parse(await readFile(addressFile(folder), "utf8")));
}

const LENGTH_BYTES = 4;

export interface Channel<Sent, Received> {
  send(message: Sent): void;
  /** Like `take`, it rejects once the socket has closed. */
  receive(): Promise<Received>;
  /** Exactly this many raw bytes. */
  take(length: number): Promise<Buffer>;
}

/** Messages travel as their length, then their structured clone: what a worker thread would be sent. */
export function createChannel<Sent, Received>(socket: Socket): Channel<Sent, Received> {
  const chunks: AsyncIterator<Buffer> = socket[Symbol.asyncIterator]();
  let rest: Buffer = Buffer.alloc(0);
  // The next read reports it.
  socket.on("error", () => {});

  async function take(length: number): Promise<Buffer> {
    const parts = [rest];
    for (let size = rest.length; size < length; ) {
      const next = await chunks.next();
      if (next.done) throw new Error("The other side has closed the socket.");
      parts.push(next.value);
      size += next.value.length;
    }
    const bytes = parts.length === 1 ? rest : Buffer.concat(parts);
    rest = bytes.subarray(length);
    return bytes.subarray(0, length);
  }

  return {
    take,
    send(message): void {
      const body = serialize(message);
      const length = Buffer.alloc(LENGTH_BYTES);
      length.writeUInt32BE(body.length);
      socket.write(Buffer.concat([length, body]));
    },
    receive: async () => deserialize(await take((await take(LENGTH_BYTES)).readUInt32BE())),
  };
}
