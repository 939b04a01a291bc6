// What git knows of the scanned folder. A repo's own configuration can make `git status` and `git diff` run
// programs, so only commands that read objects and settings are used.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { realpath } from "node:fs/promises";
import { promisify } from "node:util";
import { parseRemote, type Remote } from "./remote.js";

export interface Checkout {
  /** The top of the work tree. Paths are given from here, also when only a folder in it is scanned. */
  root: string;
  remote: Remote | null;
  commit: string | null;
  /** By path, the id of each file's content in that commit. */
  blobs: Map<string, string>;
}

/** Null if git fails or is missing. */
async function git(folder: string, ...args: string[]): Promise<string | null> {
  // A hook that runs a scan inherits variables that would point git at another repo.
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, ...inherited } = process.env;
  // With no protocol allowed, a partial clone cannot fetch a missing object.
  const env = { ...inherited, GIT_ALLOW_PROTOCOL: "none", GIT_NO_LAZY_FETCH: "1" };
  // Not `cwd`: Windows would look for git in that folder first.
  const command = ["-C", folder, "-c", "core.fsmonitor=false", ...args];
  return promisify(execFile)("git", command, { env, maxBuffer: 2 ** 28, timeout: 60_000 }).then(
    ({ stdout }) => stdout.trimEnd(),
    () => null,
  );
}

/** `origin`, else the first. */
async function findRemote(folder: string): Promise<Remote | null> {
  const lines = (await git(folder, "config", "--get-regexp", "^remote\\..*\\.url$"))?.split("\n") ?? [];
  const line = lines.find((one) => one.startsWith("remote.origin.url ")) ?? lines[0];
  return line ? parseRemote(line.slice(line.indexOf(" "))) : null;
}

async function listBlobs(folder: string, commit: string): Promise<Map<string, string>> {
  const listing = (await git(folder, "ls-tree", "-r", "-z", "--full-name", commit)) ?? "";
  return new Map([...listing.matchAll(/ blob (\w+)\t([^\0]+)/g)].map(([, id = "", path = ""]) => [path, id]));
}

/** Null outside a work tree, and for a folder that only lies in one, as an installed package does. */
export async function findCheckout(folder: string): Promise<Checkout | null> {
  const place = await git(folder, "rev-parse", "--is-inside-work-tree", "--show-cdup");
  const [isInside, wayUp = ""] = place?.split("\n") ?? [];
  if (isInside !== "true") return null;
  const root = await realpath(`${folder}/${wayUp}`);
  const commit = await git(folder, "rev-parse", "--verify", "HEAD");
  const blobs = commit ? await listBlobs(folder, commit) : new Map<string, string>();
  if (root !== folder && blobs.size === 0) return null;
  return { root, remote: await findRemote(folder), commit, blobs };
}

/** Whether the commit has the file as it is on disk, so that a permalink shows the right lines. */
export function isCommitted({ blobs }: Checkout, path: string, bytes: Buffer): boolean {
  const id = blobs.get(path);
  const matches = (content: Buffer): boolean =>
    createHash(id?.length === 64 ? "sha256" : "sha1")
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest("hex") === id;
  // A checkout on Windows changes the line ends.
  return matches(bytes) || matches(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
}
