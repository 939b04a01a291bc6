// composer.lock and vendor/.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readDocument } from "./disk.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  type LockFile,
  notInstalled,
  type Project,
} from "./ecosystem.js";
import { type Graph, inferRoot } from "./graph.js";
import { firstRepo, repoOfAddress } from "./repo.js";
import { folderSource } from "./source-files.js";

const text = z.string().optional().catch(undefined);
/** PHP writes an empty object as `[]`. */
const names = z
  .record(z.string(), z.unknown())
  .catch({})
  .transform((all) => Object.keys(all).map((name) => name.toLowerCase()));
const packageShape = z.object({
  name: z.string().toLowerCase(),
  version: z.string(),
  require: names,
  source: z.object({ url: text }).optional(),
  dist: z.object({ type: text }).optional(),
  support: z.object({ source: text }).optional().catch(undefined),
  homepage: text,
  "install-path": text,
});
const packages = z.array(packageShape);
const lockShape = z.object({ packages, "packages-dev": packages.nullish() });
const manifestShape = z.object({
  require: names,
  "require-dev": names,
  config: z.object({ "vendor-dir": text }).optional().catch(undefined),
});
const installedShape = z.union([packages, z.object({ packages }).transform((all) => all.packages)]);

function readManifest(folder: string): z.output<typeof manifestShape> | null {
  return readDocument(join(folder, "composer.json"), JSON.parse, manifestShape);
}

function list(all: z.output<typeof packages>, asked: string[] | undefined, development: boolean): Listed[] {
  const graph: Graph = new Map(all.map(({ name, require }) => [name, { release: null, needs: require }]));
  // A package from a folder is the project's own.
  const own = all.filter(({ dist }) => dist?.type === "path");
  const direct = new Set([...(asked ?? inferRoot(graph).needs), ...own.flatMap(({ require }) => require)]);
  return all
    .filter((one) => !own.includes(one))
    .map(({ name, version, source, support, homepage }) => {
      const repo = repoOfAddress(source?.url) ?? firstRepo([support?.source, homepage]);
      return { ecosystem: "composer", name, version, direct: direct.has(name), development, repo };
    });
}

function read({ text: lockText, folder }: LockFile): Listed[] {
  const lock = lockShape.parse(JSON.parse(lockText));
  const manifest = readManifest(folder);
  return [
    ...list(lock.packages, manifest?.require, false),
    ...list(lock["packages-dev"] ?? [], manifest?.["require-dev"], true),
  ];
}

function locate({ folder }: Project, lock: Lock | null): Located[] {
  if (!lock) return [];
  const records = join(folder, readManifest(folder)?.config?.["vendor-dir"] ?? "vendor", "composer");
  const installed = new Map(
    readDocument(join(records, "installed.json"), JSON.parse, installedShape)?.map((one) => [one.name, one]),
  );
  return lock.listed.map((one) => {
    const found = installed.get(one.name);
    if (found?.version !== one.version) return { ...one, source: notInstalled(found && [found.version]) };
    const root = join(records, found["install-path"] ?? `../${one.name}`);
    return { ...one, source: existsSync(root) ? folderSource(root) : { missing: "it has no files" } };
  });
}

export const composer: Ecosystem = {
  name: "composer",
  formats: [
    {
      title: "a Composer lock file",
      fileName: /^composer\.lock$/,
      signature: /^\s*\{\s*"_readme":\s*\[\s*"This file locks/,
      read,
    },
  ],
  locate,
};
