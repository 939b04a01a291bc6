import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { Language, type Node, Parser } from "web-tree-sitter";
import type { ErrorType } from "../record/error-record.js";

/** One place in the source that raises, logs or answers with an error. */
export interface FoundSite {
  filePath: string;
  /** Where the raising statement starts. */
  lineNumber: number;
  language: string;
  /** Empty if it has no literal words, but has a code or a class of its own. */
  message: string;
  errorType: ErrorType;
  errorClass: string | null;
  errorCode: string | null;
  httpStatus: number | null;
  function: string | null;
  condition: string | null;
  documentation: string | null;
}

export interface Findings {
  sites: FoundSite[];
  passedOver: { path: string; cause: string }[];
  languages: { language: string; files: number; lines: number; sites: number }[];
}

const LANGUAGES: Record<string, string> = { ".js": "JavaScript", ".ts": "TypeScript", ".py": "Python" };

/** Whether the finder wants this path, and as what. */
export function kindOfFile(path: string): "source" | "resource" | null {
  return extname(path) in LANGUAGES ? "source" : null;
}

/** Reads the files at `paths`, which are relative to `root`, and finds where they raise errors. */
export async function findSites(
  root: string,
  paths: string[],
  options: { onProgress?(done: number, inAll: number): void } = {},
): Promise<Findings> {
  await Parser.init();
  const findings: Findings = { sites: [], passedOver: [], languages: [] };
  let done = 0;
  for (const [extension, language] of Object.entries(LANGUAGES)) {
    const grammar = new URL(`../../dist/scan/grammars/${language.toLowerCase()}.wasm`, import.meta.url);
    const parser = new Parser().setLanguage(await Language.load(await readFile(grammar)));
    const counts = { language, files: 0, lines: 0, sites: 0 };
    for (const filePath of paths.filter((path) => extname(path) === extension).sort()) {
      const source = await readFile(join(root, filePath), "utf8");
      const tree = parser.parse(source);
      if (!tree || tree.rootNode.hasError) {
        findings.passedOver.push({ path: filePath, cause: "it does not parse" });
      } else {
        const raises = tree.rootNode.descendantsOfType(["throw_statement", "raise_statement"]);
        const sites = raises.flatMap((raise) => directSite(raise, filePath, language));
        findings.sites.push(...sites);
        counts.files++;
        counts.lines += source.split("\n").length;
        counts.sites += sites.length;
      }
      tree?.delete();
      options.onProgress?.(++done, paths.length);
    }
    if (counts.files > 0) findings.languages.push(counts);
  }
  return findings;
}

function directSite(raise: Node, filePath: string, language: string): FoundSite[] {
  const call = raise.firstNamedChild;
  const text = call?.childForFieldName("arguments")?.firstNamedChild;
  if (!text?.type.endsWith("string")) return [];
  return [
    {
      filePath,
      lineNumber: raise.startPosition.row + 1,
      language,
      message: text.text.replace(/^\w?["'`]|["'`]$/g, ""),
      errorType: "exception",
      errorClass: call?.firstNamedChild?.text ?? null,
      errorCode: null,
      httpStatus: null,
      function: fieldAbove(raise, "name"),
      condition: fieldAbove(raise, "condition")?.replace(/^\((.*)\)$/s, "$1") ?? null,
      documentation: null,
    },
  ];
}

function fieldAbove(node: Node, field: string): string | null {
  for (let above = node.parent; above; above = above.parent) {
    const found = above.childForFieldName(field);
    if (found) return found.text;
  }
  return null;
}
