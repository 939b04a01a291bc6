// A project's folder, to the releases that it runs and where each is installed.
import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { UserFault } from "../record/faults.js";
import type { Dependency } from "../record/packages.js";
import { namesIn, realPath, upFrom } from "./disk.js";
import type { Ecosystem, Located, Lock, Source } from "./ecosystem.js";
import { ECOSYSTEMS } from "./ecosystems.js";
import { type DependencyList, type ListOptions, readLockFile, toDependencyList } from "./lock-file.js";

export interface FindOptions extends ListOptions {
  /** A Python prefix or virtual environment. Without it, the project's own is looked for. */
  python?: string | undefined;
  /** Says where the ecosystems keep their caches. Without it, this process's. */
  env?: NodeJS.ProcessEnv | undefined;
}

export interface InstalledDependency extends Dependency {
  /** Has `missing`, as "it is not installed", if there is nothing to scan. */
  source: Source;
}

export interface ProjectDependencies extends DependencyList<InstalledDependency> {
  /** The lock files that were read, from the project's folder. */
  lockFiles: string[];
}

/** A workspace does not reach beyond its checkout. */
function foldersOfWorkspace(folder: string): string[] {
  const folders = upFrom(folder);
  const top = folders.findIndex((one) => existsSync(join(one, ".git")));
  return top < 0 ? folders : folders.slice(0, top + 1);
}

async function findLock({ formats, isMember }: Ecosystem, folder: string): Promise<Lock | null> {
  for (const place of isMember?.(folder) ? foldersOfWorkspace(folder) : [folder]) {
    const names = namesIn(place);
    for (const format of formats) {
      const name = names.find((one) => format.fileName.test(one));
      if (!name) continue;
      const path = join(place, name);
      const listed = await readLockFile(path, format, relative(place, folder).replaceAll(sep, "/"));
      if (place === folder || listed.length > 0) return { path, listed };
    }
  }
  return null;
}

/**
 * Lists a project's dependencies and its runtime, which counts as a direct one. It reads lock files and metadata
 * but no source, so it is quick. The list is empty if the folder has no lock file and nothing installed.
 */
export async function findDependencies(
  path: string,
  options: FindOptions = {},
): Promise<ProjectDependencies> {
  const folder = realPath(path);
  if (!folder) throw new UserFault(`Cannot list the dependencies of ${path}: there is no such folder.`);
  const project = {
    folder,
    python: options.python ? resolve(options.python) : null,
    env: options.env ?? process.env,
  };
  const lockFiles: string[] = [];
  const located: Located[] = [];
  for (const ecosystem of ECOSYSTEMS) {
    const lock = await findLock(ecosystem, folder);
    if (lock) lockFiles.push(relative(folder, lock.path));
    for (const one of ecosystem.locate(project, lock)) located.push(one);
  }
  return { ...toDependencyList(located, options, ({ source }) => ({ source })), lockFiles };
}
