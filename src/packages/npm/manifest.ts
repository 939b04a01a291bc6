// package.json, and the entries of lock files that repeat its fields.
import { join } from "node:path";
import { z } from "zod";
import { readDocument } from "../disk.js";
import { firstRepo, repoOfAddress } from "../repo.js";

/** Old packages have an array, or anything else, in these fields. */
const ranges = z.record(z.string(), z.string()).catch({});
const text = z.string().optional().catch(undefined);
const link = z
  .union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)])
  .optional()
  .catch(undefined);
const texts = z.array(z.string());

export const manifestShape = z.object({
  name: text,
  version: text,
  dependencies: ranges,
  optionalDependencies: ranges,
  devDependencies: ranges,
  peerDependencies: ranges,
  peerDependenciesMeta: z.record(z.string(), z.object({ optional: z.boolean().optional() })).catch({}),
  os: z.unknown().optional(),
  cpu: z.unknown().optional(),
  workspaces: z.union([texts, z.object({ packages: texts }).transform(({ packages }) => packages)]).catch([]),
  repository: link,
  homepage: link,
  bugs: link,
});

export type Manifest = z.output<typeof manifestShape>;

export function readManifest(folder: string): Manifest | null {
  return readDocument(join(folder, "package.json"), JSON.parse, manifestShape);
}

/** What a package needs when it runs. An optional peer is there only if something else asks for it. */
export function namesNeeded(manifest: Manifest): string[] {
  const peers = Object.keys(manifest.peerDependencies).filter(
    (name) => !manifest.peerDependenciesMeta[name]?.optional,
  );
  return [...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }), ...peers];
}

export function repoOfManifest({ repository, homepage, bugs }: Manifest): string | null {
  const address = repository?.replace(
    /^(?:github:|gitlab:|bitbucket:)?([\w.-]+\/[\w.-]+(?:#.*)?)$/,
    "https://forge/$1",
  );
  return repoOfAddress(address) ?? firstRepo([homepage, bugs]);
}
