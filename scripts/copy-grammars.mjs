// The packages that hold the grammars are far larger than the grammars, so they are needed only to build.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

/** Copies the grammars that the built languages name, and writes their licence beside them. */
export async function copyGrammars(target) {
  const { LANGUAGES } = await import("../dist/scan/languages/index.js");
  const grammars = new Map(LANGUAGES.flatMap(({ grammars }) => grammars).map((each) => [each.file, each]));
  mkdirSync(target, { recursive: true });
  const notices = [];
  for (const { file, copyright } of grammars.values()) {
    copyFileSync(`node_modules/${file}`, `${target}/${basename(file)}`);
    notices.push(`${basename(file)}: Copyright (c) ${copyright}`);
  }
  const packaging = readFileSync("node_modules/@vscode/tree-sitter-wasm/LICENSE", "utf8");
  writeFileSync(
    `${target}/LICENSE`,
    `Each grammar is under the MIT License, as is their build for WebAssembly.\n\n${notices.join("\n")}\n\n${packaging}`,
  );
}
