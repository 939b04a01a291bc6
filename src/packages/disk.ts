// Looking for files that may not be there.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import type { z } from "zod";

/** Null for what cannot be read or parsed. One package's broken metadata must not stop a scan of a thousand. */
export function attempt<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}

export function readText(path: string): string | null {
  // Reading a pipe or a device would never end.
  return attempt(() => (statSync(path).isFile() ? new TextDecoder().decode(readFileSync(path)) : null));
}

export function readDocument<Shape extends z.ZodType>(
  path: string,
  parse: (text: string) => unknown,
  shape: Shape,
): z.output<Shape> | null {
  const text = readText(path);
  return text === null ? null : attempt(() => shape.parse(parse(text)));
}

export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder).sort()) ?? [];
}

export function realPath(path: string): string | null {
  return attempt(() => realpathSync.native(path));
}

/** The folder, and each one above it. */
export function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

export function foldersIn(folder: string): string[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : [])).sort();
}

function expand(folder: string, [step, ...rest]: string[]): string[] {
  if (step === undefined) return existsSync(folder) ? [folder] : [];
  if (!step.includes("*")) return expand(join(folder, step), rest);
  const inside = foldersIn(folder).filter((one) => !/^(?:\.|node_modules$)/.test(basename(one)));
  if (step === "**")
    return [...expand(folder, rest), ...inside.flatMap((one) => expand(one, [step, ...rest]))];
  const [start = "", end = ""] = [step.split("*")[0], step.split("*").at(-1)];
  return inside.flatMap((one) =>
    basename(one).startsWith(start) && one.endsWith(end) ? expand(one, rest) : [],
  );
}

/** The folders that patterns such as `packages/*` name, but for those that one with a `!` names. */
export function expandFolders(root: string, patterns: string[]): string[] {
  const matching = (isExclusion: boolean): string[] =>
    patterns
      .filter((pattern) => pattern.startsWith("!") === isExclusion)
      .flatMap((pattern) => expand(root, pattern.replace(/^!/, "").split("/")));
  const excluded = new Set(matching(true));
  return [...new Set(matching(false))].filter((folder) => !excluded.has(folder));
}

/** Where the program of that name on the PATH is installed: the folder above its `bin`. It is not run. */
export function prefixOfProgram(name: string, env: NodeJS.ProcessEnv): string | null {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => folder !== "");
  const paths = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]);
  const program = paths.map(realPath).find((path) => path !== null);
  return program ? dirname(dirname(program)) : null;
}
