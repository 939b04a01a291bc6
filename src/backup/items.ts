// What a backup holds, and each item as JSON.

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { rejection } from "../formats/to-entry.js";
import { type Article, parseArticle } from "../record/article.js";
import type { AuditEntry } from "../record/audit.js";
import {
  type FamilyMerge,
  type FamilyOverride,
  LINK_KINDS,
  type Link,
  type Note,
  noteText,
  noteUrl,
} from "../record/curation.js";
import { EDITABLE_FIELDS, type Edit, parsePatch } from "../record/edits.js";
import type { Entry, Position } from "../record/entry.js";
import {
  type ExtraFields,
  ORIGINS,
  type Origin,
  parseRecord,
  type SourcedRecord,
  toPublishedRecord,
} from "../record/error-record.js";
import { type Explanation, parseProse } from "../record/explanation.js";
import * as read from "../record/fields.js";
import { InvalidValue, list, optional, type Parsed, type Reader, required } from "../record/fields.js";
import type { Release } from "../record/packages.js";
import { parseRepoEntry, type RepoEntry } from "../record/repo-entry.js";
import type { SavedPage } from "../record/saved-page.js";
import {
  parseScannedError,
  type Redirect,
  type ReleasedError,
  toPublishedScannedError,
} from "../record/scan.js";
import { parseService, releasePurl, type Service } from "../record/service.js";
import type { RecordedLog, Sighting } from "../record/sighting.js";

/** All that was imported or curated, by kind. Counts, edges and indexes are made again from these. */
export interface BackupValues {
  dataset: { version: string };
  merge: FamilyMerge;
  override: FamilyOverride;
  edit: Edit;
  explanation: Explanation;
  /** `name` is the repo's first spelling, which its entry need not have. */
  repo: { name: string; origin: Origin; entry: RepoEntry };
  article: { origin: Origin; article: Article };
  error: SourcedRecord;
  /** One that was scanned. The others are known from their services. */
  release: Release;
  scanned: ReleasedError;
  service: Service;
  redirect: Redirect;
  page: SavedPage;
  note: Note;
  link: Link;
  sighting: Sighting;
  recordedLog: RecordedLog;
  audit: AuditEntry;
}

export type BackupKind = keyof BackupValues;
export type BackupItem = { [Kind in BackupKind]: { kind: Kind; value: BackupValues[Kind] } }[BackupKind];

export interface BackupEntry {
  kind: "backup";
  position: Position;
  item: BackupItem;
}

export interface BackupSummary {
  path: string;
  /** How many items it holds of each kind. */
  counts: Partial<Record<BackupKind, number>>;
}

function nested<Value>(parse: (input: unknown) => Parsed<Value>): z.ZodType<Value> {
  const reader: Reader<Value> = (input) => {
    const parsed = parse(input);
    return parsed.ok
      ? parsed.value
      : new InvalidValue(`${parsed.problem.field ?? "it"}: ${parsed.problem.cause}`);
  };
  return required(reader);
}

const errorId = required(read.matching(/^[0-9a-f]{16}$/, "16 hex digits"));
const origin = z.enum(ORIGINS);
const anyText = read.text(Infinity);

const SHAPES: { [Kind in BackupKind]: z.ZodType<BackupValues[Kind]> } = {
  dataset: z.object({ version: required(read.name()) }),
  merge: z.object({ from: list(read.tagName, Infinity), into: required(read.tagName) }),
  override: z.object({ errorId, familySlug: required(read.tagName) }),
  edit: z
    .object({
      errorId,
      field: z.enum(EDITABLE_FIELDS),
      value: z.unknown(),
      author: required(anyText),
      byAgent: z.boolean(),
      editedAt: required(read.instant),
    })
    .refine(({ field, value }) => {
      const patch = parsePatch({ [field]: value ?? null });
      return patch.ok && isDeepStrictEqual(patch.value[field], value);
    }, "its value does not suit its field"),
  explanation: z.object({
    errorId,
    model: required(anyText),
    writtenAt: required(read.instant),
    codeHash: optional(read.name()),
    prose: nested(parseProse),
  }),
  repo: z.object({ name: required(read.repoName), origin, entry: nested(parseRepoEntry) }),
  article: z.object({ origin, article: nested(parseArticle) }),
  error: z.object({
    record: nested(parseRecord),
    origin,
    datasetVersion: optional(read.name()),
    fromDataset: z.boolean(),
    contentHash: required(read.name()),
    addedAt: optional(read.instant),
  }),
  release: z.object({ purl: required(releasePurl), repo: required(read.repoName), scanned: z.literal(true) }),
  scanned: z.object({ release: optional(releasePurl), error: nested(parseScannedError) }),
  service: nested(parseService),
  redirect: z.object({ address: required(anyText), errorId }),
  page: z.object({
    errorId,
    repoName: required(read.repoName),
    analyzedAt: optional(read.instant),
    familyTitle: optional(anyText),
    familyRepoCount: optional(read.integer(0)),
    relatedTitles: list(anyText, Infinity),
  }),
  note: z.object({
    id: required(read.name()),
    errorId,
    text: required(noteText),
    url: optional(noteUrl),
    author: required(anyText),
    byAgent: z.boolean().default(false),
    createdAt: required(read.instant),
  }),
  link: z.object({ fromId: errorId, toId: errorId, kind: z.enum(LINK_KINDS) }),
  sighting: z.object({
    start: required(read.instant),
    service: required(read.name()),
    errorId,
    count: required(read.integer(1)),
  }),
  recordedLog: z.object({
    service: required(read.name()),
    digest: required(read.name()),
    firstLineDigest: required(read.name()),
    bytes: required(read.integer(0)),
    recordedAt: required(read.instant),
  }),
  audit: z.object({
    id: required(read.name()),
    time: required(read.instant),
    actor: required(anyText),
    action: required(read.name()),
    target: required(anyText),
    otherTarget: optional(anyText),
    before: z.unknown(),
    after: z.unknown(),
  }),
};

function published({ extra, ...fields }: { extra: ExtraFields }): object {
  return { ...fields, ...extra };
}

/** An object whose one key is the item's kind. What was imported has the shape in which it is published. */
export function encodeItem({ kind, value }: BackupItem): object {
  if (kind === "error") return { error: { ...value, record: toPublishedRecord(value.record) } };
  if (kind === "scanned") return { scanned: { ...value, error: toPublishedScannedError(value.error) } };
  if (kind === "repo") return { repo: { ...value, entry: published(value.entry) } };
  if (kind === "article") return { article: { ...value, article: published(value.article) } };
  return { [kind]: value };
}

export function decodeItem(line: Record<string, unknown>, position: Position): Entry | BackupEntry {
  const [kind = ""] = Object.keys(line);
  if (!Object.hasOwn(SHAPES, kind)) return rejection(position, "is no item of a backup");
  const { data: value, error } = SHAPES[kind as BackupKind].safeParse(line[kind]);
  const issue = error?.issues[0];
  if (issue) return rejection(position, issue.message, [kind, ...issue.path].join("."));
  return { kind: "backup", position, item: { kind, value } as BackupItem };
}
