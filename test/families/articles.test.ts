import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bundledArticle, starterArticles } from "../../src/families/articles.js";
import { FAMILY_SLUGS } from "../../src/families/classify.js";

it("each family that can be suggested has an article of its own, with causes and fixes", () => {
  const articles = FAMILY_SLUGS.map(bundledArticle);
  expect(new Set(articles.map(({ title }) => title)).size).toBe(FAMILY_SLUGS.length);
  for (const [index, { slug, aliases, commonCauses, fixes, extra }] of articles.entries()) {
    expect([slug, ...aliases]).toContain(FAMILY_SLUGS[index]);
    expect(Math.min(commonCauses.length, fixes.length), slug).toBeGreaterThanOrEqual(3);
    expect(extra).toEqual({});
  }
  const fixes = articles.flatMap((article) => article.fixes);
  expect(new Set(fixes).size).toBe(fixes.length);
});

it("no article or alias is left without signs, and each says that it is model-written", () => {
  const others = readdirSync("seeds/articles").map((name) => name.replace(".yaml", ""));
  const aliases = starterArticles().flatMap((article) => article.aliases);
  expect(FAMILY_SLUGS).toEqual(expect.arrayContaining([...others, ...aliases]));
  for (const slug of others)
    expect(readFileSync(`seeds/articles/${slug}.yaml`, "utf8")).toMatch(/^# .*model-written/);
});
