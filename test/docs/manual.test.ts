// Holds the manual against the code: its links, paths, commands, settings and lists.
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings.js";
import { blocksIn, filesIn, PAGES, read } from "./pages.js";

const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];
const proseOf = (path) => read(path).replace(/^```.*?^```/gms, "");
const missingFrom = (path, names) => names.filter((name) => !read(path).includes(`\`${name}\``));
const manual = PAGES.map(read).join("\n");
const sourceIn = (folder) => filesIn(folder, ".ts").map(read).join("\n");

/** As GitHub makes them from headings. */
const anchorsOf = (path) =>
  found(proseOf(path), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (path) =>
  found(proseOf(path), /\](?:\(|: )(?!https?:)([^\s)]+)/g).map((link) => {
    const [file, anchor] = link.split("#");
    return { link, target: file ? join(dirname(path), file) : path, anchor };
  });

const readmes = ["seeds", ...readdirSync("examples").map((name) => `examples/${name}`)]
  .map((folder) => `${folder}/README.md`)
  .filter(existsSync);

test.each([...PAGES, ...readmes])("the links of %s lead somewhere", (path) => {
  const isBroken = ({ target, anchor }) =>
    !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect(linksOf(path).filter(isBroken)).toEqual([]);
});

test("the manual's first page links to every other", () => {
  const linked = linksOf("docs/README.md").map(({ target }) => target);
  expect(PAGES.filter((path) => !path.endsWith("README.md") && !linked.includes(path))).toEqual([]);
});

test("the files that the manual names exist", () => {
  const paths = found(manual, /[` ]((?:src|scripts|bench|test(?=\/\w+\/))\/[\w./-]+)[` ]/g);
  expect(paths.filter((path) => !path.includes("NAME") && !existsSync(path))).toEqual([]);
});

test("the manual has every command, and uses no command or flag that does not exist", async () => {
  const files = found(read("src/cli/main.ts"), /Command \} from "\.\/([\w-]+)\.js"/g);
  const modules = await Promise.all(files.map((file) => import(`../../src/cli/${file}.ts`)));
  const commands = modules.flatMap(Object.values).filter((value) => value?.options);
  const typed = [
    ...blocksIn("sh").flatMap(([, block]) => found(block, /(?:^|\| )errgraph ([^\n|#]*)/gm)),
    ...found(manual, /`errgraph ([a-z][^`]*)`/g),
  ];
  const shown = new Set(typed.map((line) => line.split(" ")[0]));
  expect(commands.map((command) => command.name()).sort()).toEqual([...shown].sort());

  const wrong = typed.filter((line) => {
    const [name, ...words] = line.split(/\s+/);
    const flags = commands.find((command) => command.name() === name).options.map(({ long }) => long);
    return words.some((word) => word.startsWith("--") && !flags.includes(word));
  });
  expect(wrong).toEqual([]);
});

test("the manual lists every setting, and names none that does not exist", () => {
  const settings = found(sourceIn("src"), /(?<!Grants)\(env,\s+"([A-Z_]+)"/g);
  expect(missingFrom("docs/configuration.md", settings)).toEqual([]);

  const ofGrants = ["JWT", "OIDC"].flatMap((kind) =>
    ["WRITE", "REPOS"].map((claim) => `ERRGRAPH_${kind}_${claim}_CLAIM`),
  );
  const code = sourceIn("src") + read("vitest.config.ts") + ofGrants.join();
  // `vars.` marks a variable of the reader's own CI.
  const named = found(manual, /(?<!vars\.)\b(ERRGRAPH_[A-Z_]*[A-Z])\b/g);
  expect(named.filter((name) => !code.includes(name))).toEqual([]);
});

const SETTING_LINE = /^(?:export )?([A-Z_]+=(?:"[^"]*"|\S+))$/gm;
const settingsOf = (block) =>
  parseEnv(
    found(block, SETTING_LINE)
      .join("\n")
      .replace(/\$\(openssl.*?\)/g, () => randomUUID()),
  );

test.each(blocksIn("sh").filter(([, block]) => block.match(SETTING_LINE)))(
  "the settings at %s are accepted",
  (_, block) => {
    expect(readSettings(settingsOf(block))).not.toEqual(readSettings({}));
  },
);

test.each(found(manual, /`(postgres:\/\/[^`]+)`/g))("the URL %s is accepted", (url) => {
  expect(readSettings({ DATABASE_URL: url }).database).toMatchObject({ kind: "postgres", url });
});

test("the architecture has every folder and plugin, and only tables that exist", () => {
  const folders = readdirSync("src").filter((name) => !name.includes("."));
  const plugins = readdirSync("src/server/plugins").filter((name) => name !== "plugin.ts");
  const parts = [...folders.map((name) => `${name}/`), ...plugins.map((name) => name.replace(".ts", ""))];
  expect(missingFrom("docs/architecture.md", parts)).toEqual([]);

  const [section] = /^## Tables.*?^## /ms.exec(read("docs/architecture.md"));
  const tables = found(sourceIn("src/db/tables"), /pgTable\(\s*"(\w+)"/g);
  expect(tables).toEqual(expect.arrayContaining(found(section, /`(\w+)`/g)));
});

test("the backup's format has every kind of item", () => {
  const [values] = /interface BackupValues.*?^\}/ms.exec(read("src/backup/items.ts"));
  expect(missingFrom("docs/backup.md", found(values, /^ {2}(\w+):/gm))).toEqual([]);
});
