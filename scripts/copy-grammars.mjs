// The packages that hold the grammars are far larger than the grammars, so they are needed only to build.
import { copyFileSync, mkdirSync } from "node:fs";

const FROM_VSCODE = [
  "c-sharp",
  "go",
  "java",
  "javascript",
  "php",
  "python",
  "ruby",
  "rust",
  "tsx",
  "typescript",
];

const GRAMMARS = [
  ...FROM_VSCODE.map((name) => ({ name, folder: "@vscode/tree-sitter-wasm/wasm" })),
  { name: "kotlin", folder: "@tree-sitter-grammars/tree-sitter-kotlin" },
];

export function copyGrammars(target) {
  mkdirSync(target, { recursive: true });
  for (const { name, folder } of GRAMMARS) {
    copyFileSync(`node_modules/${folder}/tree-sitter-${name}.wasm`, `${target}/${name}.wasm`);
  }
}
