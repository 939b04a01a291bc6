import { z } from "zod";
import type { ExtraFields } from "./error-record.js";
import * as read from "./fields.js";
import { InvalidValue, list, optional, type Parsed, parseFields, required } from "./fields.js";
import { clusterFamilySlug, toTagName } from "./names.js";

const ARTICLE_SCHEMA_VERSION = 1;
const MAX_TITLE_LENGTH = 600;
const MAX_PROSE_LENGTH = 200_000;
const MAX_LIST_ITEMS = 100;
const MAX_ERROR_IDS = 100_000;

export interface Cause {
  cause: string;
  detail: string;
}

/** What a family of errors has in common, in prose. */
export interface Article {
  schemaVersion: number | null;
  slug: string;
  /** `tag:<family>`, `code:<errorCode>` or `class:<errorClass>`. */
  clusterKey: string;
  /** Other slugs of its family. Errors that name one of them join it. */
  aliases: string[];
  title: string;
  summary: string | null;
  background: string | null;
  commonCauses: Cause[];
  fixes: string[];
  guideSlugs: string[];
  errorIds: string[];
  errorCount: number | null;
  repoCount: number | null;
  generatedAt: string | null;
  extra: ExtraFields;
}

/** One version of an article. Aliases are kept apart, as they outlast the version that named them. */
export type ArticleText = Omit<Article, "aliases">;

/** Which errors an article is about. */
export interface Cluster {
  kind: "tag" | "code" | "class";
  value: string;
  familySlug: string;
}

const prose = read.text(MAX_PROSE_LENGTH);

function readCause(input: unknown): Cause | InvalidValue {
  if (!read.isObject(input)) return read.expected("an object with cause and detail", input);
  const cause = prose(input.cause);
  const detail = prose(input.detail ?? "");
  if (cause instanceof InvalidValue) return cause;
  return detail instanceof InvalidValue ? detail : { cause, detail };
}

const articleFields = z.object({
  schemaVersion: optional(read.schemaVersion(ARTICLE_SCHEMA_VERSION)),
  slug: required(read.tagName),
  clusterKey: optional(
    read.matching(/^(?:tag|code|class):.*[\p{L}\p{N}]/u, "tag:<family>, code:<code> or class:<class>"),
  ),
  aliases: list(read.tagName, MAX_LIST_ITEMS),
  title: required(read.name(MAX_TITLE_LENGTH)),
  summary: optional(prose),
  background: optional(prose),
  commonCauses: list(readCause, MAX_LIST_ITEMS),
  fixes: list(prose, MAX_LIST_ITEMS),
  guideSlugs: list(read.name(), MAX_LIST_ITEMS),
  errorIds: list(read.name(), MAX_ERROR_IDS),
  errorCount: optional(read.integer(0)),
  repoCount: optional(read.integer(0)),
  generatedAt: optional(read.instant),
});

export function parseArticle(input: unknown): Parsed<Article> {
  const parsed = parseFields(articleFields, input);
  if (!parsed.ok) return parsed;
  const { clusterKey, slug } = parsed.value;
  return { ok: true, value: { ...parsed.value, clusterKey: clusterKey ?? `tag:${slug}` } };
}

export function clusterOf({ clusterKey }: Pick<Article, "clusterKey">): Cluster {
  const colon = clusterKey.indexOf(":");
  const kind = clusterKey.slice(0, colon) as Cluster["kind"];
  const value = clusterKey.slice(colon + 1);
  return { kind, value, familySlug: kind === "tag" ? toTagName(value) : clusterFamilySlug(kind, value) };
}
