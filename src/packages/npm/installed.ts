// What is in node_modules, as npm, pnpm and Yarn lay it out.
import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { namesIn, realPath, upFrom } from "../disk.js";
import type { Ecosystem, Listed, Located, Lock, Project } from "../ecosystem.js";
import { type Graph, listGraph } from "../graph.js";
import { folderSource } from "../source/files.js";
import { type Manifest, namesNeeded, readManifest, repoOfManifest } from "./manifest.js";
import { packageLock } from "./package-lock.js";

function findPackage(from: string, name: string): string | null {
  const found = upFrom(from).find((folder) => existsSync(join(folder, "node_modules", name, "package.json")));
  return found ? realPath(join(found, "node_modules", name)) : null;
}

/** For a project with no lock file: what its manifest leads to. */
function listInstalled(root: string): Listed[] {
  const graph: Graph = new Map();
  const folders = new Set([root]);
  for (const folder of folders) {
    const manifest = readManifest(folder);
    if (!manifest) continue;
    const find = (name: string): string[] => [findPackage(folder, name) ?? []].flat();
    const { name = "", version = null } = manifest;
    const isOwn = folder === root || !folder.includes(`${sep}node_modules${sep}`);
    const needs = namesNeeded(manifest).flatMap(find);
    const developmentNeeds = folder === root ? Object.keys(manifest.devDependencies).flatMap(find) : [];
    graph.set(folder, {
      release: isOwn ? null : { ecosystem: "npm", name, version, repo: null },
      needs,
      developmentNeeds,
    });
    for (const other of [...needs, ...developmentNeeds]) folders.add(other);
  }
  return listGraph(graph, [graph.get(root) ?? []].flat());
}

function packagesIn(modules: string): string[] {
  return namesIn(modules).flatMap((name) => {
    const path = join(modules, name);
    if (name.startsWith("@")) return namesIn(path).map((inScope) => join(path, inScope));
    if (name === ".pnpm")
      return namesIn(path).flatMap((slot) => packagesIn(join(path, slot, "node_modules")));
    return name.startsWith(".") ? [] : path;
  });
}

/** Every package below these folders, by name and then by version. */
function indexInstalled(starts: string[]): Map<string, Map<string, { folder: string; manifest: Manifest }>> {
  const index: ReturnType<typeof indexInstalled> = new Map();
  const folders = new Set(starts);
  for (const folder of folders) {
    for (const path of packagesIn(join(folder, "node_modules"))) folders.add(realPath(path) ?? path);
    const manifest = readManifest(folder);
    if (!manifest?.name || !manifest.version) continue;
    const versions = index.get(manifest.name) ?? new Map();
    if (!versions.has(manifest.version)) versions.set(manifest.version, { folder, manifest });
    index.set(manifest.name, versions);
  }
  return index;
}

function locate({ folder }: Project, lock: Lock | null): Located[] {
  const listed = lock?.listed ?? listInstalled(folder);
  if (listed.length === 0) return [];
  const index = indexInstalled(lock ? [folder, dirname(lock.path)] : upFrom(folder));
  return listed.flatMap((one): Located[] => {
    const versions = index.get(one.name);
    const found = versions?.get(one.version ?? "");
    if (found) return [{ ...one, repo: repoOfManifest(found.manifest), source: folderSource(found.folder) }];
    if (one.isConditional) return [];
    const missing = versions
      ? `${[...versions.keys()].join(" and ")} is installed in its place`
      : "it is not installed";
    return [{ ...one, source: { missing } }];
  });
}

export const npm: Ecosystem = {
  formats: [packageLock],
  isMember: (folder) => existsSync(join(folder, "package.json")),
  locate,
};
