// The fields of ErrorFilter. Its TypeScript type, its GraphQL input and its SQL all follow from FILTER_FIELDS.
import { type SQL, sql } from "drizzle-orm";
import { intArray, textArray } from "../db/session.js";
import type { ErrorType, HandlingStrategy, Origin, Severity } from "../record/error-record.js";
import { foldNodeName } from "../record/node-id.js";
import { toStorableText } from "../record/text.js";
import { containsInAnyCase, escapeLike } from "./like.js";
import { isWithin, type Reach } from "./reach.js";

/** What errors are filtered and grouped by, under the names of the GraphQL types. */
export interface ValueTypes {
  String: string;
  Int: number;
  Boolean: boolean;
  /** ISO 8601 in UTC. */
  DateTime: string;
  Severity: Severity;
  ErrorType: ErrorType;
  HandlingStrategy: HandlingStrategy;
  Origin: Origin;
}

export type ValueType = keyof ValueTypes;

/** The keys behind the names in a filter. A name that is not in the graph gives none. */
export interface HubKeys {
  tags(names: readonly string[]): number[];
  families(slugs: readonly string[]): number[];
  reposIn(languages: readonly string[]): number[];
  /** Takes the very list that the filter holds as `services` or `packages`. */
  reach(names: readonly string[]): Reach;
}

/** Makes a condition on the table `errors` from a field's value. */
type Where<Value> = (value: Value, hubs: HubKeys) => SQL;

interface FilterField<Value> {
  type: ValueType;
  isList: boolean;
  description: string;
  where: Where<Value>;
}

function one<Type extends ValueType>(
  type: Type,
  description: string,
  where: Where<ValueTypes[Type]>,
): FilterField<ValueTypes[Type]> {
  return { type, isList: false, description, where };
}

function listOf<Type extends ValueType>(
  type: Type,
  description: string,
  where: Where<readonly ValueTypes[Type][]>,
): FilterField<readonly ValueTypes[Type][]> {
  return { type, isList: true, description, where };
}

/** A lone value becomes an equality, after which an index can still give the order of its next columns. */
function isOneOf(column: SQL, values: readonly (string | number)[]): SQL {
  const distinct = [...new Set(values)].map((value) =>
    typeof value === "string" ? toStorableText(value) : value,
  );
  return distinct.length === 1
    ? sql`${column} = ${distinct[0]}`
    : sql`${column} = any(${sql.param(distinct)})`;
}

/** Spelled as in the index errors_recency, so that the index is used. */
export const CHANGED_AT: SQL = sql`coalesce(errors.content_changed_at, errors.analyzed_at, '-infinity')`;

function isInRepos(names: readonly string[]): SQL {
  const folded = names.map((name) => foldNodeName("REPO", name));
  const whole = folded.filter((name) => !name.endsWith("/*"));
  const conditions = folded
    .filter((name) => name.endsWith("/*"))
    .map((name) => sql`errors.repo_name like ${`${escapeLike(name.slice(0, -1))}%`}`);
  if (whole.length > 0) conditions.push(isOneOf(sql`errors.repo_name`, whole));
  return sql`(${sql.join(conditions, sql` or `)})`;
}

