// Cargo.lock, Cargo's registry and checkouts, and vendor/.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { expandFolders, foldersIn, readDocument } from "./disk.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  type LockFile,
  notInstalled,
  type Project,
} from "./ecosystem.js";
import { type Graph, listGraph } from "./graph.js";
import { repoOfAddress, repoOfLink } from "./repo.js";
import { folderSource } from "./source-files.js";

const lockShape = z.object({
  package: z.array(
    z.object({
      name: z.string(),
      version: z.string(),
      /** A crate without one is a folder of the project. */
      source: z.string().optional(),
      /** Each a name, and then a version and a source as far as they are needed to tell it from others. */
      dependencies: z.array(z.string()).default([]),
    }),
  ),
});

const text = z.string().optional().catch(undefined);
/** `package` is the crate's name, where the key is another. */
const needs = z.record(z.string(), z.object({ package: text }).catch({ package: undefined })).default({});
const needsShape = z.object({ dependencies: needs, "dev-dependencies": needs, "build-dependencies": needs });
const manifestShape = needsShape.extend({
  package: z.object({ name: text, version: text, repository: text, homepage: text }).prefault({}),
  target: z.record(z.string(), needsShape).default({}),
  workspace: z.object({ members: z.array(z.string()).default([]), dependencies: needs }).prefault({}),
});
type Manifest = z.output<typeof manifestShape>;

function readManifest(folder: string): Manifest | null {
  return readDocument(join(folder, "Cargo.toml"), parseToml, manifestShape);
}

/** The lock file does not say which crates only tests and build scripts need. */
function toolsOf(manifest: Manifest, root: Manifest): Set<string> {
  const named = (kind: keyof z.output<typeof needsShape>): string[] =>
    [manifest, ...Object.values(manifest.target)]
      .flatMap((part) => Object.entries(part[kind]))
      .map(([key, need]) => need.package ?? root.workspace.dependencies[key]?.package ?? key);
  const needed = named("dependencies");
  return new Set(
    [...named("dev-dependencies"), ...named("build-dependencies")].filter((name) => !needed.includes(name)),
  );
}

function read({ text: lockText, folder, member }: LockFile): Listed[] {
  const crates = lockShape.parse(parseToml(lockText)).package;
  const versions = new Map(crates.map(({ name, version }) => [name, version]));
  const root = readManifest(folder);
  const tools = new Map<string | undefined, Set<string>>();
  for (const path of expandFolders(folder, [".", member, ...(root?.workspace.members ?? [])])) {
    const manifest = readManifest(path);
    if (root && manifest) tools.set(manifest.package.name, toolsOf(manifest, root));
  }

  const graph: Graph = new Map();
  for (const { name, version, source, dependencies } of crates) {
    const keys = (forDevelopment: boolean): string[] =>
      dependencies.flatMap((need) => {
        const [other = "", itsVersion = versions.get(other)] = need.split(" ");
        return (!source && tools.get(name)?.has(other) === true) === forDevelopment
          ? `${other} ${itsVersion}`
          : [];
      });
    const [, address, revision] = /^git\+(.*)#(\w+)$/.exec(source ?? "") ?? [];
    const release = source
      ? { ecosystem: "cargo", name, version, repo: repoOfAddress(address), revision }
      : null;
    graph.set(`${name} ${version}`, { release, needs: keys(false), developmentNeeds: keys(true) });
  }
  const wanted = readManifest(join(folder, member))?.package.name;
  const roots = crates.filter(({ name, source }) => !source && (member === "" || name === wanted));
  return listGraph(
    graph,
    roots.flatMap(({ name, version }) => graph.get(`${name} ${version}`) ?? []),
  );
}

function locate({ env, home }: Project, lock: Lock | null): Located[] {
  if (!lock) return [];
  const cargoHome = env.CARGO_HOME ?? join(home, ".cargo");
  const vendor = join(dirname(lock.path), "vendor");
  const stores = [vendor, ...foldersIn(join(cargoHome, "registry/src"))];
  const checkouts = expandFolders(cargoHome, ["git/checkouts/*/*"]);

  return lock.listed.map((one) => {
    const inCheckouts = checkouts
      .filter((checkout) => one.revision?.startsWith(basename(checkout)))
      .flatMap((checkout) => expandFolders(checkout, [".", "*", "*/*"]));
    for (const folder of [
      ...inCheckouts,
      join(vendor, one.name),
      ...stores.map((store) => join(store, `${one.name}-${one.version}`)),
    ]) {
      const crate = readManifest(folder)?.package;
      // In a checkout, a crate may inherit its version.
      if (crate?.name !== one.name || (crate.version ?? one.version) !== one.version) continue;
      const repo = repoOfAddress(crate.repository) ?? repoOfLink(crate.homepage) ?? one.repo;
      return { ...one, repo, source: folderSource(folder) };
    }
    return { ...one, source: notInstalled() };
  });
}

export const cargo: Ecosystem = {
  name: "cargo",
  formats: [
    {
      title: "a Cargo lock file",
      fileName: /^Cargo\.lock$/,
      signature: /^# This file is automatically @generated by Cargo/,
      read,
    },
  ],
  isMember: (folder) => existsSync(join(folder, "Cargo.toml")),
  locate,
};
