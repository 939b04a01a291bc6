// Gemfile.lock and installed gems.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expandFolders, namesIn, prefixOfProgram, readText } from "./disk.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  type LockFile,
  notInstalled,
  type Project,
} from "./ecosystem.js";
import { type Graph, listGraph } from "./graph.js";
import { firstRepo, repoOfAddress } from "./repo.js";
import { folderSource } from "./source-files.js";

/** Where version managers and `gem install --user-install` put gems, from the home folder. */
const IN_HOME = [
  ".gem/ruby/*",
  ".local/share/gem/ruby/*",
  ".rbenv/versions/*/lib/ruby/gems/*",
  ".asdf/installs/ruby/*/lib/ruby/gems/*",
  ".local/share/mise/installs/ruby/*/lib/ruby/gems/*",
  ".rvm/gems/*",
];
/** From where Ruby is installed. Debian's is in /usr, and installs into /var. */
const IN_PREFIX = [
  "lib/ruby/gems/*",
  "share/rubygems",
  "share/gems",
  "share/rubygems-integration/*",
  "../var/lib/gems/*",
];

const DEVELOPMENT_GROUP = /^(?:dev|development|test|docs?|lint|ci|tools)/;

function isForDevelopment(groups: string): boolean {
  const names = groups.replace(/\w+:\s.*|%[iw]/g, "").match(/\w+/g) ?? [];
  return names.length > 0 && names.every((name) => DEVELOPMENT_GROUP.test(name));
}

/** By name, whether only development needs a gem. A Gemfile is a program: only its usual forms are read. */
function readGroups(gemfile: string): Map<string, boolean> {
  const gems = new Map<string, boolean>();
  const blocks: boolean[] = [];
  for (const line of gemfile.split("\n").map((one) => one.replace(/(?:^|\s)#.*/, "").trim())) {
    const name = /^gem[\s(]+["']([^"']+)/.exec(line)?.[1];
    if (name) {
      const groups = /\bgroups?(?::|\s*=>)\s*((?:%[iw])?[[(].*?[\])]|\S+)/.exec(line)?.[1] ?? "";
      gems.set(name, gems.get(name) !== false && (blocks.includes(true) || isForDevelopment(groups)));
    } else if (/^end\b/.test(line)) blocks.pop();
    else if (/^(?:if|unless|case|begin|def)\b|\bdo(?:\s*\|.*\|)?$/.test(line))
      blocks.push(isForDevelopment(/^group\b(.*)\bdo$/.exec(line)?.[1] ?? ""));
  }
  return gems;
}

function read({ text, folder }: LockFile): Listed[] {
  const graph: Graph = new Map();
  let asked: string[] | undefined;
  for (const section of text.split(/^(?=[A-Z])/m)) {
    const kind = /^\w+/.exec(section)?.[0] ?? "";
    if (kind === "DEPENDENCIES") asked = section.match(/(?<=^ {2})[^\s!]+/gm) ?? [];
    if (!["GEM", "GIT", "PATH"].includes(kind)) continue;
    const repo = kind === "GIT" ? repoOfAddress(/^ {2}remote: (.*)/m.exec(section)?.[1]) : null;
    const revision = /^ {2}revision: (\w+)/m.exec(section)?.[1];
    // A version ends before its platform, as in `1.16.0-x86_64-linux`.
    for (const [, name = "", version = "", below = ""] of section.matchAll(
      /^ {4}(\S+) \(([^-)]+).*((?:\n {6}.*)*)/gm,
    )) {
      const needs = [...(graph.get(name)?.needs ?? []), ...(below.match(/(?<=^ {6})\S+/gm) ?? [])];
      graph.set(name, {
        release: kind === "PATH" ? null : { ecosystem: "gem", name, version, repo, revision },
        needs,
      });
    }
  }
  if (!asked) throw new Error("it has no DEPENDENCIES section");
  const gemfile = readText(join(folder, "Gemfile")) ?? readText(join(folder, "gems.rb")) ?? "";
  const groups = readGroups(gemfile);
  // What a `gemspec` line adds, beside the project's own gem, is that gem's development dependencies.
  const isTool = (name: string): boolean =>
    groups.get(name) ?? (/^\s*gemspec\b/m.test(gemfile) && graph.get(name)?.release !== null);
  return listGraph(graph, [
    { release: null, needs: asked.filter((name) => !isTool(name)), developmentNeeds: asked.filter(isTool) },
  ]);
}

function findGemHomes({ folder, env, home }: Project): string[] {
  const configured = /^BUNDLE_PATH: *["']?([^"'\r\n]+)/m.exec(
    readText(join(folder, ".bundle/config")) ?? "",
  )?.[1];
  const prefix = prefixOfProgram("ruby", env);
  return [
    ...[configured, env.BUNDLE_PATH, "vendor/bundle"].flatMap((path) =>
      path ? expandFolders(resolve(folder, path), ["*ruby/*", "."]) : [],
    ),
    ...[env.GEM_HOME ?? [], env.GEM_PATH?.split(delimiter) ?? []].flat().filter((path) => path !== ""),
    ...(prefix ? expandFolders(prefix, IN_PREFIX) : []),
    ...expandFolders(home, IN_HOME),
  ];
}

/** An installed gem's specification is Ruby, as RubyGems writes it. */
function repoOfSpecification(path: string): string | null {
  const text = readText(path) ?? "";
  const links =
    text.match(/^\s*s\.(?:homepage|metadata) = .*/gm)?.flatMap((line) => line.match(/https?:[^"]+/g) ?? []) ??
    [];
  return repoOfAddress(/"source_code_uri" *=> *"([^"]+)/.exec(text)?.[1]) ?? firstRepo(links.reverse());
}

function locate(project: Project, lock: Lock | null): Located[] {
  if (!lock) return [];
  const homes = findGemHomes(project).map((home) => ({ home, gems: namesIn(join(home, "gems")) }));
  return lock.listed.map((one) => {
    const release = `${one.name}-${one.version}`;
    for (const { home, gems } of homes) {
      const [checkout] = one.revision
        ? expandFolders(home, [`bundler/gems/*-${one.revision.slice(0, 12)}`])
        : [];
      if (checkout) {
        // A repo with several gems has a folder for each.
        const inner = join(checkout, one.name);
        return {
          ...one,
          source: folderSource(existsSync(join(inner, `${one.name}.gemspec`)) ? inner : checkout),
        };
      }
      const name = gems.find((gem) => gem === release || gem.startsWith(`${release}-`));
      if (!name) continue;
      const repo = repoOfSpecification(join(home, "specifications", `${name}.gemspec`)) ?? one.repo;
      // A gem that comes with Ruby has an empty folder here.
      const root = join(home, "gems", name);
      return {
        ...one,
        repo,
        source: namesIn(root).length > 0 ? folderSource(root) : { missing: "it is part of Ruby" },
      };
    }
    return { ...one, source: notInstalled() };
  });
}

export const bundler: Ecosystem = {
  name: "gem",
  formats: [
    {
      title: "a Bundler lock file",
      fileName: /^(?:Gemfile\.lock|gems\.locked)$/,
      signature: /^(?:GEM|GIT|PATH)\s+(?:remote|specs):/,
      read,
    },
  ],
  locate,
};
