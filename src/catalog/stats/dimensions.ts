// What errors can be grouped by. The enum Dimension, ErrorStat's fields and the SQL all follow from this table.
import { type SQL, sql } from "drizzle-orm";
import type { ErrorFilter, ValueType } from "../filter-input.js";
import { PACKAGES_OF_ERROR } from "../reach.js";

interface Grouping {
  type: ValueType;
  /** The list in a filter that takes its values. */
  filterField: keyof ErrorFilter;
  /** Describes its value in the enum Dimension. */
  description: string;
  /** Describes its field in ErrorStat. */
  statDescription: string;
  /** What to group the rows by. */
  key: SQL;
  /** An array. An error counts once under each of its items, and `key` is the name given to the item. */
  itemOf?: SQL;
  /** Looks up the name that users see, where `key` is a hub's key. */
  nameOf?(key: SQL): SQL;
}

const GROUPINGS = {
  repo: {
    type: "String",
    filterField: "repos",
    description: "The repo's name.",
    statDescription: "The repo's name.",
    key: sql`errors.repo_key`,
    nameOf: (key) => sql`(select name from repos where key = ${key})`,
  },
  language: {
    type: "String",
    filterField: "languages",
    description: "The repo's language.",
    statDescription: "The language of their repos.",
    key: sql`languages.language`,
  },
  family: {
    type: "String",
    filterField: "families",
    description: "The family's slug.",
    statDescription: "The family's slug.",
    key: sql`errors.family_key`,
    nameOf: (key) => sql`(select slug from families where key = ${key})`,
  },
  tag: {
    type: "String",
    filterField: "tags",
    description:
      "A tag's name. An error counts under each of its tags, so these counts add up to more than the total.",
    statDescription: "The tag's name.",
    key: sql`tag_key`,
    itemOf: sql`tag_keys`,
    nameOf: (key) => sql`(select name from tags where key = ${key})`,
  },
  severity: {
    type: "Severity",
    filterField: "severities",
    description: "How bad the error is.",
    statDescription: "How bad they are.",
    key: sql`errors.severity`,
  },
  errorType: {
    type: "ErrorType",
    filterField: "errorTypes",
    description: "How the library reports it.",
    statDescription: "How they are reported.",
    key: sql`errors.error_type`,
  },
  errorClass: {
    type: "String",
    filterField: "errorClasses",
    description: "The class of the exception.",
    statDescription: "Their exception class.",
    key: sql`errors.error_class`,
  },
  errorCode: {
    type: "String",
    filterField: "errorCodes",
    description: "The code that programs can test for.",
    statDescription: "Their code.",
    key: sql`errors.error_code`,
  },
  httpStatus: {
    type: "Int",
    filterField: "httpStatuses",
    description: "The HTTP status that goes with it.",
    statDescription: "Their HTTP status.",
    key: sql`errors.http_status`,
  },
  handlingStrategy: {
    type: "HandlingStrategy",
    filterField: "handlingStrategies",
    description: "How a caller should deal with it.",
    statDescription: "How a caller should deal with them.",
    key: sql`errors.handling_strategy`,
  },
  filePath: {
    type: "String",
    filterField: "filePaths",
    description: "The file that raises it. Group by `REPO` too, to tell apart two repos' files of one name.",
    statDescription: "The file that raises them.",
    key: sql`errors.file_path`,
  },
  origin: {
    type: "Origin",
    filterField: "origins",
    description: "The kind of source that it came from.",
    statDescription: "The kind of source that they came from.",
    key: sql`errors.origin`,
  },
  owner: {
    type: "String",
    filterField: "owners",
    description: "An owner. An error counts under each of its owners.",
    statDescription: "Their owner.",
    key: sql`owner`,
    itemOf: sql`owners`,
  },
  package: {
    type: "String",
    filterField: "packages",
    description: "A package's URL. An error counts under each package that raises it.",
    statDescription: "The URL of their package.",
    key: sql`package_purl`,
    itemOf: PACKAGES_OF_ERROR,
  },
} satisfies Record<string, Grouping>;

export type Dimension = keyof typeof GROUPINGS;

export const DIMENSIONS: Record<Dimension, Grouping> = GROUPINGS;

/** From a group's key to the value that users see. Text sorts by its bytes, and so alike under every locale. */
export function labelOf(dimension: Dimension, key: SQL): SQL {
  const { type, nameOf } = DIMENSIONS[dimension];
  return type === "String" ? sql`${nameOf?.(key) ?? key} collate "C"` : key;
}
