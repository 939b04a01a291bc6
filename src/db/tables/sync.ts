// What is remembered between the imports of a dataset. Losing it costs downloads, never records.
import { boolean, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, jsonText } from "./columns.js";
import { repos } from "./hubs.js";

export const datasets = pgTable("datasets", {
  /** The folder or URL that holds the manifest, without credentials. */
  location: text().primaryKey(),
  /** The manifest that was read last, and the lists of repos and articles that came with it. */
  contents: jsonText().notNull(),
});

/** The files that are in the graph in full. A row is written in the same transaction as its records. */
export const datasetFiles = pgTable(
  "dataset_files",
  {
    location: text().notNull(),
    path: text().notNull(),
    /** Null for an article. When a repo is removed its row goes too, so its file is fetched again. */
    repoKey: integer().references(() => repos.key, { onDelete: "cascade" }),
    datasetVersion: text().notNull(),
    etag: text(),
    lastModified: text(),
    sha256: text().notNull(),
    records: integer().notNull(),
    pruned: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.location, table.path] }),
    index("dataset_files_repo").on(table.repoKey),
  ],
);

/** The server that moves `dueAt` into the future is the one that does the job. */
export const schedules = pgTable("schedules", {
  job: text().primaryKey(),
  dueAt: instant().notNull(),
  succeededAt: instant(),
});
