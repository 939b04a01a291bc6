// npm's package-lock.json and npm-shrinkwrap.json, versions 1 to 3.
import { posix } from "node:path";
import { z } from "zod";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import { type Graph, type GraphNode, inferRoot, listGraph } from "../graph.js";
import { manifestShape, namesNeeded, readManifest } from "./manifest.js";

const entryShape = manifestShape.extend({
  link: z.boolean().optional(),
  resolved: z.string().optional().catch(undefined),
});
type Entries = Map<string, z.output<typeof entryShape>>;

/** Version 1 nests its entries as the folders nest. */
const nestedShape = z.object({
  version: z.string().optional(),
  dev: z.boolean().optional(),
  optional: z.boolean().optional(),
  requires: z.record(z.string(), z.string()).optional(),
  get dependencies() {
    return z.record(z.string(), nestedShape).optional();
  },
});

const lockShape = z.object({
  lockfileVersion: z.number(),
  packages: z.record(z.string(), entryShape).optional(),
  dependencies: z.unknown().optional(),
});

/** The entry that `require(name)` finds from a folder. */
function resolveFrom(entries: Entries, folder: string, name: string): string {
  for (let at = folder; ; at = posix.dirname(at)) {
    const path = posix.join(at, "node_modules", name);
    const entry = entries.get(path);
    if (entry) return entry.link ? (entry.resolved ?? path) : path;
    if (at === "" || posix.dirname(at) === at) return path;
  }
}

function toGraph(entries: Entries): Graph {
  const graph: Graph = new Map();
  for (const [path, entry] of entries) {
    if (entry.link) continue;
    const installedAs = path
      .split(/(?:^|\/)node_modules\//)
      .slice(1)
      .at(-1);
    const find = (name: string): string => resolveFrom(entries, path, name);
    graph.set(path, {
      release: installedAs
        ? {
            ecosystem: "npm",
            name: entry.name ?? installedAs,
            version: entry.version ?? null,
            repo: null,
            isConditional: Boolean(entry.os ?? entry.cpu),
          }
        : null,
      needs: namesNeeded(entry).map(find),
      developmentNeeds: Object.keys(entry.devDependencies).map(find),
    });
  }
  return graph;
}

function readVersion1(dependencies: unknown, folder: string): Listed[] {
  const entries: Entries = new Map();
  const forDevelopment = new Set<string>();
  const add = (parent: string, nested: z.output<typeof nestedShape>): void => {
    for (const [name, entry] of Object.entries(nested.dependencies ?? {})) {
      const path = posix.join(parent, "node_modules", name);
      const [, realName, version] = /^(?:npm:(.+)@)?(\d[^:/]*)$/.exec(entry.version ?? "") ?? [];
      // It does not name platforms, but what is for only some of them is optional.
      entries.set(
        path,
        entryShape.parse({ name: realName, version, dependencies: entry.requires, os: entry.optional }),
      );
      if (entry.dev) forDevelopment.add(path);
      add(path, entry);
    }
  };
  add("", nestedShape.parse({ dependencies }));
  const manifest = readManifest(folder);
  if (manifest) entries.set("", manifest);
  const graph = toGraph(entries);
  const rootOf = (isDevelopment: boolean): string[] =>
    inferRoot(new Map([...graph].filter(([path]) => forDevelopment.has(path) === isDevelopment))).needs;
  return listGraph(graph, [
    graph.get("") ?? { release: null, needs: rootOf(false), developmentNeeds: rootOf(true) },
  ]);
}

function read({ text, folder, member }: LockFile): Listed[] {
  const lock = lockShape.parse(JSON.parse(text));
  if (!lock.packages) return member === "" ? readVersion1(lock.dependencies, folder) : [];
  const graph = toGraph(new Map(Object.entries(lock.packages)));
  // A folder outside the project is a linked package, and no member of the workspace.
  const isRoot = ([path, { release }]: [string, GraphNode]): boolean =>
    member === "" ? release === null && !path.startsWith("../") : path === member;
  return listGraph(
    graph,
    [...graph].filter(isRoot).map(([, node]) => node),
  );
}

export const packageLock: LockFormat = {
  title: "an npm lock file",
  fileName: /^(?:package-lock|npm-shrinkwrap)\.json$/,
  signature: /^\s*\{[^{[]*"lockfileVersion"\s*:\s*\d/,
  read,
};
