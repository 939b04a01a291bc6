// Which files a version of a dataset has.
import type { HeldFile } from "../formats/held-file.js";
import { streamSource } from "../import/files.js";
import type { SourceEntry } from "../import/source.js";
import { UserFault } from "../record/faults.js";
import { InvalidValue, isObject, matching } from "../record/fields.js";
import type { RepoEntry } from "../record/repo-entry.js";
import { fetchChecked, MAX_LIST_BYTES, type Manifest, readJsonFile } from "./manifest.js";
import { unconditional } from "./remote/download.js";
import { NotServed } from "./remote/request.js";
import type { DatasetTree } from "./tree.js";

export const REPO_LIST = "repos.json";
export const ARTICLE_LIST = "info/index.json";

export type ListedRepo = Pick<RepoEntry, "repo" | "analyzedAt" | "errorCount">;

export interface ListedFile {
  /** Below the root. Its parts were checked: none is `..`, and none holds a separator. */
  path: string;
  /** Null for an article. */
  repo: ListedRepo | null;
}

interface FileList {
  files: ListedFile[];
  /** The repos' entries, and a rejection for each item that names no file. */
  entries: SourceEntry[];
}

const readFileName = matching(/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+#-]*$/u, "a slug that can be a file's name");

async function readList<Result>(
  fetching: Promise<HeldFile | null>,
  read: (file: HeldFile) => Promise<Result>,
): Promise<Result> {
  const file = unconditional(await fetching);
  return read(file).finally(file.release);
}

async function readRepos(file: HeldFile): Promise<FileList> {
  const entries: SourceEntry[] = [];
  const files = new Map<string, ListedFile>();
  for await (const entry of streamSource(REPO_LIST, file.size, file.bytes).read(() => {})) {
    entries.push(entry);
    if (entry.kind !== "repo") continue;
    const { repo, analyzedAt, errorCount } = entry.repo;
    files.set(repo, { path: `repos/${repo}.json`, repo: { repo, analyzedAt, errorCount } });
  }
  return { files: [...files.values()], entries };
}

async function readArticles(file: HeldFile): Promise<FileList> {
  const items = await readJsonFile(file);
  if (!Array.isArray(items)) throw new UserFault("it is not a JSON list of articles");
  const list: FileList = { files: [], entries: [] };
  for (const [index, item] of items.entries()) {
    const slug = readFileName(isObject(item) ? item.slug : item);
    if (slug instanceof InvalidValue)
      list.entries.push({
        kind: "rejected",
        position: { index },
        problem: { field: "slug", cause: slug.cause },
      });
    else list.files.push({ path: `info/${slug}.json`, repo: null });
  }
  return list;
}

export function listRepos(tree: DatasetTree, manifest: Manifest, signal?: AbortSignal): Promise<FileList> {
  return readList(fetchChecked(tree, manifest, REPO_LIST, { maxBytes: MAX_LIST_BYTES, signal }), readRepos);
}

export async function listArticles(
  tree: DatasetTree,
  manifest: Manifest,
  signal?: AbortSignal,
): Promise<FileList> {
  try {
    return await readList(
      fetchChecked(tree, manifest, ARTICLE_LIST, { maxBytes: MAX_LIST_BYTES, signal }),
      readArticles,
    );
  } catch (error) {
    if (error instanceof NotServed && !manifest.hasArticles) return { files: [], entries: [] };
    throw error;
  }
}
