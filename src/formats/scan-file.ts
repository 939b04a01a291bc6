// Scans as JSON Lines. Each has a header that names its repo, perhaps its folder or release, and counts its errors; then a line
// for each error. A service is one line.
import type { Entry } from "../record/entry.js";
import { InvalidValue, integer, isObject, repoName } from "../record/fields.js";
import { foldRepoName } from "../record/names.js";
import {
  folderPath,
  MAX_SCAN_BYTES,
  MAX_SCANNED_ERRORS,
  parseScannedError,
  type ScannedError,
  toPublishedScannedError,
} from "../record/scan.js";
import { parseService, releasePurl, type ScanPart } from "../record/service.js";
import type { Chunks } from "./chunks.js";
import { decodeText } from "./encoding.js";
import { parseJson } from "./json.js";
import { cutLines } from "./json-lines.js";
import { MEGABYTE } from "./limits.js";
import { findExcess } from "./to-entry.js";
import { UnreadableInput } from "./unreadable-input.js";

const FORMAT_VERSION = 1;

/** A scan whose errors are still being read. */
interface Unfinished {
  line: number;
  repo: string;
  folder: string;
  purl: string | null;
  errorCount: number;
  errors: Map<string, ScannedError>;
  bytes: number;
}

export function looksLikeScan(head: string): boolean {
  return /^\s*\{\s*"errgraphScan"\s*:/.test(head);
}

export function* writeScan(parts: Iterable<ScanPart>): Generator<string> {
  const header = (fields: object): string =>
    `${JSON.stringify({ errgraphScan: FORMAT_VERSION, ...fields })}\n`;
  for (const part of parts) {
    if (part.kind === "service") {
      yield header({ service: part.service });
      continue;
    }
    const { repo, errors } = part.scan;
    yield header({
      repo,
      ...(part.kind === "scan" && part.scan.folder && { folder: part.scan.folder }),
      ...(part.kind === "release" && { release: part.scan.purl }),
      errorCount: errors.length,
    });
    for (const error of errors) yield `${JSON.stringify(toPublishedScannedError(error))}\n`;
  }
}

function damaged(line: number, cause: string): UnreadableInput {
  return new UnreadableInput(`line ${line}: ${cause}; scan again`);
}

function checkVersion({ errgraphScan: version }: Record<string, unknown>, line: number): void {
  if (typeof version !== "number") throw damaged(line, "a scan's header should stand here");
  if (version > FORMAT_VERSION) {
    throw new UnreadableInput(
      `the scan's format ${version} is newer than this errgraph reads (${FORMAT_VERSION}); upgrade errgraph`,
    );
  }
}

function readService(input: unknown, line: number): Entry {
  const parsed = parseService(input);
  if (!parsed.ok) throw damaged(line, `service.${parsed.problem.field}: ${parsed.problem.cause}`);
  return { kind: "service", position: { line }, service: parsed.value };
}

function readHeader(header: Record<string, unknown>, line: number): Unfinished {
  const repo = repoName(header.repo);
  const purl = header.release === undefined ? null : releasePurl(header.release);
  if (purl instanceof InvalidValue) throw damaged(line, `release: ${purl.cause}`);
  const folder = header.folder === undefined ? "" : folderPath(header.folder);
  if (folder instanceof InvalidValue) throw damaged(line, `folder: ${folder.cause}`);
  const errorCount = integer(0, MAX_SCANNED_ERRORS)(header.errorCount);
  if (repo instanceof InvalidValue) throw damaged(line, `repo: ${repo.cause}`);
  if (errorCount instanceof InvalidValue) throw damaged(line, `errorCount: ${errorCount.cause}`);
  return { line, repo, folder, purl, errorCount, errors: new Map(), bytes: 0 };
}

function addError({ repo, folder, errors }: Unfinished, value: Record<string, unknown>, line: number): void {
  const problem = findExcess(value);
  const parsed = problem ? ({ ok: false, problem } as const) : parseScannedError(value);
  if (!parsed.ok) throw damaged(line, `${parsed.problem.field}: ${parsed.problem.cause}`);
  const { record, sites } = parsed.value;
  if (foldRepoName(record.repo) !== foldRepoName(repo)) throw damaged(line, `repo: the scan is of ${repo}`);
  if (!sites.every(({ filePath }) => filePath.startsWith(folder)))
    throw damaged(line, `sites: the scan is of ${folder}`);
  if (errors.has(record.id)) throw damaged(line, `id: ${record.id} stands twice`);
  errors.set(record.id, parsed.value);
}

function toEntry({ line, repo, folder, purl, errors }: Unfinished): Entry {
  const [position, scan] = [{ line }, { repo, errors: [...errors.values()] }];
  return purl === null
    ? { kind: "scan", position, scan: { ...scan, ...(folder && { folder }) } }
    : { kind: "release", position, scan: { ...scan, purl } };
}

/** A scan removes what it lacks, so one bad line refuses the whole file. Several scans may follow each other. */
export async function* readScans(chunks: Chunks): AsyncIterable<Entry> {
  let scan: Unfinished | undefined;
  for await (const { bytes, line } of cutLines(chunks)) {
    const text = decodeText(bytes).trim();
    if (text === "") continue;
    const value = parseJson(text);
    if (value instanceof SyntaxError || !isObject(value))
      throw damaged(line, "the scan is damaged or cut short");
    if (!scan) checkVersion(value, line);
    if (!scan && "service" in value) {
      yield readService(value.service, line);
      continue;
    }
    if (scan) addError(scan, value, line);
    else scan = readHeader(value, line);

    scan.bytes += bytes.length;
    if (scan.bytes > MAX_SCAN_BYTES) {
      throw new UnreadableInput(
        `the scan is over ${MAX_SCAN_BYTES / MEGABYTE} MB, which is the limit; make it with --no-source`,
      );
    }
    if (scan.errors.size < scan.errorCount) continue;
    yield toEntry(scan);
    scan = undefined;
  }
  if (scan)
    throw damaged(
      scan.line,
      `the scan is cut short: it has ${scan.errors.size} of its ${scan.errorCount} errors`,
    );
}
