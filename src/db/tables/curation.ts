// What users add. Keyed by ids and slugs, with no foreign keys, so that it outlives what it refers to.
import { boolean, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { EditableField } from "../../record/edits.js";
import { instant, jsonText, sortableText } from "./columns.js";

/**
 * `slug` never leads on to another: a merge rewrites the aliases that led to the merged family.
 * A slug that leads to itself was set apart by a user, and no article can make it an alias.
 */
export const familyAliases = pgTable(
  "family_aliases",
  {
    alias: sortableText().primaryKey(),
    slug: sortableText().notNull(),
    /** Not a user's merge: it is derived from `articles.aliases`. */
    byArticle: boolean().notNull().default(false),
  },
  (table) => [index("family_aliases_slug").on(table.slug)],
);

export const familyOverrides = pgTable("family_overrides", {
  errorId: sortableText().primaryKey(),
  familySlug: sortableText().notNull(),
});

export const notes = pgTable(
  "notes",
  {
    /** Random, so that notes from several databases can meet in one. */
    id: sortableText().primaryKey(),
    errorId: sortableText().notNull(),
    text: text().notNull(),
    url: text(),
    author: text().notNull(),
    byAgent: boolean().notNull().default(false),
    createdAt: instant().notNull(),
  },
  (table) => [index("notes_error").on(table.errorId)],
);

/** Laid over a record whenever it is stored: see store/error-rows.ts. */
export const errorEdits = pgTable(
  "error_edits",
  {
    errorId: sortableText().notNull(),
    field: sortableText().$type<EditableField>().notNull(),
    value: jsonText(),
    author: text().notNull(),
    byAgent: boolean().notNull(),
    editedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.errorId, table.field] })],
);
