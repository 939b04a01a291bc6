import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { BACKUP_NAME, backupFormat } from "../backup/format.js";
import { readEntries } from "../formats/read-entries.js";
import type { ReadOptions } from "../formats/read-options.js";
import { codeOf, messageOf, UserFault } from "../record/faults.js";
import type { SourceRemark } from "./report.js";
import type { Source } from "./source.js";

const SEEDS_FOLDER = fileURLToPath(new URL("../../seeds", import.meta.url));
/** Not `articles`: stored, they would fill the lists with families that hold no error. */
const STARTER_PARTS = ["errors", "families", "repos.yaml"];

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "you may not read it",
};

export function toFileFault(error: unknown): UserFault {
  return new UserFault(FILE_FAULTS[codeOf(error) ?? ""] ?? messageOf(error));
}

export function streamSource(
  name: string,
  size: number | null,
  open: () => AsyncIterable<Uint8Array>,
  options: ReadOptions = {},
): Source {
  async function* bytes(onBytes: (count: number) => void): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of open()) {
        onBytes(chunk.length);
        yield chunk;
      }
    } catch (error) {
      throw toFileFault(error);
    }
  }
  const notices: SourceRemark[] = [];
  const note = (cause: string): void => void notices.push({ source: name, cause });
  return {
    name,
    size,
    read: (onBytes) => readEntries(bytes(onBytes), backupFormat, { ...options, name, note }),
    conclude: async () => ({ notices }),
  };
}

export function failedSource(name: string, error: unknown): Source {
  return {
    name,
    size: 0,
    read: () => {
      throw error;
    },
  };
}

async function walk(
  path: string,
  visited: Set<string>,
  incidental: boolean,
  options: ReadOptions,
): Promise<Source[]> {
  try {
    const file = await stat(path);
    if (!file.isDirectory()) {
      // A pipe that the user names is read. One that merely lies in a folder would wait for ever.
      if (incidental && !file.isFile()) return [];
      // A backup that has lost even its header must still not pass for a stray file, or an empty list.
      const isBackup = basename(path).startsWith(`${BACKUP_NAME}.`);
      if (isBackup && file.isFile() && file.size === 0)
        throw new UserFault("the backup is empty: it was never finished");
      const source = streamSource(
        path,
        file.isFile() ? file.size : null,
        () => createReadStream(path),
        options,
      );
      return [{ ...source, incidental: incidental && !isBackup }];
    }
    const real = await realpath(path);
    if (visited.has(real)) return [];
    visited.add(real);
    const names = (await readdir(path)).filter((name) => !name.startsWith(".")).sort();
    const sources: Source[][] = [];
    for (const name of names) sources.push(await walk(join(path, name), visited, true, options));
    return sources.flat();
  } catch (error) {
    return [failedSource(path, toFileFault(error))];
  }
}

/** A file, the files under a folder except hidden ones, or standard input for `-`. */
export async function fileSources(path: string, options: ReadOptions = {}): Promise<Source[]> {
  return path === "-"
    ? [streamSource("standard input", null, () => process.stdin, options)]
    : walk(path, new Set(), false, options);
}

export async function starterSources(): Promise<Source[]> {
  const sources = await Promise.all(STARTER_PARTS.map((part) => fileSources(join(SEEDS_FOLDER, part))));
  return sources.flat().map((source) => ({ ...source, starter: true }));
}
