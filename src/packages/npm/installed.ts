// What is in node_modules, as npm, pnpm and Yarn lay it out.
import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { attempt, expandFolders, namesIn, realPath, upFrom } from "../disk.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  notInstalled,
  type Project,
} from "../ecosystem.js";
import { type Graph, listGraph } from "../graph.js";
import { archiveSource, folderSource, readFromArchive } from "../source-files.js";
import { type Manifest, manifestShape, namesNeeded, readManifest, repoOfManifest } from "./manifest.js";
import { nodeRuntime } from "./node.js";
import { packageLock } from "./package-lock.js";
import { pnpmLock } from "./pnpm-lock.js";
import { yarnLock } from "./yarn-lock.js";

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

/** Yarn's Plug'n'Play leaves each package in its archive, named as `@acme-http-npm-1.0.0-a5b208f4a4-10c0.zip`. */
function indexYarnCache({ env, home }: Project, root: string): Map<string, string> {
  if (!existsSync(join(root, ".pnp.cjs"))) return new Map();
  const shared = [
    env.YARN_GLOBAL_FOLDER,
    join(home, ".yarn/berry"),
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, "Yarn/Berry"),
  ];
  const caches = [...shared, join(root, ".yarn")].map((folder) => folder && join(folder, "cache"));
  return new Map(
    [...caches, env.YARN_CACHE_FOLDER].flatMap((cache) =>
      cache
        ? namesIn(cache).map((name) => [name.replace(/-\w{10}-\w+\.zip$/, ""), join(cache, name)] as const)
        : [],
    ),
  );
}

function locateInArchive(one: Listed, archive: string): Located {
  const folder = `node_modules/${one.name}/`;
  const manifest = attempt(() =>
    manifestShape.parse(JSON.parse(readFromArchive(archive, `${folder}package.json`))),
  );
  return { ...one, repo: manifest && repoOfManifest(manifest), source: archiveSource(archive, { folder }) };
}

function locate(project: Project, lock: Lock | null): Located[] {
  const { folder } = project;
  const listed = lock?.listed ?? listInstalled(folder);
  if (!lock && listed.length === 0) return [];
  const root = lock ? dirname(lock.path) : folder;
  const members = expandFolders(root, readManifest(root)?.workspaces ?? []);
  const index = indexInstalled(lock ? [folder, root, ...members] : upFrom(folder));
  const archives = indexYarnCache(project, root);

  const located = listed.flatMap((one): Located | [] => {
    const versions = index.get(one.name);
    const found = versions?.get(one.version ?? "");
    if (found) return { ...one, repo: repoOfManifest(found.manifest), source: folderSource(found.folder) };
    const archive = archives.get(`${one.name.replace("/", "-")}-npm-${one.version}`);
    if (archive) return locateInArchive(one, archive);
    return one.isConditional ? [] : { ...one, source: notInstalled([...(versions?.keys() ?? [])]) };
  });
  // Projects in every language have a package.json for their tools.
  const development = listed.length > 0 && listed.every((one) => one.development);
  return [...located, { ...nodeRuntime(), development }];
}

export const npm: Ecosystem = {
  name: "npm",
  formats: [pnpmLock, yarnLock, packageLock],
  isMember: (folder) => existsSync(join(folder, "package.json")),
  locate,
};
