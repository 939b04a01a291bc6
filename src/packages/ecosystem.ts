// What errgraph must know of an ecosystem: its lock files, and where it installs.
import type { SourceFiles } from "./source-files.js";

/** A package, as a lock file or an environment names it. */
export interface Listed {
  ecosystem: string;
  name: string;
  /** Null where a file gives only a range. */
  version: string | null;
  direct: boolean;
  development: boolean;
  repo: string | null;
  /** Whether only some platforms install it. */
  isConditional?: boolean;
  /** The commit, for one that comes from git. */
  revision?: string | undefined;
  /** In Python, the optional parts of it that are asked for. */
  extras?: string[];
}

export interface LockFile {
  text: string;
  /** Where it lies, for the manifests beside it. */
  folder: string;
  /** The path from there of the one workspace member that is wanted. Empty for all. */
  member: string;
}

export interface LockFormat {
  /** As a sentence names it: "an npm lock file". */
  title: string;
  /** The name that its tool gives it. */
  fileName: RegExp;
  /** Other names that people give it. They count only for a file that the user names. */
  otherNames?: RegExp;
  /** How the start of one is known under any name. */
  signature: RegExp | null;
  /** Throws if the text is not of this format. */
  read(file: LockFile): Listed[];
}

export interface Project {
  folder: string;
  /** A Python prefix or virtual environment. */
  python: string | null;
  env: NodeJS.ProcessEnv;
  home: string;
}

/** A package's source, which is not read until it is opened, or the reason why it has none. */
export type Source = { location: string; open(): SourceFiles } | { missing: string };

/** `installed` holds the versions that are there instead. */
export function notInstalled(installed: string[] = []): Source {
  return {
    missing:
      installed.length > 0 ? `another version is installed (${installed.join(", ")})` : "it is not installed",
  };
}

export function runtime(
  ecosystem: string,
  name: string,
  version: string,
  repo: string,
  source: Source,
): Located {
  return { ecosystem, name, version, repo, source, direct: true, development: false };
}

export interface Located extends Listed {
  source: Source;
}

export interface Lock {
  path: string;
  listed: Listed[];
}

export interface Ecosystem {
  /** As a purl's type. */
  name: string;
  /** Where a folder has several, the first is read. */
  formats: LockFormat[];
  /** Whether a folder's lock file may lie further up, at the root of its workspace. */
  isMember?(folder: string): boolean;
  /** Whether a lock file leaves out the modules in the folders below it. */
  locksEachModule?: boolean;
  /** The project's packages, and its runtime. Without a lock file, those that are installed, if any. */
  locate(project: Project, lock: Lock | null): Located[];
}
