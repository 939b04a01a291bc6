// A whole scan, from a folder to its destination: the project's source, its service, and what it has installed.

import { checked, repoName } from "../record/fields.js";
import { type Coverage, type Destination, type ScanPart, serviceName } from "../record/service.js";
import type { PassedOver } from "../scan/engine/passed-over.js";
import { type ScanOptions, type ScanSummary, scanProject } from "../scan/scan-project.js";
import { findDependencies, type InstalledDependency } from "./find-dependencies.js";
import { type DependencyList, readDependencyFiles } from "./lock-file.js";
import { scanReleases } from "./scan-releases.js";

/** Releases are stored together until they have this many errors: most are small, and a transaction is not. */
const ERRORS_AT_ONCE = 2_000;

export interface ServiceScanOptions extends ScanOptions {
  /** Records the project as the service of this name, with its dependencies. */
  service?: string | undefined;
  /** True also scans the dependencies that are installed. */
  dependencies?: boolean | undefined;
  /** A Python prefix or virtual environment. */
  python?: string | undefined;
  /** True keeps the dependencies that only tests and tools need. */
  dev?: boolean | undefined;
  /** True scans also the releases that the destination has. */
  rescan?: boolean | undefined;
  /** Called as the dependencies are scanned. */
  onRelease?: ((done: number, inAll: number) => void) | undefined;
}

interface DependencySummary {
  service: string | null;
  lockFiles: string[];
  count: number;
  directCount: number;
  /** Left out. */
  developmentCount: number;
  /** Entries that name no release. */
  passedOver: { name: string; cause: string }[];
  /** Null unless they were to be scanned. */
  releases: {
    scannedCount: number;
    knownCount: number;
    withoutSource: { purl: string; cause: string }[];
    /** Files that could not be read or parsed. */
    passedOver: PassedOver[];
  } | null;
}

export interface ServiceSummary {
  dependencies: DependencySummary | null;
  /** Null with no service, in a dry run, and for a file. */
  coverage: Record<Coverage, number> | null;
}

function summarize(service: string | null, lockFiles: string[], list: DependencyList): DependencySummary {
  const { dependencies, developmentCount, passedOver } = list;
  const directCount = dependencies.filter(({ direct }) => direct).length;
  return {
    service,
    lockFiles,
    count: dependencies.length,
    directCount,
    developmentCount,
    passedOver,
    releases: null,
  };
}

async function scanInstalled(
  destination: Destination<unknown>,
  installed: InstalledDependency[],
  { rescan, source, onRelease }: ServiceScanOptions,
): Promise<DependencySummary["releases"]> {
  const purls = installed.map(({ purl }) => purl);
  const lacking = new Set(rescan ? purls : await destination.unscanned(purls));
  const wanted = installed.filter(({ purl }) => lacking.has(purl));
  const withoutSource = wanted.flatMap(({ purl, source }) =>
    "missing" in source ? { purl, cause: source.missing } : [],
  );
  const passedOver: PassedOver[] = [];
  let [scannedCount, errorCount] = [0, 0];
  let batch: ScanPart[] = [];
  let storing: Promise<unknown> = Promise.resolve();

  // One batch is stored while the next is scanned.
  async function flush(): Promise<void> {
    await storing;
    if (batch.length > 0) storing = destination.store(batch);
    // If it fails meanwhile, that is no unhandled rejection: the next call awaits it.
    storing.catch(() => {});
    [batch, errorCount] = [[], 0];
  }
  const onUnreadable = (purl: string, cause: string): void => void withoutSource.push({ purl, cause });
  for await (const { scan, passedOver: files } of scanReleases(wanted, { source, onUnreadable })) {
    batch.push({ kind: "release", scan });
    for (const { path, cause } of files) passedOver.push({ path: `${scan.purl} ${path}`, cause });
    scannedCount++;
    onRelease?.(scannedCount, wanted.length - withoutSource.length);
    errorCount += scan.errors.length;
    if (errorCount >= ERRORS_AT_ONCE) await flush();
  }
  await flush();
  await storing;
  return { scannedCount, knownCount: installed.length - wanted.length, withoutSource, passedOver };
}

/** If the project's own scan is refused, nothing is stored: the folder may be the wrong one. */
export async function scanInto<Report>(
  destination: Destination<Report>,
  folder: string,
  options: ServiceScanOptions = {},
): Promise<ScanSummary & ServiceSummary & Report> {
  const name = options.service === undefined ? null : checked("service", serviceName, options.service);
  const { scan, summary } = await scanProject(folder, options);
  const found =
    name !== null || options.dependencies
      ? await findDependencies(folder, { python: options.python, development: options.dev })
      : null;
  const parts: ScanPart[] = [{ kind: "scan", scan }];
  if (found && name !== null) {
    const listed = found.dependencies.map(({ source: _source, ...dependency }) => dependency);
    // The list of a project with no lock file may have come from an SBOM.
    const isUnknown = found.lockFiles.length === 0 && listed.length === 0;
    parts.push({
      kind: "service",
      service: { name, repo: scan.repo, folder: summary.folder, dependencies: isUnknown ? null : listed },
    });
  }
  const isStored = await destination.store(parts);
  const dependencies = found && summarize(name, found.lockFiles, found);
  if (isStored && dependencies && options.dependencies)
    dependencies.releases = await scanInstalled(destination, found.dependencies, options);
  return { ...summary, dependencies, ...(await destination.finish(isStored ? name : null)) };
}

/** Scans only what is installed, as for a pull request: the repo's own scan and every service stay as they are. */
export async function scanDependenciesInto<Report>(
  destination: Destination<Report>,
  folder: string,
  options: ServiceScanOptions = {},
): Promise<ServiceSummary & Report> {
  const found = await findDependencies(folder, { python: options.python, development: options.dev });
  const releases = await scanInstalled(destination, found.dependencies, options);
  return {
    dependencies: { ...summarize(null, found.lockFiles, found), releases },
    ...(await destination.finish(null)),
  };
}

export interface ListingOptions extends Pick<ServiceScanOptions, "repo" | "dev"> {
  service: string;
}

/** Replaces a service's dependencies by those that lock files and SBOMs list together. */
export async function listInto<Report>(
  destination: Destination<Report>,
  files: string[],
  options: ListingOptions,
): Promise<ServiceSummary & Report> {
  const name = checked("service", serviceName, options.service);
  const repo = options.repo === undefined ? null : checked("repo", repoName, options.repo);
  const all = await readDependencyFiles(files, { development: options.dev });
  const isStored = await destination.store([
    { kind: "service", service: { name, repo, dependencies: all.dependencies } },
  ]);
  return { dependencies: summarize(name, files, all), ...(await destination.finish(isStored ? name : null)) };
}
