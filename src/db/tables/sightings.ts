// How often services met errors. Keyed by ids and names, with no foreign keys, so that it outlives a re-import.
import { index, integer, pgTable, primaryKey, smallint } from "drizzle-orm/pg-core";
import { instant, sortableText } from "./columns.js";

/** Each hour has a row, and so has each day, so that a long range reads a 24th of the rows. */
export const sightings = pgTable(
  "sightings",
  {
    /** 1 or 24. */
    hours: smallint().notNull(),
    start: instant().notNull(),
    /** Folded. */
    service: sortableText().notNull(),
    errorId: sortableText().notNull(),
    count: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.hours, table.start, table.service, table.errorId] }),
    index("sightings_error").on(table.errorId, table.hours, table.start),
  ],
);

/** Checksums of the logs that were counted, by which one is known again, also after it has grown. */
export const recordedLogs = pgTable(
  "recorded_logs",
  {
    service: sortableText().notNull(),
    digest: sortableText().notNull(),
    firstLineDigest: sortableText().notNull(),
    bytes: integer().notNull(),
    recordedAt: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.service, table.digest] }),
    index("recorded_logs_first_line").on(table.firstLineDigest, table.recordedAt),
    index("recorded_logs_time").on(table.recordedAt),
  ],
);
