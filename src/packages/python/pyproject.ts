// What a project asks for in pyproject.toml.
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { foldPythonName } from "../../record/packages.js";
import { readDocument } from "../disk.js";
import type { GraphNode } from "../graph.js";
import { keysOf, parseRequirement } from "./requirement.js";

const lines = z.array(z.unknown()).default([]);
const groups = z.record(z.string(), lines).default({});
const table = z
  .record(z.string(), z.object({ extras: z.array(z.string()) }).catch({ extras: [] }))
  .default({});
const poetryShape = z.object({
  dependencies: table,
  "dev-dependencies": table,
  group: z.record(z.string(), z.object({ dependencies: table })).default({}),
});
const pyprojectShape = z.object({
  project: z.object({ dependencies: lines, "optional-dependencies": groups }).prefault({}),
  "dependency-groups": groups,
  tool: z.object({ poetry: poetryShape.prefault({}) }).prefault({}),
});

/** Extras that projects use in place of a group for development. */
export const DEVELOPMENT_EXTRA = /^(?:dev|develop|development|tests?|testing|docs?|lint|linting|typing)$/;

function fromLines(all: unknown[]): string[] {
  return all.flatMap((line) => (typeof line === "string" && parseRequirement(line)) || []).flatMap(keysOf);
}

function fromTable(entries: z.output<typeof table>): string[] {
  return Object.entries(entries)
    .filter(([name]) => name !== "python")
    .flatMap(([name, { extras }]) =>
      keysOf({ name: foldPythonName(name), extras: extras.map(foldPythonName) }),
    );
}

export function readPyproject(folder: string): GraphNode | null {
  const pyproject = readDocument(join(folder, "pyproject.toml"), parseToml, pyprojectShape);
  if (!pyproject) return null;
  const { project, tool } = pyproject;
  const extras = (forDevelopment: boolean): unknown[] =>
    Object.entries(project["optional-dependencies"]).flatMap(([name, all]) =>
      DEVELOPMENT_EXTRA.test(name) === forDevelopment ? all : [],
    );
  const { main, ...otherGroups } = tool.poetry.group;
  const needs = [
    ...fromLines([...project.dependencies, ...extras(false)]),
    ...fromTable({ ...tool.poetry.dependencies, ...main?.dependencies }),
  ];
  const developmentNeeds = [
    ...fromLines([...Object.values(pyproject["dependency-groups"]).flat(), ...extras(true)]),
    ...fromTable(tool.poetry["dev-dependencies"]),
    ...Object.values(otherGroups).flatMap(({ dependencies }) => fromTable(dependencies)),
  ];
  // A file with only the settings of tools asks for nothing.
  if (needs.length + developmentNeeds.length === 0) return null;
  return { release: null, needs, developmentNeeds };
}
