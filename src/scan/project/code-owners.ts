// CODEOWNERS, as GitHub and GitLab read it.
import ignore from "ignore";
import { readOwnFile } from "./own-file.js";

/** In the order in which they are looked for. */
const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

/** GitLab's `[Name]`, `^[Name]` or `[Name][2]`, and then the owners of the rules below that name none. */
const SECTION = /^\^?\[([^\]]+)\](?:\[\d+\])?(\s.*)?$/;
const RULE = /^((?:\\.|\S)+)(.*)$/;

interface Rule {
  matches(path: string): boolean;
  owners: string[];
}

function ownersIn(text = ""): string[] {
  const words = text.replace(/\s#.*/, "").split(/\s+/);
  return words.filter((word) => word.includes("@"));
}

function toMatcher(pattern: string): Rule["matches"] {
  const rule = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
  if (!/.\/\*$/.test(pattern)) return (path) => rule.ignores(path);
  // Unlike in .gitignore, `docs/*` does not reach into the folders in docs.
  return (path) => rule.ignores(path) && !rule.ignores(path.replace(/[^/]*$/, ""));
}

/** Gives the owners of a path. In each section, the last rule that matches decides. */
export function parseCodeOwners(text: string): (path: string) => string[] {
  let rules: Rule[] = [];
  let defaults: string[] = [];
  const sections = new Map([["", rules]]);
  for (const line of text.split("\n").map((one) => one.trim())) {
    const [, section, sectionOwners] = SECTION.exec(line) ?? [];
    const [, pattern, rest] = RULE.exec(line) ?? [];
    if (section) {
      rules = sections.get(section.toLowerCase()) ?? [];
      sections.set(section.toLowerCase(), rules);
      defaults = ownersIn(sectionOwners);
    } else if (pattern && !pattern.startsWith("#")) {
      const named = ownersIn(rest);
      const owners = pattern.startsWith("!") ? [] : named.length > 0 ? named : defaults;
      rules.push({ matches: toMatcher(pattern.replace(/^!/, "")), owners });
    }
  }
  return (path) => [
    ...new Set(
      [...sections.values()].flatMap((all) => all.findLast((rule) => rule.matches(path))?.owners ?? []),
    ),
  ];
}

export function readCodeOwners(root: string): (path: string) => string[] {
  return parseCodeOwners(PLACES.map((place) => readOwnFile(root, place)).find((text) => text !== null) ?? "");
}
