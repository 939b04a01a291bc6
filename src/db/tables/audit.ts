import { sql } from "drizzle-orm";
import { index, pgTable, text } from "drizzle-orm/pg-core";
import { instant, jsonText, sortableText } from "./columns.js";

/** Who changed what. A row is written in its change's transaction, and never altered. */
export const auditEntries = pgTable(
  "audit_entries",
  {
    /** Random, so that entries from several databases can meet in one. */
    id: sortableText().primaryKey(),
    time: instant().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    target: sortableText().notNull(),
    otherTarget: sortableText(),
    before: jsonText(),
    after: jsonText(),
  },
  (table) => [
    index("audit_entries_time").on(table.time, table.id),
    index("audit_entries_target").on(table.target),
    index("audit_entries_other_target").on(table.otherTarget).where(sql`other_target is not null`),
    index("audit_entries_logs").on(table.time).where(sql`action = 'recordLog'`),
  ],
);
