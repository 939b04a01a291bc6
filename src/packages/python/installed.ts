// A project's Python packages: what its lock file lists, completed from its environment.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { foldPythonName } from "../../record/packages.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  notInstalled,
  type Project,
} from "../ecosystem.js";
import { type Graph, type GraphNode, inferRoot, listGraph } from "../graph.js";
import { type Distribution, readDistributions } from "./distributions.js";
import { findEnvironment } from "./environment.js";
import { poetryLock } from "./poetry-lock.js";
import { readPyproject } from "./pyproject.js";
import { keysOf } from "./requirement.js";
import { requirementsTxt } from "./requirements-txt.js";
import { uvLock } from "./uv-lock.js";

type Installed = Map<string, Distribution>;

/** Every environment has these, whether or not the service uses them. */
const INSTALLERS = ["pip", "setuptools", "wheel", "uv"];

/** Markers are not evaluated: what is installed has met them. */
function toGraph(installed: Installed): Graph {
  const graph: Graph = new Map();
  for (const { name, version, repo, requires, isOwn } of installed.values()) {
    const release = isOwn ? null : { ecosystem: "pypi", name, version, repo };
    graph.set(name, { release, needs: [] });
    for (const requirement of requires) {
      const extras = [...requirement.marker.matchAll(/extra\s*==\s*["']([^"']+)/g)].map(([, extra = ""]) =>
        foldPythonName(extra),
      );
      for (const key of extras.length > 0 ? extras.map((extra) => `${name}[${extra}]`) : [name]) {
        graph.set(key, { release, needs: [...(graph.get(key)?.needs ?? []), ...keysOf(requirement)] });
      }
    }
  }
  return graph;
}

/** With nothing to say what the project asked for, the whole environment is the service's. */
function rootOfEnvironment(graph: Graph): GraphNode {
  // What an installer needs, the service may use too.
  const packages = new Map([...graph].filter(([key]) => !key.includes("[") && !INSTALLERS.includes(key)));
  return { ...inferRoot(packages), developmentNeeds: INSTALLERS };
}

/** A requirements file may leave out versions, and what its packages need in turn. */
function complete(listed: Listed[], installed: Installed): Listed[] {
  const graph = toGraph(installed);
  const needs = listed.flatMap(({ name, extras = [] }) => keysOf({ name, extras }));
  const reached = listGraph(graph, [{ release: null, needs }]);
  const names = new Set(listed.map(({ name }) => name));
  const added = reached.filter(({ name }) => !names.has(name));
  // A file that pins everything and says of nothing why it is there was written by `pip freeze`.
  const isFrozen =
    added.every(({ name }) => INSTALLERS.includes(name)) && listed.every((one) => one.version && one.direct);
  const needed = new Set(isFrozen ? needs.flatMap((key) => graph.get(key)?.needs ?? []) : []);
  const completed = listed.map((one) => ({
    ...one,
    version: one.version ?? installed.get(one.name)?.version ?? null,
    direct: one.direct && !needed.has(one.name),
  }));
  return [...completed, ...added];
}

/** `2.0` and `2.0.0` are one version, and `2.0.0+cpu` is a build of it. */
function isSameVersion(a: string, b: string): boolean {
  const fold = (version: string): string =>
    version
      .toLowerCase()
      .replace(/\+.*/, "")
      .replace(/(?:\.0)+$/, "");
  return fold(a) === fold(b);
}

function locate(project: Project, lock: Lock | null): Located[] {
  const asked = lock ? null : readPyproject(project.folder);
  const environment = findEnvironment(project, lock ? dirname(lock.path) : asked && project.folder);
  if (!environment) {
    const source = { missing: "no Python environment was found; name it with --python" };
    return lock?.listed.map((one) => ({ ...one, source })) ?? [];
  }
  const installed = readDistributions(environment.packageFolders);
  const list = (): Listed[] => {
    if (lock)
      return requirementsTxt.fileName.test(basename(lock.path))
        ? complete(lock.listed, installed)
        : lock.listed;
    const graph = toGraph(installed);
    return listGraph(graph, [asked ?? rootOfEnvironment(graph)]);
  };
  const located = list().flatMap((one): Located | [] => {
    const found = installed.get(one.name);
    if (found?.isOwn) return [];
    if (found && isSameVersion(found.version, one.version ?? ""))
      return { ...one, version: found.version, repo: found.repo ?? one.repo, source: found.source };
    return one.isConditional ? [] : { ...one, source: notInstalled(found && [found.version]) };
  });
  return environment.runtime ? [...located, environment.runtime] : located;
}

export const python: Ecosystem = {
  name: "pypi",
  formats: [uvLock, poetryLock, requirementsTxt],
  isMember: (folder) => existsSync(join(folder, "pyproject.toml")),
  locate,
};
