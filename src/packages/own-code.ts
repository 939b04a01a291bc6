// Which of a package's files are its own code that runs in a service.
import { posix } from "node:path";
import { kindOfFile } from "../scan/find-sites.js";
import { conventionOfFile } from "../scan/project/conventions.js";
import { attempt } from "./disk.js";
import type { SourceFiles } from "./source-files.js";

/** Narrower than in a project: deep in a package, `spec` or `examples` may be what it ships. */
const AT_THE_TOP =
  /^(?:spec|examples?|samples?|demos?|docs?|bench(?:es|marks?)?|coverage|[\w-]+-tests?|\.[^/]+)\//i;
const TESTS =
  /(?:^|\/)(?:tests|__\w*(?:test|mock|fixture)s__|testdata)\/|^(?:(?:src|lib|dist|build)\/)?test\/|^tests?\.[cm]?js$/i;
const VENDORED = /(?:^|\/)(?:node_modules|_?vendor(?:ed)?|third[-_]?party)\//i;
const TOOLING =
  /\.d\.[cm]?ts$|^(?:[\w.-]+\.conf(?:ig)?\.[cm]?[jt]s|(?:gulp|grunt)file\.js|bench(?:mark)?\.js|example\.js|build\.rs|setup\.py)$/i;

export function isOwnCode(path: string): boolean {
  if (kindOfFile(path) === null || [AT_THE_TOP, TESTS, VENDORED, TOOLING].some((rule) => rule.test(path)))
    return false;
  return conventionOfFile(path) !== "tests";
}

/** Folders that hold another npm package, as Next.js's `dist/compiled/*` do. A part's name repeats the package's. */
function foreignFolders({ paths, read }: SourceFiles, name: string): string[] {
  return paths.flatMap((path) => {
    if (!/\/.*\/package\.json$/.test(path)) return [];
    const inner = attempt(() => JSON.parse(read(path)));
    const isOther =
      typeof inner?.name === "string" && inner.license && !inner.name.includes(posix.basename(name));
    return isOther ? `${posix.dirname(path)}/` : [];
  });
}

export function listOwnCode(files: SourceFiles, name: string): string[] {
  const foreign = foreignFolders(files, name);
  return files.paths.filter((path) => isOwnCode(path) && !foreign.some((folder) => path.startsWith(folder)));
}
