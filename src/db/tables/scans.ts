// The last scan of each repo's own source, and of each release. The errors of origin `scan` are made from these rows: see store/scans/settle.ts.
import { foreignKey, index, integer, pgTable, primaryKey, smallint, text } from "drizzle-orm/pg-core";
import { instant, jsonText, sortableText } from "./columns.js";

/** Kept also while a richer record stands for it, so that it can return when that record goes. */
export const scannedErrors = pgTable(
  "scanned_errors",
  {
    /** The same in every release that has the message. */
    id: sortableText().notNull(),
    /** OWN_SOURCE, or a release's key. */
    releaseKey: integer().notNull(),
    /** Folded. */
    repoName: sortableText().notNull(),
    analyzedAt: instant(),
    /** Of the record and its sites, without the commit and the date. */
    contentHash: text().notNull(),
    message: text().notNull(),
    errorCode: text(),
    errorClass: text(),
    owners: text().array().notNull(),
    /** In the shape in which it is published. */
    record: jsonText().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.id, table.releaseKey] }),
    index("scanned_errors_repo").on(table.repoName),
    index("scanned_errors_release").on(table.releaseKey),
  ],
);

export const sites = pgTable(
  "sites",
  {
    scannedId: sortableText().notNull(),
    releaseKey: integer().notNull(),
    /** From 0. The scanned record describes the first site. */
    position: smallint().notNull(),
    /** The error that shows this site: the scanned one, or a richer record of the same message. */
    errorId: sortableText().notNull(),
    filePath: sortableText().notNull(),
    lineNumber: integer().notNull(),
    function: text(),
    condition: text(),
    url: text(),
    owners: text().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.scannedId, table.releaseKey, table.position] }),
    foreignKey({
      name: "sites_scanned",
      columns: [table.scannedId, table.releaseKey],
      foreignColumns: [scannedErrors.id, scannedErrors.releaseKey],
    }).onDelete("cascade"),
    index("sites_error").on(table.errorId, table.releaseKey),
    index("sites_release").on(table.releaseKey),
  ],
);

/** Where an error was before it was reworded or joined another. Read only when nothing is at the address. */
export const redirects = pgTable(
  "redirects",
  {
    /** An id, or `owner/name/slug` with the repo's name folded. */
    address: sortableText().primaryKey(),
    errorId: sortableText().notNull(),
  },
  (table) => [index("redirects_error").on(table.errorId)],
);
