// Looking for files that may not be there.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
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
