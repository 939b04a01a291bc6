import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import pLimit from "p-limit";
import { messageOf, UserFault } from "../../record/faults.js";
import type { Connection, Statement } from "../driver.js";
import { createEmbeddedDriver } from "./driver.js";
import { FolderInUse, lockFolder } from "./folder-lock.js";
import { joinServer, startRelay } from "./relay.js";
import { withdrawAddress } from "./socket.js";
import { startPgliteThread } from "./thread.js";

/** Answered once Postgres has started, and fails if it cannot. */
const FIRST_STATEMENT: Statement = { text: "select", params: [], rowsAs: "arrays", prepare: false };

/** In a thread of its own, as it leaves 400 MB of garbage that would not be collected for minutes. */
async function makeCluster(dataDir: string): Promise<void> {
  const thread = startPgliteThread(dataDir);
  await createEmbeddedDriver(thread.send, pLimit(1)).query(FIRST_STATEMENT).finally(thread.close);
}

async function startOn(folder: string, serving: boolean): Promise<Connection> {
  const dataDir = join(folder, "pgdata");
  // Stands while the cluster is being made: what a killed process left of one cannot be opened.
  const unfinished = join(folder, "pgdata.unfinished");
  if (existsSync(unfinished)) await rm(dataDir, { recursive: true, force: true });
  if (!existsSync(dataDir)) {
    await writeFile(unfinished, "");
    await makeCluster(dataDir);
    await rm(unfinished);
  }

  const thread = startPgliteThread(dataDir);
  const queue = pLimit(1);
  const driver = createEmbeddedDriver(thread.send, queue);
  let stopRelay: (() => Promise<void>) | undefined;
  try {
    await driver.query(FIRST_STATEMENT);
    if (serving) stopRelay = await startRelay(folder, { driver, isBackedUp: () => queue.pendingCount > 0 });
  } catch (error) {
    await thread.close();
    throw error;
  }
  return {
    ...driver,
    size: 1,
    lookUps: driver,
    async close(): Promise<void> {
      try {
        await stopRelay?.();
      } finally {
        await queue(thread.close);
      }
    },
  };
}

async function takeFolder(folder: string, serving: boolean): Promise<Connection> {
  let unlock: (() => Promise<void>) | undefined;
  try {
    unlock = await lockFolder(folder);
    await withdrawAddress(folder);
    const connection = await startOn(folder, serving);
    return { ...connection, close: () => connection.close().finally(unlock) };
  } catch (error) {
    await unlock?.();
    if (error instanceof UserFault) throw error;
    throw new UserFault(
      `Cannot open the embedded database in ${folder}: ${messageOf(error)}. Set ERRGRAPH_DATA_DIR to a folder that you can write to.`,
    );
  }
}

/** A server must hold the folder itself. Any other process works through the server that holds it, if one does. */
export async function openEmbedded(dataDir: string, serving: boolean): Promise<Connection> {
  const folder = resolve(dataDir);
  try {
    return await takeFolder(folder, serving);
  } catch (error) {
    if (serving || !(error instanceof FolderInUse)) throw error;
    return joinServer(folder).catch(() => Promise.reject(error));
  }
}
