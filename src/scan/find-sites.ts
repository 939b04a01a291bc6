// Finds where a project's source raises errors, in two phases: each file alone to its facts, on all cores, and
// then the facts of all files together to sites. docs/languages.md describes what is found.

import type { FoundSite } from "../record/scan.js";
import { compareText } from "../record/text.js";
import type { PassedOver } from "./engine/passed-over.js";
import { sitesOf } from "./engine/resolve/sites.js";
import { isResource } from "./engine/summarize/resources.js";
import { readFiles } from "./engine/threads.js";
import { LANGUAGES, languageOfFile } from "./languages/index.js";

export type { FoundSite };

/** A path, or a path with the text to take for that file, which then need not exist. */
type SourceFile = string | { path: string; text: string };

export interface Findings {
  sites: FoundSite[];
  passedOver: PassedOver[];
  /** The files that parse only in part, as `path:line` of the first syntax error. */
  readInPart: string[];
  languages: { language: string; files: number; lines: number; sites: number }[];
}

interface FindOptions {
  onProgress?(done: number, inAll: number): void;
  /** True also gives the sentences that are worded as messages, where nothing is seen to raise them. */
  isLibrary?: boolean;
}

/** Whether the finder wants this path, and as what. */
export function kindOfFile(path: string): "source" | "resource" | null {
  if (languageOfFile(path)) return "source";
  return isResource(path) ? "resource" : null;
}

export function groupByFile(sites: FoundSite[]): Map<string, FoundSite[]> {
  const byFile = new Map<string, FoundSite[]>(sites.map(({ filePath }) => [filePath, []]));
  for (const site of sites) byFile.get(site.filePath)?.push(site);
  return byFile;
}

/** Reads the files at `paths`, which are relative to `root`, and finds where they raise errors. */
export async function findSites(
  root: string,
  paths: SourceFile[],
  options: FindOptions = {},
): Promise<Findings> {
  const wanted = paths
    .map((file) => ({ root, ...(typeof file === "string" ? { path: file } : file) }))
    .filter(({ path }) => kindOfFile(path))
    .sort((a, b) => compareText(a.path, b.path));
  const read = await readFiles(wanted, (done) => options.onProgress?.(done, wanted.length));
  const files = read.flatMap((result) => ("facts" in result ? result.facts : []));
  const resources = read.flatMap((result) => ("resource" in result ? result.resource : []));
  const sites = sitesOf(files, resources, LANGUAGES, options.isLibrary);

  const languages = LANGUAGES.map(({ name }) => {
    const own = files.filter(({ language }) => language === name);
    return {
      language: name,
      files: own.length,
      lines: own.reduce((sum, { lines }) => sum + lines, 0),
      sites: sites.filter(({ language }) => language === name).length,
    };
  });
  return {
    sites,
    passedOver: read.filter((result) => "cause" in result),
    readInPart: files.flatMap(({ path, firstUnreadLine: line }) => (line ? `${path}:${line}` : [])),
    languages: languages.filter((counts) => counts.files > 0),
  };
}
