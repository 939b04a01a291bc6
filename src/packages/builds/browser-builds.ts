import { posix } from "node:path";
import { attempt } from "../disk.js";
import type { SourceFiles } from "../source-files.js";

const BROWSER_NAME = /(?:^|[/._-])(?:min|umd|amd|iife|global|browser|standalone)(?=[/._-])/;
const BROWSER_KEY = /browser|unpkg|jsdelivr/;

/** Tells the builds that a package makes for browsers, by its package.json or else by their names. */
export function browserBuildsOf({ read }: SourceFiles): (path: string) => boolean {
  const named = new Map<string, boolean>();
  function note(value: unknown, isForBrowsers: boolean): void {
    if (typeof value === "string") {
      const path = posix.normalize(value);
      named.set(path, isForBrowsers && named.get(path) !== false);
    } else if (typeof value === "object" && value !== null) {
      for (const [key, inner] of Object.entries(value)) note(inner, isForBrowsers || BROWSER_KEY.test(key));
    }
  }
  attempt(() => {
    const { main, exports, browser, unpkg, jsdelivr } = JSON.parse(read("package.json"));
    note({ main, exports, browser, unpkg, jsdelivr }, false);
  });
  return (path) => named.get(path) ?? BROWSER_NAME.test(path);
}
