// requirements.txt, as people write it and as pip, pip-tools and uv do.
import { dirname, resolve } from "node:path";
import { excerpt } from "../../record/text.js";
import { readText } from "../disk.js";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import { parseRequirement, type Requirement } from "./requirement.js";

interface Line extends Requirement {
  /** What a `# via` comment names: the packages and files that asked for it. */
  via: string[];
  /** Whether it only pins a version, from a file that `-c` names. */
  isConstraint: boolean;
}

const INCLUDE = /^(?:-([rc])\s*|--(r|c)(?:equirement|onstraint)[\s=]+)(.+)$/;
const ADDRESS = /^(?:[.~/]|[\w+]+:|[\w.-]+\/)|^\S+\.(?:whl|zip|tar\.gz)$/;

function readIncluded(path: string, isConstraint: boolean, seen: Set<string>): Line[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const text = readText(path);
  if (text === null) throw new Error(`it includes ${path}, which cannot be read`);
  return readLines(text, dirname(path), isConstraint, seen);
}

function readLines(text: string, folder: string, isConstraint: boolean, seen: Set<string>): Line[] {
  const lines: Line[] = [];
  let inVia = false;
  for (const whole of text.replace(/\\\r?\n/g, " ").split("\n")) {
    const [, code = "", comment = ""] = /^(.*?)(?:(?:^|\s)#(.*))?$/.exec(whole.trim()) ?? [];
    const line = code.replace(/\s--[a-z].*/, "").trim();
    const [, short, long, included] = INCLUDE.exec(line) ?? [];
    const egg = /[#&]egg=([\w.-]+)/.exec(line)?.[1];
    if (included) {
      // Nothing is downloaded.
      if (!included.includes("://"))
        lines.push(...readIncluded(resolve(folder, included), isConstraint || (short ?? long) === "c", seen));
    } else if (egg || (line !== "" && !line.startsWith("-") && !ADDRESS.test(line))) {
      const requirement = parseRequirement(egg ?? line);
      if (!requirement) throw new Error(`"${excerpt(line, 80)}" is no requirement`);
      lines.push({ ...requirement, via: [], isConstraint });
    }
    inVia = /^ via\b/.test(comment) || (inVia && line === "" && comment.startsWith("  "));
    if (inVia)
      lines.at(-1)?.via.push(
        ...comment
          .replace(/^ via\b/, "")
          .split(",")
          .map((one) => one.trim()),
      );
  }
  return lines;
}

function read({ text, folder, member }: LockFile): Listed[] {
  if (member !== "") return [];
  const all = readLines(text, folder, false, new Set());
  const pins = new Map(all.flatMap(({ name, version }) => (version ? [[name, version]] : [])));
  const lines = all.filter(({ isConstraint }) => !isConstraint);
  const names = new Set(lines.map(({ name }) => name));
  return lines.map(({ name, version, extras, marker, via }) => {
    const askers = via.filter((asker) => asker !== "" && !asker.startsWith("-c"));
    return {
      ecosystem: "pypi",
      name,
      version: version ?? pins.get(name) ?? null,
      direct: askers.length === 0 || askers.some((asker) => !names.has(parseRequirement(asker)?.name ?? "")),
      development: false,
      repo: null,
      isConditional: marker !== "",
      extras,
    };
  });
}

export const requirementsTxt: LockFormat = {
  title: "a Python requirements file",
  fileName: /^requirements\.txt$/,
  otherNames: /requirements[\w.-]*\.txt$/i,
  signature: /^(?:(?:[ \t]*#.*|-.*)?\r?\n)*[a-z\d][\w.-]*(?:\[[\w,-]+\])?==\d/i,
  read,
};
