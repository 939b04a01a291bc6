// The sites of a JavaScript package: each module parsed once, and then found again in its builds.

import { MAX_FILE_BYTES } from "../../scan/engine/limits.js";
import { type PassedOver, tooLarge } from "../../scan/engine/passed-over.js";
import { type Findings, type FoundSite, findSites, groupByFile } from "../../scan/find-sites.js";
import { isOwnCode } from "../own-code.js";
import type { SourceFiles } from "../source-files.js";
import { browserBuildsOf } from "./browser-builds.js";
import { sitesThroughMap, sitesThroughText } from "./built-sites.js";
import { withoutForeignModules, withoutForeignSites } from "./bundles.js";
import { type Choice, chooseBuilds, type Script } from "./choose.js";
import { isOfBuildTool, phrasesOfMessage } from "./phrases.js";
import { splitSourceMap } from "./source-map.js";

export interface ReleaseFindings {
  /** In what was parsed. */
  sites: FoundSite[];
  /** The same sites, in the builds of those files. */
  builtSites: FoundSite[];
  /** By path, also of the source that only a map holds. */
  texts: Map<string, string>;
  passedOver: PassedOver[];
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** The packages that build tools take their helpers from. */
const HELPERS = /^(?:tslib|@babel\/runtime.*|@swc\/helpers|regenerator-runtime)$/;

/** The shipped scripts, and the readable source that their maps hold. */
function gatherScripts(texts: Map<string, string>, files: SourceFiles): Map<string, Script> {
  const shipped = new Set(files.paths);
  const isForBrowsers = browserBuildsOf(files);
  const scripts = new Map<string, Script>();
  for (const [path, whole] of texts) {
    if (!SCRIPT.test(path)) continue;
    const { code, map } = splitSourceMap(path, whole, files, shipped);
    scripts.set(path, { path, text: withoutForeignModules(code), map, isForBrowsers: isForBrowsers(path) });
    for (const original of map?.originals ?? []) {
      if (original.text === null || !SCRIPT.test(original.path) || !isOwnCode(original.path)) continue;
      if (!texts.has(original.path) && !scripts.has(original.path))
        scripts.set(original.path, {
          path: original.path,
          text: withoutForeignModules(original.text),
          map: null,
          isForBrowsers: isForBrowsers(original.path),
        });
      // All maps then share one copy of a text.
      original.text = "";
    }
  }
  return scripts;
}

function isMapped({ map }: Script, scripts: Map<string, Script>): boolean {
  const own =
    map?.originals.filter(({ path, isForeign }) => !isForeign && !/\.(?:json|css)$|^<|\/</.test(path)) ?? [];
  return map !== null && own.every(({ path, text }) => text !== null && scripts.has(path));
}

function keepOwn({ role, newPhrases, text, map }: Choice, sites: FoundSite[]): FoundSite[] {
  const isNew = ({ message }: FoundSite): boolean =>
    phrasesOfMessage(message).some((phrase) => [...newPhrases].some((other) => phrase.includes(other)));
  const wanted = role === "repeat" ? sites.filter(isNew) : sites;
  return map ? withoutForeignSites(wanted, text, map) : wanted;
}

export async function scanScripts(
  name: string,
  files: SourceFiles,
  texts: Map<string, string>,
): Promise<ReleaseFindings> {
  const scripts = gatherScripts(texts, files);
  const others = [...texts].flatMap(([path, text]) => (SCRIPT.test(path) ? [] : { path, text }));
  const passedOver: PassedOver[] = [];
  const giveUp = (file: PassedOver): void => {
    scripts.delete(file.path);
    passedOver.push(file);
  };
  for (const script of scripts.values()) {
    if (script.text.length > MAX_FILE_BYTES && !isMapped(script, scripts))
      giveUp({ path: script.path, cause: tooLarge(MAX_FILE_BYTES) });
  }

  const parse = async (): Promise<[Choice[], Findings]> => {
    const choices = chooseBuilds([...scripts.values()], (script) => isMapped(script, scripts));
    const wanted = choices.flatMap(({ path, text, role, newPhrases }) =>
      role === "original" || newPhrases.size > 0 ? { path, text } : [],
    );
    return [choices, await findSites("", [...wanted, ...others], { isLibrary: true })];
  };
  let [choices, findings] = await parse();
  // Source in a dialect, such as Flow, does not parse, while its build does.
  if (
    findings.passedOver.some(({ path }) => scripts.has(path)) &&
    choices.some(({ role }) => role !== "original")
  ) {
    findings.passedOver.filter(({ path }) => scripts.has(path)).forEach(giveUp);
    [choices, findings] = await parse();
  }

  const parsed = groupByFile(
    findings.sites.filter(({ message }) => HELPERS.test(name) || !isOfBuildTool(message)),
  );
  for (const choice of choices) parsed.set(choice.path, keepOwn(choice, parsed.get(choice.path) ?? []));
  const originals = choices
    .filter(({ role }) => role === "original")
    .map((file) => ({ file, lines: file.text.split("\n"), sites: parsed.get(file.path) ?? [] }));
  const builtSites = choices.flatMap((choice) => {
    // No frame names a build for browsers, or a file that only a map holds.
    if (choice.role === "original" || !texts.has(choice.path) || choice.isForBrowsers) return [];
    const mapped =
      choice.role === "mapped" && choice.map ? sitesThroughMap(choice.path, choice.map, parsed) : [];
    const isTraced =
      choice.role === "mapped" &&
      choice.map?.originals.every(
        ({ path, isForeign }) => isForeign || originals.some(({ file }) => file.path === path),
      );
    return isTraced || mapped.length > 0 ? mapped : sitesThroughText(choice, originals);
  });
  return {
    sites: [...parsed.values()].flat(),
    builtSites,
    texts: new Map([...texts, ...[...scripts].map(([path, { text }]) => [path, text] as const)]),
    passedOver: [...passedOver, ...findings.passedOver],
  };
}
