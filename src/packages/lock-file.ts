// A lock file or an SBOM, to the dependencies that it lists.

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZodError } from "zod";
import { decodeFile } from "../formats/encoding.js";
import { codeOf, messageOf, UserFault } from "../record/faults.js";
import { type Dependency, MAX_DEPENDENCIES, namePackage } from "../record/packages.js";
import { compareText, excerpt } from "../record/text.js";
import { checkSize } from "../scan/engine/passed-over.js";
import type { Listed, Lock, LockFormat } from "./ecosystem.js";
import { ECOSYSTEMS, FORMATS } from "./ecosystems.js";

/** docs/limits.md states this. */
const MAX_LOCK_FILE_BYTES = 200 * 2 ** 20;
const HEAD_BYTES = 16_384;

export interface ListOptions {
  /** True keeps what only tests and tools need. */
  development?: boolean | undefined;
}

export interface DependencyList<Item extends Dependency = Dependency> {
  /** Each release once, in the order of their purls. */
  dependencies: Item[];
  /** How many were left out, as only development needs them. */
  developmentCount: number;
  /** Entries that name no release, such as `flask>=3`. */
  passedOver: { name: string; cause: string }[];
}

async function readStart(path: string, bytes: number): Promise<string> {
  return decodeFile(await buffer(createReadStream(path, { end: bytes - 1 })));
}

async function formatOf(path: string): Promise<LockFormat | undefined> {
  // A pipe can be read only once.
  if (!(await stat(path).catch(() => null))?.isFile()) return undefined;
  const name = basename(path);
  const head = await readStart(path, HEAD_BYTES).catch(() => "");
  return (
    FORMATS.find(({ fileName, otherNames }) => fileName.test(name) || otherNames?.test(name)) ??
    FORMATS.find(({ signature }) => signature?.test(head))
  );
}

/** What a file is, as "an npm lock file", if it lists dependencies. Only its name and its start are read. */
export async function kindOfDependencyFile(path: string): Promise<string | null> {
  return (await formatOf(path))?.title ?? null;
}

function describeFailure(error: unknown): string {
  const [issue] = error instanceof ZodError ? error.issues : [];
  const cause = issue ? `${issue.path.join(".") || "the whole"}: ${issue.message}` : messageOf(error);
  return excerpt(cause.split("\n")[0] ?? "", 300).replace(/[.:]$/, "");
}

export async function readLockFile(path: string, format: LockFormat, member: string): Promise<Listed[]> {
  try {
    checkSize((await stat(path)).size, MAX_LOCK_FILE_BYTES);
    const text = (await readStart(path, MAX_LOCK_FILE_BYTES)).replace(/\r\n?/g, "\n");
    const conflict = text.search(/^<{7} /m);
    if (conflict >= 0)
      throw new Error(`line ${text.slice(0, conflict).split("\n").length} starts a merge conflict`);
    // A failed command leaves an empty file, which must not empty a service's list.
    if (text.trim() === "") throw new Error("it is empty");
    return format.read({ text, folder: dirname(resolve(path)), member });
  } catch (error) {
    throw new UserFault(`Cannot read ${path} as ${format.title}: ${describeFailure(error)}.`, {
      cause: error,
    });
  }
}

/** A release that is listed twice is direct, or needed in production, if either entry is. */
export function toDependencyList<Item extends Listed, Extra>(
  listed: Item[],
  { development = false }: ListOptions,
  extraOf: (item: Item) => Extra,
): DependencyList<Dependency & Extra> {
  const byPurl = new Map<string, Dependency & Extra>();
  const passedOver = new Map<string, string>();
  for (const item of listed.toSorted((a, b) => Number(a.development) - Number(b.development))) {
    const purl = item.version && namePackage(item.ecosystem, item.name, item.version)?.purl;
    const known = purl && byPurl.get(purl);
    if (known) {
      known.direct ||= item.direct && item.development === known.development;
      known.repo ??= item.repo;
    } else if (purl) {
      byPurl.set(purl, {
        purl,
        direct: item.direct,
        development: item.development,
        repo: item.repo,
        ...extraOf(item),
      });
    } else if (development || !item.development) {
      passedOver.set(
        excerpt(item.name, 200),
        item.version ? "it has no valid package URL" : "it has no exact version",
      );
    }
  }
  const dependencies = [...byPurl.values()].filter((one) => development || !one.development);
  if (dependencies.length > MAX_DEPENDENCIES)
    throw new UserFault(
      `There are ${dependencies.length} dependencies; the limit for a service is ${MAX_DEPENDENCIES}.`,
    );
  return {
    dependencies: dependencies.sort((a, b) => compareText(a.purl, b.purl)),
    developmentCount: byPurl.size - dependencies.length,
    passedOver: [...passedOver].map(([name, cause]) => ({ name, cause })),
  };
}

/** Most lock files name no repos, but the metadata of what is installed from them does. */
function withRepos(lock: Lock, format: LockFormat): Listed[] {
  const project = { folder: dirname(lock.path), python: null, env: process.env, home: homedir() };
  const located = ECOSYSTEMS.find(({ formats }) => formats.includes(format))?.locate(project, lock) ?? [];
  const repos = new Map(located.map(({ name, version, repo }) => [`${name} ${version}`, repo]));
  return lock.listed.map((one) => ({ ...one, repo: repos.get(`${one.name} ${one.version}`) ?? one.repo }));
}

async function listedIn(path: string): Promise<Listed[]> {
  const format = await formatOf(path);
  if (format) return withRepos({ path: resolve(path), listed: await readLockFile(path, format, "") }, format);
  const cause = await stat(path).then(
    (found) =>
      found.isDirectory()
        ? "it is a folder; give its lock file, or scan it"
        : "it is neither a lock file nor an SBOM in CycloneDX or SPDX JSON. docs/dependencies.md lists what is read",
    (error) => (codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error)),
  );
  throw new UserFault(`Cannot read dependencies from ${path}: ${cause}.`);
}

/** Reads lock files and SBOMs as one list. A manifest beside one, such as package.json, tells what it does not. */
export async function readDependencyFiles(
  paths: string[],
  options: ListOptions = {},
): Promise<DependencyList> {
  return toDependencyList((await Promise.all(paths.map(listedIn))).flat(), options, () => ({}));
}
