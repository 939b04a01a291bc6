// The files of an installed release.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { attempt } from "../disk.js";

export interface SourceFiles {
  root: string;
  /** From the package's root, with `/`. */
  paths: string[];
}

/** Links are not followed, and a `node_modules` holds other packages. */
function listFolder(root: string, folder: string): string[] {
  const entries = attempt(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : listFolder(root, path);
    return entry.isFile() ? path : [];
  });
}

export function folderSource(root: string): { location: string; open(): SourceFiles } {
  return { location: root, open: () => ({ root, paths: listFolder(root, "").sort() }) };
}
