// Installed releases, to their errors and sites.

import { messageOf } from "../record/faults.js";
import { homeRepo, type PackageName, parsePurl, type ReleaseScan } from "../record/packages.js";
import { MAX_SCANNED_ERRORS } from "../record/scan.js";
import { type PassedOver, passOver } from "../scan/engine/passed-over.js";
import { type Findings, findSites } from "../scan/find-sites.js";
import { excerptsOf } from "../scan/project/describe-sites.js";
import { type DescribedSite, toErrors } from "../scan/to-errors.js";
import { isMinified } from "./builds/choose.js";
import { type ReleaseFindings, scanScripts } from "./builds/scan-scripts.js";
import type { InstalledDependency } from "./find-dependencies.js";
import { listOwnCode } from "./own-code.js";
import type { SourceFiles } from "./source-files.js";

/** docs/limits.md states this. */
const MAX_RELEASE_BYTES = 150 * 2 ** 20;

interface ScannedRelease {
  scan: ReleaseScan;
  /** Files that could not be read or parsed, or are past a limit. */
  passedOver: PassedOver[];
}

interface ReleaseOptions {
  /** False keeps no source text: neither excerpts nor conditions. */
  source?: boolean | undefined;
  /** Called for a release that cannot be opened, such as a damaged archive. It is not yielded. */
  onUnreadable?: ((purl: string, cause: string) => void) | undefined;
}

function findInTexts(texts: Map<string, string>): Promise<Findings> {
  return findSites(
    "",
    [...texts].map(([path, text]) => ({ path, text })),
    { isLibrary: true },
  );
}

async function findInRelease({ ecosystem, name }: PackageName, files: SourceFiles): Promise<ReleaseFindings> {
  const texts = new Map<string, string>();
  const unread: PassedOver[] = [];
  let bytes = 0;
  for (const path of listOwnCode(files, name)) {
    // What other ecosystems ship in JavaScript is for browsers.
    if (ecosystem !== "npm" && !files.findSites && /\.[cm]?[jt]sx?$/.test(path)) continue;
    try {
      if (bytes > MAX_RELEASE_BYTES)
        throw new Error(`its package has more than ${MAX_RELEASE_BYTES / 2 ** 20} MB of source`);
      const text = files.read(path);
      bytes += text.length;
      texts.set(path, text);
    } catch (error) {
      unread.push(passOver(path, error));
    }
  }
  const found =
    ecosystem === "npm"
      ? await scanScripts(name, files, texts)
      : { ...(await (files.findSites ?? findInTexts)(texts)), builtSites: [], texts };
  return { ...found, passedOver: [...unread, ...found.passedOver] };
}

function describe({ sites, builtSites, texts }: ReleaseFindings, withSource: boolean): DescribedSite[] {
  const excerpts = new Map<string, ReturnType<typeof excerptsOf>>();
  const described = sites.map((site): DescribedSite => {
    const text = texts.get(site.filePath) ?? "";
    const excerptAt = excerpts.get(site.filePath) ?? excerptsOf(text, withSource && !isMinified(text));
    excerpts.set(site.filePath, excerptAt);
    return { ...site, url: null, owners: [], source: excerptAt(site.lineNumber) };
  });
  const built = builtSites.map((site) => {
    const source = {
      sourceCode: null,
      sourceCodeStart: site.lineNumber,
      sourceCodeEnd: site.lineNumber,
      githubUrl: null,
    };
    return { ...site, url: null, owners: [], source, isBuilt: true };
  });
  return [...described, ...built];
}

/**
 * Scans each dependency that has source, and yields it as soon as it is done, also if it raises nothing. An error's
 * id depends on its repo and its message alone, so it is the same in every release that holds the message.
 */
export async function* scanReleases(
  dependencies: InstalledDependency[],
  { source: withSource = true, onUnreadable = () => {} }: ReleaseOptions = {},
): AsyncGenerator<ScannedRelease> {
  for (const { purl, repo: named, source } of dependencies) {
    const name = parsePurl(purl);
    if (!name || "missing" in source) continue;
    let files: SourceFiles;
    try {
      files = source.open();
    } catch (error) {
      onUnreadable(purl, `${source.location} cannot be read: ${messageOf(error)}`);
      continue;
    }
    const repo = named ?? homeRepo(name);
    const findings = await findInRelease(name, files);
    const stamp = { repo, analyzedSha: null, analyzedAt: new Date().toISOString() };
    const { errors, passedOver } = toErrors(stamp, describe(findings, withSource), withSource);
    if (errors.length > MAX_SCANNED_ERRORS)
      onUnreadable(purl, `it has ${errors.length} errors; the limit is ${MAX_SCANNED_ERRORS}`);
    else yield { scan: { purl, repo, errors }, passedOver: [...findings.passedOver, ...passedOver] };
  }
}
