// The files of an installed release, from a folder or an archive.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { unzipSync } from "fflate";
import { checkSize } from "../scan/engine/passed-over.js";
import { type Findings, kindOfFile } from "../scan/find-sites.js";
import { attempt } from "./disk.js";
import type { Source } from "./ecosystem.js";

/** docs/limits.md states these. Source maps are the largest files that are read. */
const MAX_READ_BYTES = 64 * 2 ** 20;
const MAX_UNPACKED_BYTES = 500 * 2 ** 20;

export interface SourceFiles {
  /** From the package's root, with `/`. */
  paths: string[];
  /** Throws if the file cannot be read. */
  read(path: string): string;
  /** For source that the finder cannot take as it is. */
  findSites?(texts: Map<string, string>): Promise<Findings>;
}

/** Links are not followed, and a `node_modules` holds other packages. */
export function listFolder(
  root: string,
  folder: string,
  enters: (path: string) => boolean = () => true,
): string[] {
  const entries = attempt(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (!entry.isDirectory()) return entry.isFile() ? path : [];
    return entry.name !== "node_modules" && enters(path) ? listFolder(root, path, enters) : [];
  });
}

export function folderSource(root: string, list: () => string[] = () => listFolder(root, "")): Source {
  const read = (path: string): string => {
    checkSize(statSync(join(root, path)).size, MAX_READ_BYTES);
    return new TextDecoder().decode(readFileSync(join(root, path)));
  };
  return { location: root, open: () => ({ paths: list().sort(), read }) };
}

function unpack(archive: string, wants: (name: string) => boolean): Record<string, Uint8Array> {
  let bytes = 0;
  return unzipSync(readFileSync(archive), {
    filter({ name, originalSize }) {
      if (!wants(name)) return false;
      bytes += originalSize;
      checkSize(bytes, MAX_UNPACKED_BYTES);
      return true;
    },
  });
}

export function readFromArchive(archive: string, name: string): string {
  return new TextDecoder().decode(unpack(archive, (other) => other === name)[name]);
}

/** A zip file. `folder` is the package's root in it, and ends in `/`. */
export function archiveSource(
  archive: string,
  { folder = "", only = /./ }: { folder?: string; only?: RegExp } = {},
): Source {
  const isRead = (path: string): boolean =>
    kindOfFile(path) !== null || /\.map$|(?:^|\/)package\.json$/.test(path);
  const open = (): SourceFiles => {
    const files = unpack(archive, (name) => name.startsWith(folder) && only.test(name) && isRead(name));
    return {
      paths: Object.keys(files)
        .map((name) => name.slice(folder.length))
        .sort(),
      read: (path) => new TextDecoder().decode(files[folder + path]),
    };
  };
  return { location: archive, open };
}
