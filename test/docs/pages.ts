// The README and the manual, as their tests read them.
import { readdirSync, readFileSync } from "node:fs";

export const read = (path) => readFileSync(path, "utf8");

export const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

export const PAGES = ["README.md", ...filesIn("docs", ".md")];

/** Every code block of a language, as its place and its text. */
export const blocksIn = (language) =>
  PAGES.flatMap((path) => {
    const text = read(path);
    return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map((block) => [
      `${path}:${text.slice(0, block.index).split("\n").length}`,
      block[1],
    ]);
  });
