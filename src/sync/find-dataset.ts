// A dataset may be named by its manifest, by the folder that holds it, or by the folder above data/.
import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Session } from "../db/session.js";
import { REPO_LIST } from "./listing.js";
import { fetchManifest, MANIFEST, NotAManifest } from "./manifest.js";
import { urlBelow } from "./remote/address.js";
import type { Download } from "./remote/download.js";
import { NotServed } from "./remote/request.js";
import { loadContents } from "./sync-state.js";
import { type DatasetTree, folderTree, urlTree } from "./tree.js";

export function findFolderDataset(path: string): DatasetTree | null {
  const roots = basename(path) === MANIFEST ? [dirname(path)] : [path, join(path, "data")];
  const root = roots.find(
    (folder) =>
      existsSync(join(folder, MANIFEST)) &&
      [REPO_LIST, "repos"].some((name) => existsSync(join(folder, name))),
  );
  return root === undefined ? null : folderTree(resolve(root));
}

async function hasManifest(tree: DatasetTree, signal: AbortSignal | undefined): Promise<boolean> {
  try {
    await fetchManifest(tree, null, signal);
    return true;
  } catch (error) {
    if (error instanceof NotServed || error instanceof NotAManifest) return false;
    throw error;
  }
}

/** Null if the URL is a single file. A dataset that was imported before is found without a request. */
export async function findUrlDataset(
  session: Session,
  url: URL,
  download: Download,
  signal: AbortSignal | undefined,
): Promise<DatasetTree | null> {
  if (basename(url.pathname) === MANIFEST) {
    const root = new URL(url);
    root.pathname = dirname(url.pathname);
    return urlTree(root, download);
  }
  if (!url.pathname.endsWith("/") && /^\.[a-z]/i.test(extname(url.pathname))) return null;

  const roots = basename(url.pathname) === "data" ? [url] : [urlBelow(url, "data"), url];
  const trees = roots.map((root) => urlTree(root, download));
  for (const tree of trees) if (await loadContents(session, tree.location)) return tree;
  for (const tree of trees) if (await hasManifest(tree, signal)) return tree;
  return null;
}
