import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, pgEnum, pgTable, primaryKey, smallint } from "drizzle-orm/pg-core";
import { LINK_KINDS } from "../../record/curation.js";
import { sortableText } from "./columns.js";
import { errors } from "./errors.js";

/**
 * An error's computed edges, best first: one row for those inside its repo, one for those outside.
 * The three arrays run in step. A row for each edge takes several times as long to write.
 */
export const relations = pgTable(
  "relations",
  {
    errorKey: integer()
      .notNull()
      .references(() => errors.key, { onDelete: "cascade" }),
    sameRepo: boolean().notNull(),
    targetKeys: integer().array().notNull(),
    /** In thousandths. */
    scores: smallint().array().notNull(),
    /** A bit for each reason. */
    reasons: smallint().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.errorKey, table.sameRepo] }),
    index("relations_targets").using("gin", table.targetKeys),
  ],
);

/** The number of edges in `relations`. */
export const relationCounts = pgTable("relation_counts", {
  sameRepo: boolean().primaryKey(),
  edgeCount: integer().notNull(),
});

/** Lists still to be made. A row may stand twice, or name an error that has since gone. */
export const pendingRelations = pgTable("pending_relations", {
  errorKey: integer().notNull(),
  sameRepo: boolean().notNull(),
  /** The transaction that queued it. */
  queuedBy: bigint({ mode: "number" }).default(sql`txid_current()`),
});

/** Ways to sort errors so that like ones lie side by side. */
export const ORDERINGS = ["words1", "words2", "words3", "words4", "family", "tags", "code"] as const;
export type Ordering = (typeof ORDERINGS)[number];

/** Each error's place in each ordering, so that an index finds a newcomer's neighbours. */
export const errorPositions = pgTable(
  "error_positions",
  {
    errorKey: integer()
      .primaryKey()
      .references(() => errors.key, { onDelete: "cascade" }),
    repoKey: integer().notNull(),
    words1: bigint({ mode: "number" }),
    words2: bigint({ mode: "number" }),
    words3: bigint({ mode: "number" }),
    words4: bigint({ mode: "number" }),
    family: bigint({ mode: "number" }),
    tags: bigint({ mode: "number" }),
    code: bigint({ mode: "number" }),
    errorId: sortableText().notNull(),
  },
  (table) =>
    ORDERINGS.map((ordering) =>
      index(`error_positions_${ordering}`)
        .on(table[ordering], table.errorId)
        .where(sql.raw(`${ordering} is not null`)),
    ),
);

export const linkKind = pgEnum("link_kind", LINK_KINDS);

/**
 * Links that users made. Keyed by ids, with no foreign keys, so that a link returns with its error.
 * A pair has one row, in either direction: whoever writes (a, b) first deletes (b, a).
 */
export const errorLinks = pgTable(
  "error_links",
  { fromId: sortableText().notNull(), toId: sortableText().notNull(), kind: linkKind().notNull() },
  (table) => [primaryKey({ columns: [table.fromId, table.toId] }), index("error_links_to").on(table.toId)],
);
