// The articles that come with errgraph. Each file is read when it is first needed.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { type Article, parseArticle } from "../record/article.js";
import { FAMILY_SLUGS } from "./classify.js";

const STARTER_FOLDER = new URL("../../seeds/families/", import.meta.url);
const OTHERS_FOLDER = new URL("../../seeds/articles/", import.meta.url);

let starters: Article[] | undefined;
const others = new Map<string, Article>();

function readArticle(folder: URL, name: string): Article {
  const parsed = parseArticle(parse(readFileSync(new URL(name, folder), "utf8")));
  if (!parsed.ok) throw new Error(`The bundled article ${name} is damaged: ${parsed.problem.cause}`);
  return parsed.value;
}

/** The articles that `errgraph seed` stores. */
export function starterArticles(): Article[] {
  starters ??= readdirSync(STARTER_FOLDER).map((name) => readArticle(STARTER_FOLDER, name));
  return starters;
}

function starterNamed(slug: string): Article | undefined {
  return starterArticles().find((article) => article.slug === slug || article.aliases.includes(slug));
}

/** The article for a family that has none in the database. */
export function bundledArticle(slug: string): Article | undefined {
  const starter = starterNamed(slug);
  if (starter || !FAMILY_SLUGS.includes(slug)) return starter;
  if (!others.has(slug)) others.set(slug, readArticle(OTHERS_FOLDER, `${slug}.yaml`));
  return others.get(slug);
}

/** The starter's slug for one of the public dataset's, and the other way round. */
export function counterpartOf(slug: string): string | undefined {
  const starter = starterNamed(slug);
  return starter?.slug === slug ? starter.aliases[0] : starter?.slug;
}
