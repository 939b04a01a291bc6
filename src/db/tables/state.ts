import { integer, pgTable, text } from "drizzle-orm/pg-core";
import { sortableText } from "./columns.js";

/** One row, which every writer locks first: writes take turns, and readers never wait. */
export const graphState = pgTable("graph_state", {
  revision: integer().notNull(),
  datasetVersion: sortableText(),
  /** Keys are never used twice, so a key that a reader holds cannot come to mean another error. */
  lastErrorKey: integer().notNull(),
});

/** The version of the code that made each derived index. */
export const indexVersions = pgTable("index_versions", {
  name: text().primaryKey(),
  version: integer().notNull(),
});
