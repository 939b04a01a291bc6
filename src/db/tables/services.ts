// Services, and the releases of packages that they run.
import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { sortableText } from "./columns.js";

/** Repos are named and not referenced here, as a repo has a row only while it has errors or an entry. */
export const services = pgTable("services", {
  key: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** Spelled as it was first given. */
  name: text().notNull(),
  foldedName: sortableText().notNull().unique("services_folded_name"),
  /** Folded. */
  repoName: sortableText(),
  /** Where in that repo its own code is, ending in `/`. Empty for all of it. */
  folder: text().notNull().default(""),
});

export const packages = pgTable(
  "packages",
  {
    key: integer().primaryKey().generatedAlwaysAsIdentity(),
    purl: sortableText().notNull().unique("packages_purl"),
    ecosystem: text().notNull(),
    name: text().notNull(),
    /** Folded. That of its newest release that names one, else its `homeRepo`. */
    repoName: sortableText().notNull(),
  },
  (table) => [index("packages_repo").on(table.repoName)],
);

/** A release has a row while it is scanned, or a service runs it. */
export const releases = pgTable(
  "releases",
  {
    key: integer().primaryKey().generatedAlwaysAsIdentity(),
    packageKey: integer()
      .notNull()
      .references(() => packages.key),
    scanned: boolean().notNull().default(false),
    purl: sortableText().notNull().unique("releases_purl"),
    version: text().notNull(),
    /** Folded. From its metadata. Once it is scanned, this is where its errors are. */
    repoName: sortableText(),
    /** The errors that have a site in it. A service's errors are read from a thousand of these in one step. */
    errorKeys: integer().array().notNull().default(sql`'{}'`),
  },
  (table) => [index("releases_package").on(table.packageKey), index("releases_repo").on(table.repoName)],
);

export const dependencies = pgTable(
  "dependencies",
  {
    serviceKey: integer()
      .notNull()
      .references(() => services.key, { onDelete: "cascade" }),
    releaseKey: integer()
      .notNull()
      .references(() => releases.key),
    direct: boolean().notNull(),
    development: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.serviceKey, table.releaseKey] }),
    index("dependencies_release").on(table.releaseKey, table.serviceKey),
  ],
);
