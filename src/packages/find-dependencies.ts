// A project's folder, to the releases that it runs and where each is installed.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, relative, resolve, sep } from "node:path";
import { UserFault } from "../record/faults.js";
import type { Dependency } from "../record/packages.js";
import { conventionOfFolder } from "../scan/project/conventions.js";
import { foldersIn, namesIn, realPath, upFrom } from "./disk.js";
import type { Ecosystem, Located, Lock, LockFormat, Source } from "./ecosystem.js";
import { ECOSYSTEMS, SBOM_FORMATS } from "./ecosystems.js";
import { type DependencyList, type ListOptions, readLockFile, toDependencyList } from "./lock-file.js";

/** How far below a folder the lock files of its parts are looked for. */
const MAX_DEPTH = 2;
const NOT_THE_SERVICE =
  /^(?:docs?|examples?|samples?|demos?|bench(?:marks?)?|tools|scripts|fixtures|templates?|website)$/i;
/** Beside the project, and where CycloneDX's plugins for Maven and Gradle write. */
const SBOM_FOLDERS = ["", "target", "build/reports", "build/reports/cyclonedx"];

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

interface ProjectDependencies extends DependencyList<InstalledDependency> {
  /** The lock files that were read, from the project's folder. */
  lockFiles: string[];
}

/** A workspace does not reach beyond its checkout. */
function foldersOfWorkspace(folder: string): string[] {
  const folders = upFrom(folder);
  const top = folders.findIndex((one) => existsSync(join(one, ".git")));
  return top < 0 ? folders : folders.slice(0, top + 1);
}

async function lockIn(formats: LockFormat[], place: string, member = ""): Promise<Lock | null> {
  const names = namesIn(place);
  for (const format of formats) {
    const name = names.find((one) => format.fileName.test(one));
    const path = join(place, name ?? "");
    // An empty requirements.txt is no fault in a folder, as nobody asked for that file.
    if (name && statSync(path, { throwIfNoEntry: false })?.size)
      return { path, listed: await readLockFile(path, format, member) };
  }
  return null;
}

async function lockAbove({ formats, isMember }: Ecosystem, folder: string): Promise<Lock | null> {
  for (const place of isMember?.(folder) ? foldersOfWorkspace(folder).slice(1) : []) {
    const lock = await lockIn(formats, place, relative(place, folder).replaceAll(sep, "/"));
    if (lock && lock.listed.length > 0) return lock;
  }
  return null;
}

function partsOf(folder: string): string[] {
  const beside = namesIn(folder);
  return foldersIn(folder).filter(
    (part) =>
      !NOT_THE_SERVICE.test(basename(part)) && !conventionOfFolder(basename(part), beside, namesIn(part)),
  );
}

/** The folder's own lock file, or its workspace's. Without one, those of its parts, such as `backend/` and `web/`. */
async function findLocks(ecosystem: Ecosystem, folder: string, depth = 0): Promise<[folder: string, Lock][]> {
  const own =
    (await lockIn(ecosystem.formats, folder)) ?? (depth === 0 ? await lockAbove(ecosystem, folder) : null);
  const locks: [string, Lock][] = own ? [[folder, own]] : [];
  if (depth === MAX_DEPTH || (own && !ecosystem.locksEachModule)) return locks;
  for (const part of partsOf(folder)) locks.push(...(await findLocks(ecosystem, part, depth + 1)));
  return locks;
}

async function findSbom(folder: string): Promise<Lock | null> {
  for (const place of SBOM_FOLDERS) {
    const sbom = await lockIn(SBOM_FORMATS, join(folder, place));
    if (sbom) return sbom;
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
  const { env = process.env, python } = options;
  const project = { folder, python: python ? resolve(python) : null, env, home: env.HOME ?? homedir() };
  const sbom = await findSbom(folder);
  const read = new Set(sbom ? [sbom.path] : []);
  const located: Located[][] = [];

  for (const ecosystem of ECOSYSTEMS) {
    const locks = await findLocks(ecosystem, folder);
    for (const [part, lock] of locks) {
      read.add(lock.path);
      located.push(ecosystem.locate({ ...project, folder: part }, lock));
    }
    if (locks.some(([part]) => part === folder)) continue;
    // An SBOM stands in for a lock file, which Maven does not have.
    const listed =
      (locks.length === 0 && sbom?.listed.filter((one) => one.ecosystem === ecosystem.name)) || [];
    const standIn = sbom && listed.length > 0 ? { path: join(folder, basename(sbom.path)), listed } : null;
    // If its parts have lock files, those list the Python packages, and the environment adds none.
    located.push(ecosystem.locate(locks.length > 0 ? { ...project, python: null } : project, standIn));
  }
  const others = sbom?.listed.filter((one) => !ECOSYSTEMS.some(({ name }) => name === one.ecosystem)) ?? [];
  located.push(
    others.map((one) => ({ ...one, source: { missing: `${one.ecosystem} packages are not scanned` } })),
  );

  // Of two parts that run one release, the one that has it installed comes first.
  const all = located.flat().sort((a, b) => Number("missing" in a.source) - Number("missing" in b.source));
  const lockFiles = [...read].map((file) => relative(folder, file).replaceAll(sep, "/"));
  return { ...toDependencyList(all, options, ({ source }) => ({ source })), lockFiles };
}
