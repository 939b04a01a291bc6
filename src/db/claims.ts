// A claim is a file whose name says which process it belongs to, so that others can tell whether that still runs.
import { randomUUID } from "node:crypto";
import { readFile, stat, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { codeOf } from "../record/faults.js";

const HEARTBEAT_MS = 5_000;
const DEAD_AFTER_MS = 60_000;

/** All in the file's name, so that a claim is never seen half written. */
export interface Claim {
  pid: number;
  started: string;
  host: string;
}

export function parseClaim(name: string): Claim {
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

export async function isAlive(path: string, { pid, started, host }: Claim): Promise<boolean> {
  if (host === encodeURIComponent(hostname())) return exists(pid) && (await startTimeOf(pid)) === started;
  // A process of another machine or container cannot be asked, so it counts as alive while it touches its claim.
  const file = await stat(path).catch(() => null);
  return file !== null && Date.now() - file.mtimeMs < DEAD_AFTER_MS;
}

export async function newClaimName(): Promise<string> {
  return [process.pid, await startTimeOf(process.pid), encodeURIComponent(hostname()), randomUUID()].join(
    "+",
  );
}

/** Keeps touching the file, and returns the function that stops that. */
export function keepAlive(path: string): () => void {
  const heartbeat = setInterval(
    () => utimes(path, new Date(), new Date()).catch(() => {}),
    HEARTBEAT_MS,
  ).unref();
  return () => clearInterval(heartbeat);
}
