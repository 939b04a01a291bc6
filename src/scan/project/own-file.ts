import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";

/** The text of a file in `root`, a real path. Null if there is none, or if a link leads out of `root`. */
export function readOwnFile(root: string, path: string): string | null {
  try {
    const real = realpathSync(join(root, path));
    if (!real.startsWith(join(root, sep)) || !lstatSync(real).isFile()) return null;
    return new TextDecoder().decode(readFileSync(real));
  } catch {
    return null;
  }
}
