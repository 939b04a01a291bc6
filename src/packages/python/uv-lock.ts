import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import { type Graph, type GraphNode, inferRoot, listGraph } from "../graph.js";
import { repoOfAddress } from "../repo.js";
import { DEVELOPMENT_EXTRA } from "./pyproject.js";
import { keysOf } from "./requirement.js";

const needShape = z.object({
  name: z.string(),
  /** Given only where the file has the package in several versions. */
  version: z.string().optional(),
  extra: z.array(z.string()).default([]),
  marker: z.string().optional(),
});
type Need = z.output<typeof needShape>;
const groups = z.record(z.string(), z.array(needShape)).default({});
const lockShape = z.object({
  version: z.number(),
  package: z
    .array(
      z.object({
        name: z.string(),
        version: z.string().optional(),
        source: z.record(z.string(), z.string()),
        dependencies: z.array(needShape).default([]),
        "optional-dependencies": groups,
        "dev-dependencies": groups,
      }),
    )
    .default([]),
  manifest: z.object({ members: z.array(z.string()).default([]) }).prefault({}),
});

function toGraph(
  lock: z.output<typeof lockShape>,
  follows: (need: Need) => boolean,
): { graph: Graph; members: Map<string, GraphNode> } {
  const versions = new Map(lock.package.map(({ name, version }) => [name, version]));
  const keys = (needs: Need[]): string[] =>
    needs
      .filter(follows)
      .flatMap(({ name, version = versions.get(name), extra }) =>
        keysOf({ name: `${name}@${version}`, extras: extra }),
      );
  const graph: Graph = new Map();
  const members = new Map<string, GraphNode>();
  for (const entry of lock.package) {
    const { name, version, source } = entry;
    const path = source.editable ?? source.virtual ?? source.directory;
    const release = path
      ? null
      : { ecosystem: "pypi", name, version: version ?? null, repo: repoOfAddress(source.git) };
    const extras = Object.entries(entry["optional-dependencies"]);
    graph.set(`${name}@${version}`, { release, needs: keys(entry.dependencies) });
    for (const [extra, needs] of extras)
      graph.set(`${name}@${version}[${extra}]`, { release, needs: keys(needs) });
    if (!path || (path !== "." && !lock.manifest.members.includes(name))) continue;
    const ofExtras = (forDevelopment: boolean): Need[] =>
      extras.flatMap(([extra, needs]) => (DEVELOPMENT_EXTRA.test(extra) === forDevelopment ? needs : []));
    members.set(path, {
      release: null,
      needs: keys([...entry.dependencies, ...ofExtras(false)]),
      developmentNeeds: keys([...Object.values(entry["dev-dependencies"]).flat(), ...ofExtras(true)]),
    });
  }
  return { graph, members };
}

function read({ text, member }: LockFile): Listed[] {
  const lock = lockShape.parse(parseToml(text));
  const list = (follows: (need: Need) => boolean): Listed[] => {
    const { graph, members } = toGraph(lock, follows);
    if (member !== "") return listGraph(graph, [members.get(member) ?? []].flat());
    return listGraph(graph, members.size > 0 ? [...members.values()] : [inferRoot(graph)]);
  };
  const everywhere = new Set(list(({ marker }) => !marker).map(({ name, version }) => `${name}@${version}`));
  return list(() => true).map((one) => ({
    ...one,
    isConditional: !everywhere.has(`${one.name}@${one.version}`),
  }));
}

export const uvLock: LockFormat = {
  title: "a uv lock file",
  fileName: /^uv\.lock$/,
  signature: /^version = \d+\s+(?:revision = \d+\s+)?requires-python = /,
  read,
};
