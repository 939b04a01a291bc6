// pnpm-lock.yaml, versions 5 to 9.
import { posix } from "node:path";
import { parseAllDocuments } from "yaml";
import { z } from "zod";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import { type Graph, listGraph } from "../graph.js";

const reference = z.union([
  z.string(),
  z.object({ version: z.string() }).transform(({ version }) => version),
]);
const references = z.record(z.string(), reference).default({});
const needsShape = z.object({
  dependencies: references,
  optionalDependencies: references,
  devDependencies: references,
});
const packageShape = needsShape.extend({
  name: z.string().optional(),
  version: z.string().optional(),
  resolution: z.object({ type: z.string().optional() }),
  os: z.unknown().optional(),
  cpu: z.unknown().optional(),
  peerDependenciesMeta: z.record(z.string(), z.unknown()).default({}),
});
const lockShape = needsShape.extend({
  lockfileVersion: z.string(),
  importers: z.record(z.string(), needsShape).optional(),
  packages: z.record(z.string(), packageShape).default({}),
  /** Since version 9, a package's needs stand here, once for each set of its peers. */
  snapshots: z.record(z.string(), needsShape).optional(),
});

/** `a@1.0.0(peer@2.0.0)`, and in older versions `/a@1.0.0` and `/a/1.0.0_peer@2.0.0`. */
const KEY = /^\/?((?:@[^/]+\/)?[^/@]+)[@/](\d[^(_]*)?/;

function parseLock(text: string): z.output<typeof lockShape> {
  // A document about pnpm's own version may come first.
  const document = parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false }).at(-1);
  if (document?.errors[0]) throw document.errors[0];
  return lockShape.parse(document?.toJS());
}

function read({ text, member }: LockFile): Listed[] {
  const lock = parseLock(text);
  const snapshots = lock.snapshots ?? lock.packages;
  const importers = lock.importers ?? { ".": lock };
  const keysOf = (needs: [string, string][], importer = "."): string[] =>
    needs.map(([name, to]) => {
      if (to.startsWith("link:")) return `link:${posix.join(importer, to.slice("link:".length))}`;
      const key = [`${name}@${to}`, `/${name}@${to}`, `/${name}/${to}`, to].find((one) =>
        Object.hasOwn(snapshots, one),
      );
      if (key === undefined) throw new Error(`it has no entry for ${name}@${to}; run pnpm install`);
      return key;
    });

  const graph: Graph = new Map();
  for (const [key, { dependencies, optionalDependencies }] of Object.entries(snapshots)) {
    const entry = lock.packages[key] ?? lock.packages[key.replace(/\(.*/, "")];
    const [, name = key, version = null] = KEY.exec(key) ?? [];
    const release = {
      ecosystem: "npm",
      name: entry?.name ?? name,
      version: entry?.version ?? version,
      repo: null,
      isConditional: Boolean(entry?.os ?? entry?.cpu),
    };
    // An optional peer is there only if something else asks for it.
    const needs = Object.entries({ ...dependencies, ...optionalDependencies }).filter(
      ([need]) => !entry?.peerDependenciesMeta[need],
    );
    graph.set(key, {
      release: entry?.resolution.type === "directory" ? null : release,
      needs: keysOf(needs),
    });
  }
  for (const [path, { dependencies, optionalDependencies, devDependencies }] of Object.entries(importers)) {
    graph.set(`link:${path}`, {
      release: null,
      needs: keysOf(Object.entries({ ...dependencies, ...optionalDependencies }), path),
      developmentNeeds: keysOf(Object.entries(devDependencies), path),
    });
  }
  const roots = member === "" ? Object.keys(importers) : [member];
  return listGraph(
    graph,
    roots.flatMap((path) => graph.get(`link:${path}`) ?? []),
  );
}

export const pnpmLock: LockFormat = {
  title: "a pnpm lock file",
  fileName: /^pnpm-lock\.yaml$/,
  signature: /^lockfileVersion: /m,
  read,
};
