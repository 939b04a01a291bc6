// Where a site stands in the builds of its file, which were not parsed. Stack frames name those.
import type { FoundSite } from "../../scan/find-sites.js";
import type { Choice } from "./choose.js";
import { phrasesOfMessage } from "./phrases.js";
import type { SourceMap } from "./source-map.js";

/** How far below its first line a statement's message is looked for. */
const STATEMENT_LINES = 6;
const MAX_CANDIDATES = 40;

/** By path, the sites that were found by parsing. */
export type SitesByFile = Map<string, FoundSite[]>;

export function sitesThroughMap(path: string, map: SourceMap, parsed: SitesByFile): FoundSite[] {
  const waiting = new Map<string, Map<number, FoundSite[]>>();
  for (const original of map.originals) {
    const byLine = new Map<number, FoundSite[]>();
    for (const site of parsed.get(original.path) ?? [])
      byLine.set(site.lineNumber, [...(byLine.get(site.lineNumber) ?? []), site]);
    if (byLine.size > 0) waiting.set(original.path, byLine);
  }
  const built: FoundSite[] = [];
  if (waiting.size === 0) return built;
  map.visit((original, line, lineNumber) => {
    const byLine = waiting.get(original.path);
    for (const site of byLine?.get(line) ?? []) built.push({ ...site, filePath: path, lineNumber });
    byLine?.delete(line);
  });
  return built;
}

function wordsAt(lines: string[], index: number, around: number): Set<string> {
  const near = lines.slice(Math.max(0, index - around), index + around + 1);
  return new Set(near.flatMap((line) => line.slice(0, 500).match(/[a-z]\w{2,}/gi) ?? []));
}

function shareOf(wanted: Set<string>, found: Set<string>): number {
  return [...wanted].filter((word) => found.has(word)).length / Math.max(wanted.size, 1);
}

/** Of the lines that have the site's phrase, or else its longest name, the one whose words are most like its own. */
function findLine(site: FoundSite, original: string[], built: string[], isTwin: boolean): number | null {
  const start = site.lineNumber - 1;
  const statement = original.slice(start, start + STATEMENT_LINES);
  const longestFirst = (texts: Iterable<string>): string[] => [...texts].sort((a, b) => b.length - a.length);
  const phrase = longestFirst(phrasesOfMessage(site.message)).find((one) =>
    statement.some((line) => line.includes(one)),
  );
  const [own, around] = [wordsAt(original, start, 0), wordsAt(original, start, 4)];
  const anchor = phrase ?? longestFirst(own)[0];
  if (!anchor) return null;
  const below = statement.findIndex((line) => line.includes(anchor));

  let best: { index: number; score: number } | null = null;
  let candidates = 0;
  for (let at = 0; at < built.length && candidates < MAX_CANDIDATES; at++) {
    if (!built[at]?.includes(anchor)) continue;
    candidates++;
    // A compiler may have joined the statement's lines.
    for (let index = at; index >= Math.max(0, at - below); index--) {
      const [inLine, near] = [
        shareOf(own, wordsAt(built, index, 0)),
        shareOf(around, wordsAt(built, index, 4)),
      ];
      const isSure = phrase !== undefined || (inLine >= 0.6 && (isTwin || near >= 0.6));
      if (isSure && inLine + near > (best?.score ?? -1)) best = { index, score: inLine + near };
    }
  }
  return best && best.index + 1;
}

/** In a build with no map: the sites of the module that it repeats or, if it is a bundle, of any. */
export function sitesThroughText(
  repeat: Choice,
  originals: { file: Choice; lines: string[]; sites: FoundSite[] }[],
): FoundSite[] {
  const twin = originals.find(({ file }) => file.module === repeat.module);
  const isBundle = !twin || repeat.text.length > 3 * twin.file.text.length + 2_000;
  const built = repeat.text.split("\n");
  return (isBundle ? originals : [twin ?? []].flat()).flatMap(({ lines, sites }) =>
    sites.flatMap((site) => {
      const lineNumber = findLine(site, lines, built, !isBundle);
      return lineNumber === null ? [] : { ...site, filePath: repeat.path, lineNumber };
    }),
  );
}
