import { realpathSync } from "node:fs";
import { expect, it } from "vitest";
import { repoOfManifest } from "../../../src/scan/project/manifest.js";
import { writeTree } from "../../support/projects.js";

it.each([
  ["package.json", '\uFEFF{"name": "@acme/shop"}', "acme/shop"],
  [
    "package.json",
    '{"name": "x", "repository": {"url": "git+https://github.com/acme/shop.git"}}',
    "acme/shop",
  ],
  ["package.json", '{"name": "x", "repository": "github:acme/shop"}', "acme/shop"],
  ["package.json", '{"name": "shop"}', "local/shop"],
  ["package.json", "{ broken", undefined],
  ["go.mod", "module github.com/acme/shop/v2\r\n\r\ngo 1.22\r\n", "acme/shop"],
  ["Cargo.toml", '[package]\nname = "shop"\nrepository.workspace = true', "local/shop"],
  [
    "pyproject.toml",
    '[project]\nname = "x"\nurls.Source = "https://github.com/acme/shop/tree/main"',
    "acme/shop",
  ],
  ["composer.json", '{"name": "acme/shop"}', "acme/shop"],
  [
    "pom.xml",
    "<parent><groupId>com.acme</groupId><artifactId>all</artifactId></parent><artifactId>shop</artifactId>",
    "com.acme/shop",
  ],
  ["settings.gradle.kts", 'rootProject.name = "shop"', "local/shop"],
  ["shop.gemspec", "", "local/shop"],
  ["Acme.Shop.sln", "", "local/Acme.Shop"],
])("names a project by its %s: %s", (name, text, repo) => {
  expect(repoOfManifest(realpathSync(writeTree({ [name]: text })))).toBe(repo);
});
