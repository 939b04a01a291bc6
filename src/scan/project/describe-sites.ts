// Gives each site its excerpt, its permalinks and its owners.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { maskSecrets } from "../../record/secrets.js";
import { type FoundSite, groupByFile } from "../find-sites.js";
import type { DescribedSite } from "../to-errors.js";
import { type Checkout, isCommitted } from "./checkout.js";
import { readCodeOwners } from "./code-owners.js";
import { permalink } from "./remote.js";

/** Before and after the site, as in the published records. */
const LINES_AROUND = 18;
const MAX_LINE_LENGTH = 500;

interface Project {
  root: string;
  checkout: Checkout | null;
  withSource: boolean;
}

/** Gives the excerpt around a line of the text. */
export function excerptsOf(text: string, withSource: boolean): (line: number) => DescribedSite["source"] {
  // The whole file, since an excerpt may start in the middle of a private key.
  const lines = (withSource ? maskSecrets(text) : text).replace(/\r?\n$/, "").split(/\r?\n/);
  return (lineNumber) => {
    const start = Math.max(1, lineNumber - LINES_AROUND);
    const end = Math.min(lines.length, lineNumber + LINES_AROUND);
    const shown = lines
      .slice(start - 1, end)
      .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line));
    return {
      sourceCode: withSource ? shown.join("\n") : null,
      sourceCodeStart: start,
      sourceCodeEnd: end,
      githubUrl: null,
    };
  };
}

function describeFile(
  { root, checkout, withSource }: Project,
  path: string,
): (site: FoundSite) => Omit<DescribedSite, "owners"> {
  const bytes = readFileSync(join(root, path));
  const excerptAt = excerptsOf(new TextDecoder().decode(bytes), withSource);
  const host = checkout?.remote?.site;
  const commit = host && isCommitted(checkout, path, bytes) ? checkout.commit : null;
  const link = (...range: [number, number?]): string | null =>
    host && commit ? permalink(host, commit, path, range) : null;

  return (site) => {
    const source = excerptAt(site.lineNumber);
    const githubUrl = link(source.sourceCodeStart, source.sourceCodeEnd);
    return { ...site, url: link(site.lineNumber), source: { ...source, githubUrl } };
  };
}

export function describeSites(project: Project, sites: FoundSite[]): DescribedSite[] {
  const ownersOf = readCodeOwners(project.root);
  return [...groupByFile(sites)].flatMap(([path, inFile]) => {
    const describe = describeFile(project, path);
    const owners = ownersOf(path);
    return inFile.map((site) => ({ ...describe(site), owners }));
  });
}
