import { text } from "node:stream/consumers";
import { z } from "zod";
import type { HeldFile, Validators } from "../formats/held-file.js";
import { parseJson } from "../formats/json.js";
import { MEGABYTE } from "../formats/limits.js";
import { UserFault } from "../record/faults.js";
import * as read from "../record/fields.js";
import { type FileRequest, unconditional } from "./remote/download.js";
import type { DatasetTree } from "./tree.js";

export const MANIFEST = "manifest.json";

/** For the manifest and the lists of repos and articles, which are held in memory. */
export const MAX_LIST_BYTES = 64 * MEGABYTE;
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
export async function readJsonFile(file: HeldFile): Promise<unknown> {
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

/** Gives `known` again if the server says that it still stands. */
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

/** Fetches a file, and holds it against the manifest's checksum if there is one. */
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
