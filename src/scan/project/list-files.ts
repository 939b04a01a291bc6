// Which of a project's files a scan reads.

import { closeSync, type Dirent, openSync, readdirSync, readSync } from "node:fs";
import { join, posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { compareText } from "../../record/text.js";
import { type PassedOver, passOver } from "../engine/passed-over.js";
import { kindOfFile } from "../find-sites.js";
import { conventionOfFile, conventionOfFolder, looksGenerated } from "./conventions.js";
import { readOwnFile } from "./own-file.js";

export type Reason = "ignored" | "tests" | "generated" | "vendored" | "links";

export interface FileList {
  paths: string[];
  /** A folder stands for all that is in it, and ends in `/`. */
  leftOut: Record<Reason, string[]>;
  unreadable: PassedOver[];
}

/** The patterns of one file in the syntax of .gitignore, which hold below its folder. */
interface Patterns {
  folder: string;
  matcher: Ignore;
  reason: Reason;
  /** Whether `!pattern` also brings back what a convention leaves out. */
  overrules: boolean;
}

const HEAD_BYTES = 2_048;

/** The lines of a .gitattributes that set or unset an attribute, as patterns. */
function patternsWith(attribute: string, attributes: string): string[] {
  return attributes.split("\n").flatMap((line) => {
    const [pattern = "", ...settings] = line.trim().split(/\s+/);
    if (settings.includes(attribute) || settings.includes(`${attribute}=true`)) return pattern;
    return settings.includes(`-${attribute}`) || settings.includes(`${attribute}=false`) ? `!${pattern}` : [];
  });
}

/** Weakest first. */
function readPatterns(root: string, folder: string, names: string[]): Patterns[] {
  const read = (name: string): string =>
    (names.includes(name) && readOwnFile(root, join(folder, name))) || "";
  const attributes = read(".gitattributes");
  const files: [lines: string | string[], Reason, overrules: boolean][] = [
    [patternsWith("linguist-generated", attributes), "generated", false],
    [patternsWith("linguist-vendored", attributes), "vendored", false],
    [read(".gitignore"), "ignored", false],
    [read(".errgraphignore"), "ignored", true],
  ];
  return files
    .filter(([lines]) => lines.length > 0)
    .map(([lines, reason, overrules]) => {
      const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
      return { folder, matcher, reason, overrules };
    });
}

/** What the project's own files say of a path. The deepest and strongest of them decides. */
function ruling(all: Patterns[], path: string): Reason | "wanted" | null {
  for (const { folder, matcher, reason, overrules } of all.toReversed()) {
    const { ignored, unignored } = matcher.test(folder === "" ? path : path.slice(folder.length + 1));
    if (ignored) return reason;
    if (unignored) return overrules ? "wanted" : null;
  }
  return null;
}

function readHead(file: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(file, "r");
  try {
    return new TextDecoder().decode(head.subarray(0, readSync(descriptor, head)));
  } finally {
    closeSync(descriptor);
  }
}

/** Lists the files in `start`, a folder given from `root` or empty. The paths are given from `root` too. */
export function listFiles(root: string, start: string): FileList {
  const list: FileList = {
    paths: [],
    leftOut: { ignored: [], tests: [], generated: [], vendored: [], links: [] },
    unreadable: [],
  };
  const entriesOf = (folder: string): Dirent[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  const namesOf = (entries: Dirent[]): string[] => entries.map(({ name }) => name);

  function visitFile(path: string, patterns: Patterns[]): void {
    const kind = kindOfFile(path);
    if (kind === null) return;
    const reason =
      ruling(patterns, path) ??
      conventionOfFile(path) ??
      (kind === "source" && looksGenerated(readHead(join(root, path))) ? "generated" : "wanted");
    (reason === "wanted" ? list.paths : list.leftOut[reason]).push(path);
  }

  function visitFolder(path: string, patterns: Patterns[], beside: string[]): void {
    const ruled = ruling(patterns, `${path}/`);
    const entries = ruled === null || ruled === "wanted" ? entriesOf(path) : [];
    const reason = ruled ?? conventionOfFolder(path, beside, namesOf(entries)) ?? "wanted";
    if (reason === "wanted") walk(path, entries, patterns);
    else list.leftOut[reason].push(`${path}/`);
  }

  function walk(folder: string, entries: Dirent[], inherited: Patterns[]): void {
    const names = namesOf(entries);
    const patterns = [...inherited, ...readPatterns(root, folder, names)];
    for (const entry of entries.filter(({ name }) => name !== ".git")) {
      const path = posix.join(folder, entry.name);
      try {
        // What a link leads to is read under its own name, if it lies in the project.
        if (entry.isSymbolicLink()) list.leftOut.links.push(path);
        else if (entry.isDirectory()) visitFolder(path, patterns, names);
        else if (entry.isFile()) visitFile(path, patterns);
      } catch (error) {
        list.unreadable.push(passOver(path, error));
      }
    }
  }

  const steps = start === "" ? [] : start.split("/");
  const above = steps.map((_, depth) => steps.slice(0, depth).join("/"));
  walk(
    start,
    entriesOf(start),
    above.flatMap((folder) => readPatterns(root, folder, namesOf(entriesOf(folder)))),
  );
  return list;
}
