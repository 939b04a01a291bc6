// A dataset's manifest, and the two lists that name its other files.

import { text } from "node:stream/consumers";
import { z } from "zod";
import type { HeldFile, Validators } from "../formats/held-file.js";
import { parseJson } from "../formats/json.js";
import { MEGABYTE } from "../formats/limits.js";
import { streamSource } from "../import/files.js";
import type { SourceEntry } from "../import/source.js";
import { UserFault } from "../record/faults.js";
import * as read from "../record/fields.js";
import { InvalidValue, isObject, matching } from "../record/fields.js";
import type { RepoEntry } from "../record/repo-entry.js";
import { type FileRequest, NotServed, unconditional } from "./download.js";
import type { DatasetTree } from "./tree.js";

export const MANIFEST = "manifest.json";

/** For the manifest and the lists of repos and articles, which are held in memory. */
const MAX_LIST_BYTES = 64 * MEGABYTE;
const DATASET_SCHEMA_VERSION = 2;

export interface Manifest extends Validators {
  version: string;
  /** Whether it promises any. Older datasets have no info/. */
  hasArticles: boolean;
  /** By path below the root. A manifest's paths are only compared, never followed. */
  checksums: Record<string, string>;
}

export class NotAManifest extends UserFault {
  override readonly name: string = "NotAManifest";
}

const manifestFields = z.object({
  schemaVersion: read.optional(read.schemaVersion(DATASET_SCHEMA_VERSION)),
  datasetVersion: read.required(read.name()),
  counts: z.object({ infoPages: z.number() }).catch({ infoPages: 0 }),
  files: z
    .record(z.string(), z.object({ path: z.string(), sha256: z.string() }).nullable().catch(null))
    .catch({}),
});

/** Gives the value, or a SyntaxError. */
async function readJsonFile(file: HeldFile): Promise<unknown> {
  return parseJson(await text(file.bytes()));
}

function parseManifest(value: unknown, { etag, lastModified }: Validators): Manifest {
  if (value instanceof SyntaxError) throw new NotAManifest(`it is not JSON: ${value.message}`);
  if (!read.isObject(value) || !("datasetVersion" in value))
    throw new NotAManifest("it is not a dataset's manifest: it has no datasetVersion");
  const parsed = read.parseFields(manifestFields, value);
  if (!parsed.ok) throw new UserFault(`${parsed.problem.field}: ${parsed.problem.cause}`);

  const { datasetVersion, counts, files } = parsed.value;
  const checksums = Object.values(files)
    .filter((file) => file !== null)
    .map(({ path, sha256 }) => [path.replace(/^\/?(?:data\/)?/, ""), sha256.toLowerCase()]);
  return {
    version: datasetVersion,
    hasArticles: counts.infoPages > 0,
    checksums: Object.fromEntries(checksums),
    etag,
    lastModified,
  };
}

/** Gives `known` again if the server says that it is still current. */
export async function fetchManifest(
  tree: DatasetTree,
  known: Manifest | null,
  signal: AbortSignal | undefined,
): Promise<Manifest> {
  const answer = await tree.fetch(MANIFEST, { known, maxBytes: MAX_LIST_BYTES, signal });
  if (known && answer === null) return known;
  const file = unconditional(answer);
  return parseManifest(await readJsonFile(file).finally(file.release), file);
}

/** Fetches a file, and checks it against the manifest's checksum if there is one. */
export async function fetchChecked(
  tree: DatasetTree,
  { checksums }: Manifest,
  path: string,
  request: FileRequest,
): Promise<HeldFile | null> {
  const file = await tree.fetch(path, request);
  const expected = checksums[path];
  if (file === null || (file.size > 0 && (!expected || file.sha256 === expected))) return file;
  await file.release();
  throw new UserFault(
    file.size === 0
      ? "it is empty"
      : "its SHA-256 is not the manifest's: it is damaged, or an old copy from a cache",
  );
}

export const REPO_LIST = "repos.json";
export const ARTICLE_LIST = "info/index.json";

export interface ListedFile {
  /** Below the root. Its parts were checked: none is `..`, and none holds a separator. */
  path: string;
  /** Null for an article. */
  repo: Pick<RepoEntry, "repo" | "errorCount"> | null;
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
    const { repo, errorCount } = entry.repo;
    files.set(repo, { path: `repos/${repo}.json`, repo: { repo, errorCount } });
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

export function fetchRepoList(
  tree: DatasetTree,
  manifest: Manifest,
  signal?: AbortSignal,
): Promise<FileList> {
  return readList(fetchChecked(tree, manifest, REPO_LIST, { maxBytes: MAX_LIST_BYTES, signal }), readRepos);
}

export async function fetchArticleList(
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
