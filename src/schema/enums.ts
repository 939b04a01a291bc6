import type { EnumRef } from "@pothos/core";
import type { ErrorOrderName } from "../catalog/error-lists.js";
import type { GroupOrder, RepoOrder } from "../catalog/hub-lists.js";
import type { Interval } from "../catalog/stats/series.js";
import type { LinkKind } from "../record/curation.js";
import type { ErrorType, HandlingStrategy, Origin, Severity } from "../record/error-record.js";
import { builder, type Types } from "./builder.js";

export type Enum<Value> = EnumRef<Types, Value>;

/** `try-catch` is spelled TRY_CATCH in the schema, and `errorType` ERROR_TYPE. */
export function toEnumName(value: string): string {
  return value.replace(/-|(?<=[a-z])(?=[A-Z])/g, "_").toUpperCase();
}

/** `values` describes each value, under the spelling that resolvers use. */
export function defineEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Enum<Value> {
  const described = Object.entries<string>(values).map(([value, description]) => [
    toEnumName(value),
    { value, description },
  ]);
  return builder.enumType(name, { description, values: Object.fromEntries(described) }) as Enum<Value>;
}

export const SeverityEnum: Enum<Severity> = defineEnum(
  "Severity",
  "How bad an error is for the program that meets it.",
  {
    critical: "The program cannot go on, or data is at risk.",
    error: "The operation failed. A record that names no severity has this one.",
    warning: "The operation went on, but something needs attention.",
    info: "Nothing failed.",
  },
);

export const ErrorTypeEnum: Enum<ErrorType> = defineEnum("ErrorType", "How a library reports an error.", {
  exception: "It throws an exception, or returns an error value.",
  error_code: "It reports a code that programs can test for.",
  console: "It prints or logs a message.",
  http: "It answers with an HTTP error status.",
  validation: "It refuses an argument, a setting or other input.",
  panic: "It aborts.",
});

export const HandlingStrategyEnum: Enum<HandlingStrategy> = defineEnum(
  "HandlingStrategy",
  "The best way for a caller to guard against an error.",
  {
    "try-catch": "Catch it, and handle it where it arises.",
    "type-guard": "Check the value's type before the call.",
    validation: "Check the input before the call.",
    retry: "Try again, as the cause usually passes.",
    fallback: "Carry on by another way.",
  },
);

export const OriginEnum: Enum<Origin> = defineEnum(
  "Origin",
  "Where an error came from. Each of these takes the place of those after it.",
  {
    record: "A full record, from a dataset, an API response or a team's own catalogue.",
    page: "A saved web page, which has no tags and no error type.",
    starter: "The starter catalogue that comes with errgraph. Its prose is model-written.",
    scan: "A scan of the source code, which no richer record describes.",
  },
);

export const ErrorOrderEnum: Enum<ErrorOrderName> = defineEnum(
  "ErrorOrder",
  "The orders of a list of errors.",
  {
    REPO: "By repo name, then by slug.",
    SEVERITY: "Critical first, then as REPO.",
    RECENTLY_CHANGED:
      "Newest first, by `contentChangedAt` or else `analyzedAt`. Errors with neither come last.",
    ID: "By id.",
  },
);

export const RepoOrderEnum: Enum<RepoOrder> = defineEnum(
  "RepoOrder",
  "The orders of a list of repos. Ties go by name.",
  {
    NAME: "By name, whatever its letter case.",
    ERROR_COUNT: "Most errors first.",
    STARS: "Most stars first. Repos whose stars are unknown come last.",
    ANALYZED_AT: "Most recently analysed first. Repos with no such date come last.",
  },
);

export const GroupOrderEnum: Enum<GroupOrder> = defineEnum(
  "GroupOrder",
  "The orders of a list of tags or families. Ties go by name.",
  {
    NAME: "By a tag's name or a family's slug.",
    ERROR_COUNT: "Most errors first.",
    REPO_COUNT: "Those found in the most repos first.",
  },
);

export const LinkKindEnum: Enum<LinkKind> = defineEnum(
  "LinkKind",
  "How a user linked two errors, read from the one that was asked about: if a CAUSES b, then b is CAUSED_BY a.",
  {
    CAUSES: "This error leads to the other.",
    CAUSED_BY: "The other error leads to this one.",
    DUPLICATE_OF: "This error repeats the other, which is the one to read.",
    DUPLICATED_BY: "The other error repeats this one.",
    SEE_ALSO: "Whoever meets one should read the other too.",
  },
);

export const IntervalEnum: Enum<Interval> = defineEnum(
  "Interval",
  "The length of a series' buckets, in UTC.",
  {
    hour: "From one full hour to the next.",
    day: "From midnight to midnight.",
    week: "From Monday to Sunday.",
    month: "A calendar month.",
  },
);
