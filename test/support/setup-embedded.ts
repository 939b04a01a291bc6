// Creating a PGlite database takes several times as long as opening one, so tests copy a template.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { INDEXES } from "../../src/store/index-versions.js";
import { prepareTemplate } from "./template.js";

export async function setup(project) {
  const inputs = readdirSync("drizzle").filter((name) => name.endsWith(".sql"));
  const hash = createHash("sha256").update(readFileSync("node_modules/@electric-sql/pglite/package.json"));
  for (const name of inputs) hash.update(readFileSync(join("drizzle", name)));
  hash.update(INDEXES.map(({ version }) => version).join());

  const cache = resolve("node_modules/.cache/errgraph");
  const template = join(cache, hash.digest("hex").slice(0, 16));
  if (!existsSync(template)) {
    mkdirSync(cache, { recursive: true });
    const dataDir = mkdtempSync(join(cache, "new-"));
    await prepareTemplate({ kind: "embedded", dataDir });
    renameSync(dataDir, template);
  }
  project.provide("template", template);
}
