// What a scan of a repo's source found, as it goes from the scanner to a file, a server or the database.

import { createHash } from "node:crypto";
import { z } from "zod";
import type { ErrorType } from "./error-record.js";
import { type ErrorRecord, parseRecord, toPublishedRecord } from "./error-record.js";
import * as read from "./fields.js";
import { optional, type Parsed, parseFields, required } from "./fields.js";
import { foldRepoName } from "./names.js";
import { interpolatesVariables, parseTemplate } from "./template.js";

/** docs/limits.md states these. */
export const MAX_SCANNED_ERRORS = 100_000;
export const MAX_SCAN_BYTES = 200 * 2 ** 20;
export const MAX_SITES_OF_AN_ERROR = 1_000;
export const MAX_SITE_TEXT_LENGTH = 500;

/** In place of a release's key, for what a scan found in a repo's own source. */
export const OWN_SOURCE = 0;

/** One place that raises an error. */
export interface Site {
  filePath: string;
  lineNumber: number;
  function: string | null;
  condition: string | null;
  /** A permalink to its line. */
  url: string | null;
}

export interface ScannedSite extends Site {
  owners: string[];
}

export interface StoredSite extends Site {
  releaseKey: number;
  /** Set for the site that the scanned record describes, and whose excerpt it holds. */
  scannedId: string | null;
}

/** One message, and every place that raises it. The record describes the first of them. */
export interface ScannedError {
  record: ErrorRecord;
  sites: ScannedSite[];
}

/** As a backup holds it. */
export interface ReleasedError {
  /** A purl, or null for a repo's own source. */
  release: string | null;
  error: ScannedError;
}

export interface Scan {
  repo: string;
  /** The part of the repo that was scanned, ending in `/`. Empty or missing for all of it. */
  folder?: string;
  errors: ScannedError[];
}

/** Leads from where an error was to the one that took its place. */
export interface Redirect {
  /** An id, or `owner/name/slug`. */
  address: string;
  errorId: string;
}

/** Equal for messages that print alike, whatever their placeholders are called. */
export function wordingOf(message: string, filePath: string | null): string {
  const isText = (text: string): boolean => /^\$\w/.test(text) && !interpolatesVariables(filePath);
  return parseTemplate(message)
    .map(({ kind, text }) => (kind === "literal" || isText(text) ? text : "\u0001"))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

export function wordsOf(message: string, filePath: string | null): string[] {
  return (
    wordingOf(message, filePath)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

type Wording = Pick<ErrorRecord, "errorCode" | "errorClass" | "filePath"> & { message: string };

/**
 * Not a record's usual id. That one has the file, so a move would change it, and has the code in place of the
 * message, so two messages with one code would share it.
 */
export function scannedId(repo: string, { message, errorCode, errorClass, filePath }: Wording): string {
  const identity = [
    foldRepoName(repo),
    wordingOf(message, filePath),
    errorCode,
    wordsOf(message, filePath)[0] ? null : errorClass,
  ];
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16);
}

export const folderPath: read.Reader<string> = (input) =>
  typeof input === "string" && /^(?:[^/\0]{1,255}\/){1,100}$/.test(input)
    ? input
    : read.expected("a folder such as services/cart/", input);

const site = z.object({
  filePath: required(read.name(2_000)),
  lineNumber: required(read.integer(1)),
  function: optional(read.name(MAX_SITE_TEXT_LENGTH)),
  condition: optional(read.name(MAX_SITE_TEXT_LENGTH)),
  url: optional(read.name(4_000)),
  owners: read.list(read.name(4_000), Infinity),
});
const sitesField = z.object({ sites: z.array(site).min(1).max(MAX_SITES_OF_AN_ERROR) });

/** Reads a record that has a list of `sites` beside its own fields. */
export function parseScannedError(input: unknown): Parsed<ScannedError> {
  const listed = parseFields(sitesField, input);
  if (!listed.ok) return listed;
  const parsed = parseRecord(listed.value.extra);
  return parsed.ok ? { ok: true, value: { record: parsed.value, sites: listed.value.sites } } : parsed;
}

export function toPublishedScannedError({ record, sites }: ScannedError): Record<string, unknown> {
  return { ...toPublishedRecord(record), sites };
}

/** One place in the source that raises, logs or answers with an error. */
export interface FoundSite {
  filePath: string;
  /** Where the raising statement starts. */
  lineNumber: number;
  language: string;
  /** Empty if it has no literal words, but has a code or a class of its own. */
  message: string;
  errorType: ErrorType;
  errorClass: string | null;
  errorCode: string | null;
  httpStatus: number | null;
  function: string | null;
  condition: string | null;
  documentation: string | null;
}
