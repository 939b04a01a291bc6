// yarn.lock, of Yarn 1 and of later versions. Neither says what is for development: package.json does.
import { join } from "node:path";
import { parseSyml } from "@yarnpkg/parsers";
import { z } from "zod";
import { expandFolders } from "../disk.js";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import { type Graph, type GraphNode, inferRoot, listGraph } from "../graph.js";
import { readManifest } from "./manifest.js";

const ranges = z.record(z.string(), z.string()).default({});
const lockShape = z.record(
  z.string(),
  z.object({
    version: z.string(),
    resolution: z.string().optional(),
    conditions: z.string().optional(),
    dependencies: ranges,
    optionalDependencies: ranges,
  }),
);

/** A name and what follows its `@`. */
function split(descriptor: string): [name: string, range: string] {
  const at = descriptor.indexOf("@", 1);
  return at < 0 ? [descriptor, ""] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

type Find = (need: [name: string, range: string]) => string[];

function indexKeys(keys: string[]): Find {
  const index = new Map<string, string[]>();
  for (const key of keys) {
    for (const descriptor of key.split(/, */)) {
      const [name] = split(descriptor);
      index.set(descriptor, [key]).set(name, [...(index.get(name) ?? []), key]);
    }
  }
  // `resolutions` in package.json leave no entry for the range that they overrule.
  return ([name, range]) =>
    index.get(`${name}@${range}`) ?? index.get(`${name}@npm:${range}`) ?? index.get(name) ?? [];
}

/** Yarn 1 has no entries for the members of a workspace. */
function addMembers(graph: Graph, find: Find, folder: string): Map<string, GraphNode> {
  const folders = [folder, ...expandFolders(folder, readManifest(folder)?.workspaces ?? [])];
  const members = new Map<string, GraphNode>();
  const findOrMember: Find = (need) => (find(need).length > 0 ? find(need) : [`member:${need[0]}`]);
  for (const path of folders) {
    const manifest = readManifest(path);
    if (!manifest) continue;
    const node = {
      release: null,
      needs: Object.entries({ ...manifest.dependencies, ...manifest.optionalDependencies }).flatMap(
        findOrMember,
      ),
      developmentNeeds: Object.entries(manifest.devDependencies).flatMap(findOrMember),
    };
    graph.set(`member:${manifest.name}`, node);
    members.set(path, node);
  }
  return members;
}

function read({ text, folder, member }: LockFile): Listed[] {
  const { __metadata: metadata, ...entries } = lockShape.parse(parseSyml(text));
  const find = indexKeys(Object.keys(entries));
  const graph: Graph = new Map();
  const workspaces = new Map<string, GraphNode>();
  const optional = new Set(
    Object.values(entries).flatMap((entry) => Object.keys(entry.optionalDependencies)),
  );

  for (const [key, entry] of Object.entries(entries)) {
    const [written, range] = split(entry.resolution ?? key);
    const name = /^npm:(@?[^@]+)@/.exec(range)?.[1] ?? written;
    const needs = Object.entries({ ...entry.dependencies, ...entry.optionalDependencies });
    if (range.startsWith("workspace:")) {
      const path = join(folder, range.slice("workspace:".length));
      const manifest = readManifest(path);
      const isTool = ([need]: [string, string]): boolean =>
        manifest !== null && need in manifest.devDependencies && !(need in manifest.dependencies);
      const node = {
        release: null,
        needs: needs.filter((need) => !isTool(need)).flatMap(find),
        developmentNeeds: needs.filter(isTool).flatMap(find),
      };
      graph.set(key, node);
      workspaces.set(path, node);
    } else {
      const isConditional = entry.conditions !== undefined || optional.has(name);
      const release = { ecosystem: "npm", name, version: entry.version, repo: null, isConditional };
      const isOwn = /^(?:link:|portal:|file:(?!.*\.t(?:ar\.)?gz))/.test(range);
      graph.set(key, { release: isOwn ? null : release, needs: needs.flatMap(find) });
    }
  }
  const members = metadata ? workspaces : addMembers(graph, find, folder);
  if (member !== "") return listGraph(graph, [members.get(join(folder, member)) ?? []].flat());
  return listGraph(graph, members.size > 0 ? [...members.values()] : [inferRoot(graph)]);
}

export const yarnLock: LockFormat = {
  title: "a Yarn lock file",
  fileName: /^yarn\.lock$/,
  signature: /^(?:# yarn lockfile v1|__metadata:)\s*$/m,
  read,
};
