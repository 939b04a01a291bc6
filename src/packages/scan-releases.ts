// Installed releases, to their errors and sites.
import { homeRepo, parsePurl, type ReleaseScan } from "../record/packages.js";
import { findSites, kindOfFile } from "../scan/find-sites.js";
import { conventionOfFile } from "../scan/project/conventions.js";
import { describeSites } from "../scan/project/describe-sites.js";
import { toErrors } from "../scan/to-errors.js";
import type { InstalledDependency } from "./find-dependencies.js";

export interface ScannedRelease {
  scan: ReleaseScan;
  /** Files that could not be read or parsed, or are past a limit. */
  passedOver: { path: string; cause: string }[];
}

/**
 * Scans each dependency that has source, and yields it as soon as it is done, also if it raises nothing. An error's
 * id depends on its repo and its message alone, so it is the same in every release that holds the message.
 */
export async function* scanReleases(
  dependencies: InstalledDependency[],
  { source: withSource = true }: { source?: boolean | undefined } = {},
): AsyncGenerator<ScannedRelease> {
  for (const { purl, repo: named, source } of dependencies) {
    const name = parsePurl(purl);
    if (!name || "missing" in source) continue;
    const repo = named ?? homeRepo(name);
    const { root, paths } = source.open();
    const findings = await findSites(
      root,
      paths.filter((path) => kindOfFile(path) && !conventionOfFile(path)),
    );
    const { errors, passedOver } = toErrors(
      { repo, analyzedSha: null, analyzedAt: new Date().toISOString() },
      describeSites({ root, checkout: null, withSource }, findings.sites),
      withSource,
    );
    yield { scan: { purl, repo, errors }, passedOver: [...findings.passedOver, ...passedOver] };
  }
}
