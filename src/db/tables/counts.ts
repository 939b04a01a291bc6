// Counts for each repo, remade whenever the repo's errors change. Every hub's totals are sums of these.
import { boolean, index, integer, pgTable, primaryKey, smallint, text } from "drizzle-orm/pg-core";
import { errorType, handlingStrategy, instant, severity } from "./columns.js";
import { families, repos, tags } from "./hubs.js";

/** A count split by severity, in two arrays that run in step. */
const bySeverity = { severities: severity().array().notNull(), severityCounts: integer().array().notNull() };

const repoCount = {
  repoKey: integer()
    .notNull()
    .references(() => repos.key),
  severity: severity().notNull(),
  errorCount: integer().notNull(),
};

export const repoFamilies = pgTable(
  "repo_families",
  {
    repoKey: integer()
      .notNull()
      .references(() => repos.key),
    familyKey: integer()
      .notNull()
      .references(() => families.key),
    errorCount: integer().notNull(),
    ...bySeverity,
  },
  (table) => [
    primaryKey({ columns: [table.repoKey, table.familyKey] }),
    index("repo_families_family").on(table.familyKey),
  ],
);

export const repoTags = pgTable(
  "repo_tags",
  {
    repoKey: integer()
      .notNull()
      .references(() => repos.key),
    tagKey: integer()
      .notNull()
      .references(() => tags.key),
    errorCount: integer().notNull(),
    ...bySeverity,
  },
  (table) => [
    primaryKey({ columns: [table.repoKey, table.tagKey] }),
    index("repo_tags_tag").on(table.tagKey),
  ],
);

/** A hub's totals for one severity. A row stays at zero until its hub goes. */
const hubSeverity = {
  severity: severity().notNull(),
  errorCount: integer().notNull(),
  repoCount: integer().notNull(),
};

export const familySeverities = pgTable(
  "family_severities",
  {
    familyKey: integer()
      .notNull()
      .references(() => families.key, { onDelete: "cascade" }),
    ...hubSeverity,
  },
  (table) => [primaryKey({ columns: [table.familyKey, table.severity] })],
);

export const tagSeverities = pgTable(
  "tag_severities",
  {
    tagKey: integer()
      .notNull()
      .references(() => tags.key, { onDelete: "cascade" }),
    ...hubSeverity,
  },
  (table) => [primaryKey({ columns: [table.tagKey, table.severity] })],
);

export const repoSeverities = pgTable(
  "repo_severities",
  {
    repoKey: integer()
      .notNull()
      .references(() => repos.key),
    severity: severity().notNull(),
    errorCount: integer().notNull(),
    /** The errors that `repo_families` and `repo_tags` have no row for. */
    withoutFamily: integer().notNull(),
    withoutTags: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.repoKey, table.severity] })],
);

/** By every combination of the columns that have only a few values. */
export const repoKinds = pgTable(
  "repo_kinds",
  {
    repoKey: integer()
      .notNull()
      .references(() => repos.key),
    severity: severity().notNull(),
    errorType: errorType(),
    handlingStrategy: handlingStrategy(),
    httpStatus: smallint(),
    hasSolutions: boolean().notNull(),
    errorCount: integer().notNull(),
  },
  (table) => [index("repo_kinds_repo").on(table.repoKey)],
);

/** A repo's errors are analysed together, so they have few distinct dates. */
export const repoDates = pgTable(
  "repo_dates",
  { ...repoCount, analyzedAt: instant(), contentChangedAt: instant() },
  (table) => [index("repo_dates_repo").on(table.repoKey)],
);

export const repoClasses = pgTable("repo_classes", { ...repoCount, errorClass: text() }, (table) => [
  index("repo_classes_repo").on(table.repoKey),
  index("repo_classes_class").on(table.errorClass, table.repoKey, table.severity, table.errorCount),
]);
