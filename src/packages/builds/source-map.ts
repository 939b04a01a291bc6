// A built file's source map: the readable source that it names or holds, and where that went in the build.
import { posix } from "node:path";
import { eachMapping, FlattenMap, type TraceMap } from "@jridgewell/trace-mapping";
import { attempt } from "../disk.js";
import type { SourceFiles } from "../source-files.js";

interface Original {
  /** From the package's root. */
  path: string;
  /** Null if neither the map nor the package has it. */
  text: string | null;
  /** Whether the bundler took it from another package. */
  isForeign: boolean;
}

export interface SourceMap {
  originals: Original[];
  /** Calls back for each mapping, in the order of the build. Lines count from 1. */
  visit(each: (original: Original, line: number, builtLine: number, builtColumn: number) => void): void;
}

const LINK = "//# sourceMappingURL=";
const FOREIGN = /(?:^|\/)node_modules\/|^\0|^\(?webpack[/)]/;

/** Also for `webpack://name/./src/a.js`, and for a path that leads out of a package whose root was its `dist/`. */
function toPackagePath(source: string, mapPath: string): string {
  const inBundler = /^[\w-]+:\/\/[^/]*\/(.*)/.exec(source)?.[1];
  const path =
    inBundler === undefined
      ? posix.join(posix.dirname(mapPath), source.replaceAll("\\", "/"))
      : posix.normalize(inBundler);
  return path.replace(/^(?:\.\.\/|\/)+|\?.*/g, "");
}

/** Gives the script without the link to its map, as an inline map may be most of the file. */
export function splitSourceMap(
  path: string,
  text: string,
  files: SourceFiles,
  shipped: Set<string>,
): { code: string; map: SourceMap | null } {
  const at = text.lastIndexOf(LINK);
  const link = at < 0 ? "" : text.slice(at + LINK.length).trim();
  const isLinked = link !== "" && !/\s/.test(link);
  const code = isLinked ? text.slice(0, at) : text;
  const inline = isLinked && link.startsWith("data:") ? link.slice(link.indexOf(",") + 1) : null;
  const mapPath = inline ? path : isLinked ? posix.join(posix.dirname(path), link) : `${path}.map`;
  if (!shipped.has(mapPath)) return { code, map: null };

  const open = (): TraceMap =>
    new FlattenMap(inline ? Buffer.from(inline, "base64").toString() : files.read(mapPath));
  const originals = attempt(() => {
    const { sources, sourcesContent, sourceRoot } = open();
    return sources.map((source, index) => {
      const written = `${sourceRoot?.replace(/(?<=[^/])$/, "/") ?? ""}${source}`;
      const original = toPackagePath(written, mapPath);
      const isForeign = FOREIGN.test(written) || FOREIGN.test(original);
      // Some maps name the build itself.
      if (isForeign || original === path) return { path: original, text: null, isForeign };
      return {
        path: original,
        text: sourcesContent?.[index] ?? (shipped.has(original) ? files.read(original) : null),
        isForeign,
      };
    });
  });
  if (!originals?.length) return { code, map: null };

  // The map is read again when it is needed, as few are and all together are large.
  const visit: SourceMap["visit"] = (each) =>
    void attempt(() => {
      const map = open();
      const bySource = new Map(map.resolvedSources.map((source, index) => [source, originals[index]]));
      eachMapping(map, ({ source, originalLine, generatedLine, generatedColumn }) => {
        const original = bySource.get(source ?? "");
        if (original && originalLine !== null) each(original, originalLine, generatedLine, generatedColumn);
      });
    });
  return { code, map: { originals, visit } };
}
