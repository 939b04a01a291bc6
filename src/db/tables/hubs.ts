// Repos, tags and families: the nodes that errors are grouped under.
import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import type { ArticleText } from "../../record/article.js";
import type { RepoEntry } from "../../record/repo-entry.js";
import { instant, jsonText, origin, sortableText } from "./columns.js";

export const repos = pgTable("repos", {
  key: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** Spelled as it was first imported. */
  name: text().notNull(),
  foldedName: sortableText().notNull().unique("repos_folded_name"),
  /** The entry as it was imported. The columns below come from it, or else from the repo's errors. */
  entry: jsonText().$type<RepoEntry>(),
  entryOrigin: origin(),
  description: text(),
  language: text(),
  stars: integer(),
  analyzedSha: text(),
  analyzedAt: instant(),
  errorCount: integer().notNull().default(0),
});

export const tags = pgTable("tags", {
  key: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: sortableText().notNull().unique("tags_name"),
  errorCount: integer().notNull().default(0),
  repoCount: integer().notNull().default(0),
});

/** Keyed by the slug that the article names, which a merge may since have made an alias. */
export const articles = pgTable(
  "articles",
  {
    familySlug: sortableText().primaryKey(),
    clusterKey: text().notNull(),
    title: text().notNull(),
    repoCount: integer(),
    origin: origin().notNull(),
    article: jsonText().$type<ArticleText>().notNull(),
    /** Those that any version of the article has named, sorted. */
    aliases: text().array().notNull().default([]),
    /** The article's own slug, which its publisher keeps when it moves the article to another family. */
    ownSlug: sortableText(),
  },
  (table) => [index("articles_own_slug").on(table.ownSlug)],
);

export const families = pgTable("families", {
  key: integer().primaryKey().generatedAlwaysAsIdentity(),
  slug: sortableText().notNull().unique("families_slug"),
  /** Its own article, or else that of a family that was merged into it. */
  articleSlug: sortableText().references(() => articles.familySlug),
  /** From the article, or from a saved page. */
  title: text(),
  reportedRepoCount: integer(),
  errorCount: integer().notNull().default(0),
  repoCount: integer().notNull().default(0),
});
