// PGlite does not lock its folder, and two processes on one folder lose data with no error.
//
// Each process puts a claim file of its own into locks/, and then looks for others. Of two that start
// together at least one sees the other, and removing a dead process's claim cannot remove a live one.
import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, UserFault } from "../../record/faults.js";

const ATTEMPTS = 4;
const MAX_RETRY_DELAY_MS = 100;
const HEARTBEAT_MS = 5_000;
const DEAD_AFTER_MS = 60_000;

export class FolderInUse extends UserFault {
  override readonly name: string = "FolderInUse";
}

/** All in the file's name, so that a claim is never seen half written. */
interface Claim {
  pid: number;
  started: string;
  host: string;
}

function parseClaim(name: string): Claim {
  const [pid, started = "", host = ""] = name.split("+");
  return { pid: Number(pid), started, host };
}

/** Tells a process from a later one with the same id, as is usual in a container. Linux only. */
async function startTimeOf(pid: number): Promise<string> {
  const status = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
  const [state, ...fields] = status.slice(status.lastIndexOf(")") + 2).split(" ");
  return state === "Z" ? "ended" : (fields[18] ?? "");
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

async function isAlive(path: string, { pid, started, host }: Claim): Promise<boolean> {
  if (host === encodeURIComponent(hostname())) return exists(pid) && (await startTimeOf(pid)) === started;
  // A process of another machine or container cannot be asked, so it counts as alive while it touches its claim.
  const file = await stat(path).catch(() => null);
  return file !== null && Date.now() - file.mtimeMs < DEAD_AFTER_MS;
}

async function findRival(locks: string, ownName: string): Promise<Claim | undefined> {
  for (const name of await readdir(locks)) {
    if (name === ownName || !/^\d+\+/.test(name)) continue;
    const claim = parseClaim(name);
    if (await isAlive(join(locks, name), claim)) return claim;
    await rm(join(locks, name), { force: true });
  }
  return undefined;
}

/** Takes the folder for this process, and returns the function that gives it back. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const locks = join(folder, "locks");
  await mkdir(locks, { recursive: true, mode: 0o700 });
  const name = [
    process.pid,
    await startTimeOf(process.pid),
    encodeURIComponent(hostname()),
    randomUUID(),
  ].join("+");
  const path = join(locks, name);

  for (let attempt = 1; ; attempt++) {
    await writeFile(path, "");
    const rival = await findRival(locks, name);
    if (!rival) break;
    await rm(path);
    if (attempt === ATTEMPTS) {
      throw new FolderInUse(
        `The embedded database in ${folder} is in use by process ${rival.pid} on ${rival.host}. ` +
          "Stop it, choose another ERRGRAPH_DATA_DIR, or set DATABASE_URL to share a Postgres.",
      );
    }
    await sleep(Math.random() * MAX_RETRY_DELAY_MS);
  }

  const heartbeat = setInterval(
    () => utimes(path, new Date(), new Date()).catch(() => {}),
    HEARTBEAT_MS,
  ).unref();
  return async () => {
    clearInterval(heartbeat);
    await rm(path, { force: true });
  };
}
