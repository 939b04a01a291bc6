import { sql } from "drizzle-orm";
import { customType, index, integer, pgTable, smallint, text } from "drizzle-orm/pg-core";
import { sortableText } from "./columns.js";
import { errors } from "./errors.js";

const tsvector = customType<{ data: string }>({ dataType: () => "tsvector" });
const bytes = customType<{ data: Buffer; driverData: string }>({
  dataType: () => "bytea",
  toDriver: (value) => `\\x${value.toString("hex")}`,
});

/** A search visits the row of every match, so the rows are kept narrow: a long `terms` lies out of line. */
export const searchDocuments = pgTable(
  "search_documents",
  {
    errorKey: integer()
      .primaryKey()
      .references(() => errors.key, { onDelete: "cascade" }),
    /** In words. */
    messageLength: smallint().notNull(),
    errorId: sortableText().notNull(),
    /** The few weighted terms that decide the rank. */
    headline: tsvector().notNull(),
    /** Every term, with its positions. The index answers for it, and only a phrase has to read it. */
    terms: tsvector().notNull(),
    /** A Bloom filter of the words that stand side by side. The default rules nothing out. */
    neighbours: bytes().notNull().default(sql`'\\xff'`),
    /**
     * Postgres moves a value out of line only from a row of over 2 kB, and this pads the row to that size. It then
     * shrinks to a few bytes. A custom migration sets the columns' storage to that end.
     */
    padding: text().generatedAlwaysAs(sql`case when length(terms) > 64 then repeat(' ', 2048) end`),
  },
  (table) => [
    index("search_documents_terms").using("gin", table.terms).with({ gin_pending_list_limit: 16384 }),
  ],
);

/** How many rows of `search_documents` have each of the commonest terms. A custom migration adds the triggers. */
export const commonTerms = pgTable("common_terms", {
  term: text().primaryKey(),
  errorCount: integer().notNull(),
});
