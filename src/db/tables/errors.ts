import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, smallint, text } from "drizzle-orm/pg-core";
import type { ErrorRecord, ExtraFields } from "../../record/error-record.js";
import { errorType, handlingStrategy, instant, jsonText, origin, severity, sortableText } from "./columns.js";
import { families, repos } from "./hubs.js";

/**
 * What lists, filters and counts read, kept narrow so that it scans quickly. The unique constraint on
 * (repo_name, slug) is deferred, which drizzle cannot declare: a custom migration adds it.
 */
export const errors = pgTable(
  "errors",
  {
    key: integer().primaryKey(),
    repoKey: integer()
      .notNull()
      .references(() => repos.key),
    familyKey: integer().references(() => families.key),
    lineNumber: integer(),
    analyzedAt: instant(),
    contentChangedAt: instant(),
    /** When it came into this graph. Replacing it keeps this. */
    addedAt: instant().notNull().default(sql`now()`),
    severity: severity().notNull(),
    errorType: errorType(),
    handlingStrategy: handlingStrategy(),
    origin: origin().notNull(),
    httpStatus: smallint(),
    hasSolutions: boolean().notNull(),
    /** In the record's order. */
    tagKeys: integer().array().notNull(),
    id: sortableText().notNull().unique("errors_id"),
    /** The repo's folded name, repeated here so that one index gives the default order. */
    repoName: sortableText().notNull(),
    slug: sortableText().notNull(),
    /** The slug that the record asked for, while another record holds it. */
    contestedSlug: text(),
    errorCode: text(),
    errorClass: text(),
    filePath: text(),
    message: text().notNull(),
    /** Those that the record names, else those of its sites. */
    owners: text().array().notNull().default(sql`'{}'`),
  },
  (table) => [
    index("errors_repo").on(table.repoKey),
    index("errors_family").on(table.familyKey, table.repoName, table.slug),
    index("errors_severity").on(table.severity, table.repoName, table.slug),
    index("errors_recency").on(sql`coalesce(content_changed_at, analyzed_at, '-infinity')`, table.id),
    index("errors_tags").using("gin", table.tagKeys),
    index("errors_owners").using("gin", table.owners).where(sql`owners <> '{}'`),
    index("errors_code").on(table.errorCode).where(sql`error_code is not null`),
    index("errors_class").on(table.errorClass).where(sql`error_class is not null`),
  ],
);

/** Prose and code: most of a record's bytes, read only when a client selects them. */
export const errorDetails = pgTable(
  "error_details",
  {
    errorKey: integer()
      .primaryKey()
      .references(() => errors.key, { onDelete: "cascade" }),
    sourceCodeStart: integer(),
    sourceCodeEnd: integer(),
    /** The family that the record names, before aliases and overrides. */
    backgroundTag: text(),
    analyzedSha: text(),
    messagePattern: text().notNull(),
    githubUrl: text(),
    sourceCode: text(),
    documentation: text(),
    triggerScenarios: text(),
    commonSituations: text(),
    solutions: text().array().notNull(),
    exampleFix: text(),
    validationCode: text(),
    typeGuard: text(),
    tryCatchPattern: text(),
    preventionTips: text().array().notNull(),
    extra: jsonText().$type<ExtraFields>(),
    /** The columns hold what users see. These are the record's own values of the fields that they edited. */
    unedited: jsonText().$type<Partial<ErrorRecord>>(),
  },
  (table) => [index("error_details_undocumented").on(table.errorKey).where(sql`documentation is null`)],
);

/** Apart from the rest, because each new version of a dataset rewrites it for every unchanged record. */
export const errorProvenance = pgTable("error_provenance", {
  errorKey: integer()
    .primaryKey()
    .references(() => errors.key, { onDelete: "cascade" }),
  /** Only such records may be pruned. */
  fromDataset: boolean().notNull(),
  contentHash: text().notNull(),
  datasetVersion: sortableText(),
});

/** Keyed by id, with no foreign key: a page's facts outlive the page when a record replaces it. */
export const savedPages = pgTable(
  "saved_pages",
  {
    errorId: sortableText().primaryKey(),
    repoName: sortableText().notNull(),
    analyzedAt: instant(),
    familyTitle: text(),
    familyRepoCount: integer(),
    relatedTitles: text().array().notNull(),
  },
  (table) => [index("saved_pages_repo").on(table.repoName)],
);
