// What `errgraph explain` got from a model. Keyed by ids, with no foreign keys, so that it outlives a rescan.
import { boolean, pgTable, text } from "drizzle-orm/pg-core";
import type { Prose } from "../../record/explanation.js";
import { instant, jsonText, sortableText } from "./columns.js";

/** Laid over a record whenever it is stored: see store/error-rows.ts. */
export const explanations = pgTable("explanations", {
  errorId: sortableText().primaryKey(),
  model: text().notNull(),
  writtenAt: instant().notNull(),
  codeHash: text(),
  prose: jsonText().$type<Prose>().notNull(),
});

/** The last request about an error, if it gave nothing usable. */
export const failedExplanations = pgTable("failed_explanations", {
  errorId: sortableText().primaryKey(),
  model: text().notNull(),
  codeHash: text(),
  failedAt: instant().notNull(),
  /** The model answered, so the request was paid for, and is not sent again unasked. */
  wasAnswered: boolean().notNull(),
});
