// A package often ships one module many times: its source, ES modules, CommonJS, bundles. This chooses the most
// readable of each to be parsed, and says of the others that they repeat it.
import { phrasesOfScript } from "./phrases.js";
import type { SourceMap } from "./source-map.js";

export interface Script {
  path: string;
  text: string;
  map: SourceMap | null;
  isForBrowsers: boolean;
}

export interface Choice extends Script {
  /** Its path without what names a build: equal for `src/a/b.ts` and `dist/cjs/a/b.js`. */
  module: string;
  /** `mapped` and `repeat` are builds of others. A repeat is still parsed if it has `newPhrases`. */
  role: "original" | "mapped" | "repeat";
  newPhrases: Set<string>;
}

const BUILD_FOLDER =
  /^_?(?:src|source|lib|dist|build|built|out|bundles?|c(?:ommon)?js|mjs|f?esm?(?:\d+|next)?|module|node|browser|web(?:api)?|umd|amd|iife|global|system|legacy|modern|debug|dev(?:elopment)?|prod(?:uction)?|deno)(?:[-_.].*)?$/;
const BUILD_SUFFIX =
  /(?:[.-](?:min|umd|amd|iife|global|browser|esm?\d*|cjs|mjs|module|modern|node|bundle|dev(?:elopment)?|prod(?:uction)?))*\.\w+$/;
const MINIFIED_LINE_LENGTH = 250;

function describePath(path: string): { module: string; build: string } {
  const suffix = BUILD_SUFFIX.exec(path)?.[0] ?? "";
  const steps = path.slice(0, path.length - suffix.length).split("/");
  const isBuild = (step: string, index: number): boolean =>
    index < steps.length - 1 && BUILD_FOLDER.test(step);
  return {
    module: steps.filter((step, index) => !isBuild(step, index)).join("/"),
    build: [...steps.filter(isBuild), suffix.replace(/x$/, "")].join("/"),
  };
}

export function isMinified(text: string): boolean {
  return text.length > MINIFIED_LINE_LENGTH * text.split("\n").length;
}

/** Lower is more readable. The finder also follows `import` better than what a compiler makes of it. */
function rank({ path, text, isForBrowsers }: Script): string {
  const isSource = /^(?:src|source)\/|\.[cm]?tsx?$/.test(path);
  const flags = [
    isMinified(text),
    !isSource && isForBrowsers,
    !isSource,
    /^(?:dist|build|bundles?)\//.test(path),
    !/^(?:import|export)\b/m.test(text),
  ];
  return `${flags.map(Number).join("")} ${describePath(path).build} ${path}`;
}

/** `isMapped` says whether all of a script's own source is among the scripts. */
export function chooseBuilds(scripts: Script[], isMapped: (script: Script) => boolean): Choice[] {
  const buildOfPhrase = new Map<string, string>();
  const modules = new Map<string, { build: string; hasPhrases: boolean }>();
  const texts = new Set<string>();

  function choose(script: Script): Choice {
    const { module, build } = describePath(script.path);
    const choice = {
      ...script,
      module,
      newPhrases: new Set<string>(),
    };
    if (isMapped(script)) return { ...choice, role: "mapped" };

    const phrases = [...phrasesOfScript(script.text)];
    // Alike files of one build, such as a driver for each database, are no copies.
    const known = phrases.filter((phrase) => (buildOfPhrase.get(phrase) ?? build) !== build).length;
    const share = known / Math.max(phrases.length, 1);
    const earlier = modules.get(module);
    const isTwin = earlier !== undefined && earlier.build !== build;
    // A bundle for browsers also holds polyfills and the package's dependencies.
    const isRepeat =
      phrases.length === 0
        ? isTwin && !earlier.hasPhrases
        : (texts.has(script.text) && !isTwin) ||
          ((isTwin || known >= 2) && share >= (choice.isForBrowsers ? 0.2 : 0.5));
    // A minifier joins strings, which makes phrases that only seem new.
    if (isRepeat && (choice.isForBrowsers || (share >= 0.8 && isMinified(script.text))))
      return { ...choice, role: "repeat" };

    const newPhrases = new Set(phrases.filter((phrase) => !buildOfPhrase.has(phrase)));
    for (const phrase of newPhrases) buildOfPhrase.set(phrase, build);
    if (isRepeat) return { ...choice, role: "repeat", newPhrases };
    modules.set(module, { build, hasPhrases: phrases.length > 0 });
    texts.add(script.text);
    return { ...choice, role: "original" };
  }

  return scripts
    .map((script) => ({ script, order: rank(script) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ script }) => choose(script));
}
