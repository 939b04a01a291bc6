import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { UserFault } from "../record/faults.js";
import { checked, repoName } from "../record/fields.js";
import { MAX_SCANNED_ERRORS, type Scan } from "../record/scan.js";
import type { PassedOver } from "./engine/passed-over.js";
import { type Findings, findSites } from "./find-sites.js";
import { type Checkout, findCheckout } from "./project/checkout.js";
import { describeSites } from "./project/describe-sites.js";
import { type FileList, listFiles } from "./project/list-files.js";
import { repoOfManifest } from "./project/manifest.js";
import { toErrors } from "./to-errors.js";

export interface ScanOptions {
  /** As `owner/name`. Without it, the name comes from the git remote, else from the manifest. */
  repo?: string | undefined;
  /** False keeps no source text: neither excerpts nor conditions. */
  source?: boolean | undefined;
  /** Called as the files are read. */
  onProgress?: ((done: number, inAll: number) => void) | undefined;
}

export interface ScanSummary {
  repo: string;
  /** Where the project lies in its git repo, ending in `/`. Empty at the top. */
  folder: string;
  commit: string | null;
  errorCount: number;
  siteCount: number;
  languages: Findings["languages"];
  leftOut: FileList["leftOut"];
  /** Files that could not be read or parsed, or are past a limit. */
  passedOver: PassedOver[];
  readInPart: Findings["readInPart"];
}

async function realFolder(folder: string): Promise<string> {
  const found = await stat(folder).catch(() => null);
  if (!found?.isDirectory())
    throw new UserFault(
      `Cannot scan ${folder}: ${found ? "it is a file; give its folder" : "there is no such folder"}.`,
    );
  return realpath(folder);
}

function nameRepo(given: string | undefined, folder: string, checkout: Checkout | null): string {
  if (given !== undefined) return checked("repo", repoName, given);
  // The manifest's name may differ from the remote's, under which earlier scans are stored.
  if (!checkout && existsSync(join(folder, ".git"))) {
    throw new UserFault(
      `git cannot read the repo in ${folder}, or is not installed. Run git status there to see why, or give --repo OWNER/NAME.`,
    );
  }
  const name =
    checkout?.remote?.repo ?? repoOfManifest(folder) ?? (checkout && repoOfManifest(checkout.root));
  if (name) return name;
  throw new UserFault(`${folder} has no git remote and no manifest to name it. Give --repo OWNER/NAME.`);
}

/** Finds the errors in a project's own source. It opens no database, and runs none of the project's code. */
export async function scanProject(
  path: string,
  { repo: givenName, source: withSource = true, onProgress = () => {} }: ScanOptions = {},
): Promise<{ scan: Scan; summary: ScanSummary }> {
  const folder = await realFolder(path);
  const checkout = await findCheckout(folder);
  const repo = nameRepo(givenName, folder, checkout);
  const root = checkout?.root ?? folder;
  const commit = checkout?.commit ?? null;
  const start = relative(root, folder).replaceAll(sep, "/");
  const scanned = { repo, folder: start && `${start}/` };

  const { paths, leftOut, unreadable } = listFiles(root, start);
  const findings = await findSites(root, paths, { onProgress });
  const { errors, passedOver } = toErrors(
    { repo, analyzedSha: commit, analyzedAt: new Date().toISOString() },
    describeSites({ root, checkout, withSource }, findings.sites),
    withSource,
  );
  if (errors.length > MAX_SCANNED_ERRORS) {
    throw new UserFault(
      `${path} has ${errors.length} errors; the limit is ${MAX_SCANNED_ERRORS}. Scan its folders one by one, each with a --repo of its own.`,
    );
  }
  return {
    scan: { ...scanned, errors },
    summary: {
      ...scanned,
      commit,
      errorCount: errors.length,
      siteCount: errors.reduce((sum, { sites }) => sum + sites.length, 0),
      languages: findings.languages,
      leftOut,
      readInPart: findings.readInPart,
      passedOver: [...unreadable, ...findings.passedOver, ...passedOver],
    },
  };
}