export const FILTER_FIELDS = {
  repos: listOf(
    "String",
    "In one of these repos, each as `owner/name`, or `owner/*` for all of an owner's.",
    isInRepos,
  ),
  languages: listOf("String", "In a repo that is written in one of these languages.", (names, hubs) =>
    isOneOf(sql`errors.repo_key`, hubs.reposIn(names)),
  ),
  families: listOf("String", "In one of the families with these slugs.", (slugs, hubs) =>
    isOneOf(sql`errors.family_key`, hubs.families(slugs)),
  ),
  tags: listOf(
    "String",
    "Has at least one of these tags.",
    (names, hubs) => sql`errors.tag_keys && ${intArray(hubs.tags(names))}`,
  ),
  allTags: listOf("String", "Has every one of these tags.", (names, hubs) => {
    const keys = hubs.tags(names);
    return keys.length < names.length ? sql`false` : sql`errors.tag_keys @> ${intArray(keys)}`;
  }),
  severities: listOf("Severity", "Has one of these severities.", (values) =>
    isOneOf(sql`errors.severity`, values),
  ),
  errorTypes: listOf("ErrorType", "Is reported in one of these ways.", (values) =>
    isOneOf(sql`errors.error_type`, values),
  ),
  handlingStrategies: listOf("HandlingStrategy", "Is best handled in one of these ways.", (values) =>
    isOneOf(sql`errors.handling_strategy`, values),
  ),
  errorCodes: listOf("String", "Has one of these codes, spelled exactly.", (values) =>
    isOneOf(sql`errors.error_code`, values),
  ),
  errorClasses: listOf("String", "Has one of these classes, spelled exactly.", (values) =>
    isOneOf(sql`errors.error_class`, values),
  ),
  httpStatuses: listOf(
    "Int",
    "Has one of these HTTP statuses.",
    (values) => sql`errors.http_status = any(${intArray(values)})`,
  ),
  httpStatusFrom: one(
    "Int",
    "Has this HTTP status or a higher one.",
    (from) => sql`errors.http_status >= ${from}::int`,
  ),
  httpStatusTo: one(
    "Int",
    "Has this HTTP status or a lower one.",
    (to) => sql`errors.http_status <= ${to}::int`,
  ),
  messageContains: one(
    "String",
    "The message holds this text, in any letter case. No character is a wildcard.",
    (text) => containsInAnyCase(sql`errors.message`, text),
  ),
  filePaths: listOf("String", "Is raised in one of these files, each as its path in the repo.", (paths) =>
    isOneOf(sql`errors.file_path`, paths),
  ),
  filePathPrefix: one(
    "String",
    "Is raised in a file whose path starts with this, such as `lib/core/`.",
    (prefix) => sql`errors.file_path like ${`${escapeLike(prefix)}%`}`,
  ),
  origins: listOf("Origin", "Came from one of these kinds of source.", (values) =>
    isOneOf(sql`errors.origin`, values),
  ),
  owners: listOf(
    "String",
    "Has at least one of these owners, spelled exactly, such as `@acme/payments`.",
    // The first half is the condition of the index errors_owners.
    (names) => sql`(errors.owners <> '{}' and errors.owners && ${textArray(names.map(toStorableText))})`,
  ),
  services: listOf(
    "String",
    "One of these services can meet it: in its own code, or in a dependency at the version that it runs.",
    (names, hubs) => isWithin(hubs.reach(names)),
  ),
  packages: listOf(
    "String",
    "One of these packages raises it. Each is a package URL, with or without a version, such as `pkg:npm/zod`.",
    (purls, hubs) => isWithin(hubs.reach(purls)),
  ),
  hasFamily: one("Boolean", "Belongs to a family, or, if false, to none.", (has) =>
    has ? sql`errors.family_key is not null` : sql`errors.family_key is null`,
  ),
  hasSolutions: one("Boolean", "Has at least one solution, or, if false, none.", (has) =>
    has ? sql`errors.has_solutions` : sql`not errors.has_solutions`,
  ),
  hasDocumentation: one("Boolean", "Has a `documentation`, or, if false, none.", (has) => {
    // The index error_details_undocumented answers this, so no prose is read.
    const lacksIt = sql`exists (select from error_details where error_key = errors.key and documentation is null)`;
    return has ? sql`not ${lacksIt}` : lacksIt;
  }),
  hasNotes: one("Boolean", "Has at least one note, or, if false, none.", (has) => {
    const hasOne = sql`exists (select from notes where notes.error_id = errors.id)`;
    return has ? hasOne : sql`not ${hasOne}`;
  }),
  changedFrom: one(
    "DateTime",
    "Changed at this time or later, by `contentChangedAt` or else `analyzedAt`.",
    (from) => sql`${CHANGED_AT} >= ${from}`,
  ),
  changedTo: one(
    "DateTime",
    "Changed before this time, by `contentChangedAt` or else `analyzedAt`.",
    (to) => sql`(${CHANGED_AT} < ${to} and ${CHANGED_AT} > '-infinity')`,
  ),
} satisfies Record<string, FilterField<never>>;

type Fields = typeof FILTER_FIELDS;
type Maybe<Value> = Value | null | undefined;

/** All fields must hold, and any one value of a list is enough. A field takes what its `where` takes. */
export type ErrorFilter = { [Name in keyof Fields]?: Maybe<Parameters<Fields[Name]["where"]>[0]> } & {
  not?: Maybe<ErrorFilter>;
  anyOf?: Maybe<readonly ErrorFilter[]>;
};

/** The fields that filter. Null, `[]` and `""` do not: a dashboard sends them when nothing is picked. */
export function activeFields(filter: Maybe<ErrorFilter>): (keyof ErrorFilter)[] {
  const isActive = (value: unknown): boolean =>
    value !== null && value !== undefined && value !== "" && !(Array.isArray(value) && value.length === 0);
  return Object.entries(filter ?? {})
    .filter(([, value]) => isActive(value))
    .map(([field]) => field as keyof ErrorFilter);
}

/** Selects what both select. The first must have no `anyOf`. */
export function both(first: ErrorFilter, second: Maybe<ErrorFilter>): ErrorFilter {
  return { ...first, anyOf: second && [second] };
}

/** The filter, and every filter inside it. */
export function withNested(filter: ErrorFilter): ErrorFilter[] {
  return [filter, ...[...(filter.not ? [filter.not] : []), ...(filter.anyOf ?? [])].flatMap(withNested)];
}
