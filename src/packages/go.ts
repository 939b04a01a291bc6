// go.mod, the module cache, vendor/ and the standard library.
import { existsSync } from "node:fs";
import { delimiter, join, posix } from "node:path";
import { prefixOfProgram, readText } from "./disk.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  type LockFile,
  notInstalled,
  type Project,
  runtime,
} from "./ecosystem.js";
import { repoOfLink, repoOfModule } from "./repo.js";
import { folderSource, listFolder } from "./source-files.js";

/** Each directive's words, with those of a block under its verb. */
function* directives(
  text: string,
): Generator<{ verb: string; words: string[]; comment: string; line: number }> {
  let block: string | null = null;
  for (const [index, line] of text.split("\n").entries()) {
    const [code = "", comment = ""] = line.split(/\/\/(.*)/);
    const words = code.replace(/["`]/g, "").match(/[()]|[^\s()]+/g) ?? [];
    if (words.length === 0) continue;
    if (words[1] === "(") block = words[2] === ")" ? null : (words[0] ?? null);
    else if (words[0] === ")") block = null;
    else yield { verb: block ?? words.shift() ?? "", words, comment, line: index + 1 };
  }
  if (block) throw new Error(`its ${block} block is not closed`);
}

function read({ text }: LockFile): Listed[] {
  const all = [...directives(text)];
  if (!all.some(({ verb }) => verb === "module")) throw new Error("it has no module line");
  const replacements = new Map(
    all.flatMap(({ verb, words }) => {
      const arrow = words.indexOf("=>");
      return verb === "replace" ? [[words.slice(0, arrow).join(" "), words.slice(arrow + 1)]] : [];
    }),
  );
  return all.flatMap(({ verb, words, comment, line }) => {
    if (verb !== "require") return [];
    if (words.length !== 2) throw new Error(`line ${line} is not a module and its version`);
    const [name = "", version] =
      replacements.get(words.join(" ")) ?? replacements.get(words[0] ?? "") ?? words;
    // With no version, it is replaced by a folder.
    if (!version) return [];
    return {
      ecosystem: "golang",
      name,
      version,
      direct: !/^\s*indirect\b/.test(comment),
      development: false,
      repo: repoOfModule(name),
    };
  });
}

/** As the environment or `go env -w` has it. */
function setting({ env, home }: Project, name: string): string | undefined {
  const saved = readText(env.GOENV ?? join(env.XDG_CONFIG_HOME ?? join(home, ".config"), "go/env")) ?? "";
  return env[name] || new RegExp(`^${name}=(.+)`, "m").exec(saved)?.[1];
}

/** The cache must also work where case does not count. */
function escapeCase(text: string): string {
  return text.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
}

/** By `module@version`, the path in vendor/. A replaced module lies under the path that it replaces. */
function readVendored(folder: string): Map<string, string> {
  const lines =
    readText(join(folder, "vendor/modules.txt"))?.matchAll(/^# (\S+) (v\S+)(?: => (\S+) (\S+))?/gm) ?? [];
  return new Map(
    [...lines].map(([, path = "", version, other, itsVersion]) => [
      `${other ?? path}@${itsVersion ?? version}`,
      path,
    ]),
  );
}

function findRuntime(project: Project, cache: string): Located[] {
  const goMod = readText(join(project.folder, "go.mod")) ?? "";
  const asked = (/^toolchain go(\S+)/m.exec(goMod) ?? /^go (\S+)/m.exec(goMod))?.[1];
  const platform = `${process.platform.replace("win32", "windows")}-${process.arch.replace("x64", "amd64")}`;
  const prefix = prefixOfProgram("go", project.env);
  // Go fetches the toolchain that go.mod asks for into the cache, if its own is older.
  const roots = [
    join(cache, `golang.org/toolchain@v0.0.1-go${asked}.${platform}`),
    setting(project, "GOROOT"),
    prefix,
    prefix && join(prefix, "go"),
  ];
  for (const root of roots) {
    const version = root && /^go(\S+)/.exec(readText(join(root, "VERSION")) ?? "")?.[1];
    if (!version) continue;
    const source = folderSource(root, () => listFolder(root, "src", (path) => path !== "src/cmd"));
    return [runtime("golang", "stdlib", version, "golang/go", source)];
  }
  return asked ? [runtime("golang", "stdlib", asked, "golang/go", notInstalled())] : [];
}

function locate(project: Project, lock: Lock | null): Located[] {
  if (!lock) return [];
  const goPath = setting(project, "GOPATH")?.split(delimiter)[0] ?? join(project.home, "go");
  const cache = setting(project, "GOMODCACHE") ?? join(goPath, "pkg/mod");
  const vendored = readVendored(project.folder);
  const modules = new Set(vendored.values());

  const located = lock.listed.map((one): Located => {
    const [name, version] = [escapeCase(one.name), escapeCase(one.version ?? "")];
    const origin = /"URL":\s*"([^"]+)/.exec(
      readText(join(cache, "cache/download", name, "@v", `${version}.info`)) ?? "",
    );
    const repo = one.repo ?? repoOfLink(origin?.[1]);
    // The cache comes first, as vendor/ has only the packages that this project imports.
    const cached = join(cache, `${name}@${version}`);
    if (existsSync(cached)) return { ...one, repo, source: folderSource(cached) };
    const path = vendored.get(`${one.name}@${one.version}`);
    const root = path && join(project.folder, "vendor", path);
    if (!root || !existsSync(root)) return { ...one, repo, source: notInstalled() };
    return {
      ...one,
      repo,
      source: folderSource(root, () =>
        listFolder(root, "", (inner) => !modules.has(posix.join(path, inner))),
      ),
    };
  });
  return [...located, ...findRuntime(project, cache)];
}

export const go: Ecosystem = {
  name: "golang",
  formats: [
    {
      title: "a go.mod",
      fileName: /^go\.mod$/,
      signature: /^(?:(?:\/\/.*)?\r?\n)*module \S+\s+(?:go \d|require )/,
      read,
    },
  ],
  locate,
};
