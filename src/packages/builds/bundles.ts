// A bundle's copies of other libraries, whose errors are not the bundler's.
import type { FoundSite } from "../../scan/find-sites.js";
import { phrasesOfMessage } from "./phrases.js";
import type { SourceMap } from "./source-map.js";

/** How esbuild, Bun, Rolldown and webpack announce each module of a bundle. */
const MODULE_START =
  /^(?: {0,2}\/\/ |\t?\/\/#region |;\/\/ (?:CONCATENATED MODULE: )?|\/\*\*\*\/ ")([\w@.+\-/:\\]+\.(?:[cm]?[jt]sx?|json))(?:"|\r?$)/;
const MODULE_END = /^\t?\/\/#endregion|^\/\*{6}\/|^(?:export \{|\}\)\(\);)/;

/** Empties the lines of each module that came from node_modules, so that the others keep their numbers. */
export function withoutForeignModules(code: string): string {
  if (!code.includes("node_modules/")) return code;
  let isForeign = false;
  const lines = code.split("\n").map((line) => {
    const module = MODULE_START.exec(line)?.[1];
    if (module) isForeign = module.includes("node_modules/");
    else if (MODULE_END.test(line)) isForeign = false;
    return isForeign ? "" : line;
  });
  return lines.join("\n");
}

/** For a bundle whose map names its sources but does not hold them. */
export function withoutForeignSites(sites: FoundSite[], code: string, map: SourceMap): FoundSite[] {
  if (sites.length === 0 || !map.originals.some(({ isForeign }) => isForeign)) return sites;
  // By line, the columns at which the code's owner changes.
  const changes = new Map<number, [column: number, isForeign: boolean][]>(
    sites.map(({ lineNumber }) => [lineNumber, []]),
  );
  map.visit(({ isForeign }, _, line, column) => {
    const inLine = changes.get(line);
    if (inLine && inLine.at(-1)?.[1] !== isForeign) inLine.push([column, isForeign]);
  });
  const lines = code.split("\n");
  return sites.filter(({ lineNumber, message }) => {
    const inLine = changes.get(lineNumber) ?? [];
    const at = lines[lineNumber - 1]?.indexOf(phrasesOfMessage(message)[0] ?? message) ?? -1;
    return !(inLine.findLast(([column]) => column <= at) ?? inLine[0])?.[1];
  });
}
