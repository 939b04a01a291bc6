// The name of a project that has no git remote.
import { readdirSync } from "node:fs";
import { parse as parseToml } from "smol-toml";
import { InvalidValue, isObject, repoName } from "../../record/fields.js";
import { readOwnFile } from "./own-file.js";
import { parseRemote } from "./remote.js";

/** The owner of a project whose manifest gives it only a name. */
const NO_OWNER = "local";

/** Gives what may name the project, best first: the address of its repo, or a name. */
type ManifestReader = (text: string, fileName: string) => unknown[];

function valuesAt(document: unknown, ...paths: string[]): unknown[] {
  const step = (value: unknown, key: string): unknown =>
    isObject(value) ? Object.entries(value).find(([name]) => name.toLowerCase() === key)?.[1] : undefined;
  return paths.map((path) => path.split(".").reduce(step, document));
}

function readPom(text: string): unknown[] {
  const own = text.replace(/<parent>.*?<\/parent>/s, "");
  const first = (tag: string, xml: string): string | undefined =>
    new RegExp(`<${tag}>\\s*([^<\\s]+)`).exec(xml)?.[1];
  const head = own.split(/<dependenc|<build>/)[0] ?? "";
  return [
    first("url", /<scm>.*?<\/scm>/s.exec(own)?.[0] ?? ""),
    `${first("groupId", head) ?? first("groupId", text) ?? ""}/${first("artifactId", head) ?? ""}`,
  ];
}

const MANIFESTS: [fileName: RegExp, read: ManifestReader][] = [
  [
    /^go\.mod$/,
    (text) => [/^module\s+"?(?:[^/\s]+\.[^/\s]+\/)?([^\s"]+?)(?:\/v\d+)?"?\s*$/m.exec(text)?.[1]],
  ],
  [
    /^Cargo\.toml$/,
    (text) => valuesAt(parseToml(text), "package.repository", "workspace.package.repository", "package.name"),
  ],
  [
    /^pyproject\.toml$/,
    (text) =>
      valuesAt(
        parseToml(text),
        ...["repository", "source", "source code", "code"].map((key) => `project.urls.${key}`),
        "tool.poetry.repository",
        "project.name",
        "tool.poetry.name",
      ),
  ],
  [/^composer\.json$/, (text) => valuesAt(JSON.parse(text), "support.source", "name")],
  [/^pom\.xml$/, readPom],
  [/^settings\.gradle(?:\.kts)?$/, (text) => [/rootProject\.name\s*=\s*["']([^"']+)/.exec(text)?.[1]]],
  [
    /\.gemspec$/,
    (text, name) => [/https:\/\/git(?:hub|lab)\.com\/[\w.-]+\/[\w.-]+/.exec(text)?.[0], name.slice(0, -8)],
  ],
  [/\.(?:slnx?|csproj)$/, (_, name) => [name.replace(/\.\w+$/, "")]],
  // Last, as projects in every language have one for their tools.
  [/^package\.json$/, (text) => valuesAt(JSON.parse(text), "repository.url", "repository", "name")],
];

function toRepoName(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  if (value.includes(":")) return parseRemote(value)?.repo;
  const parts = value.replace(/^@/, "").split("/");
  const name = repoName(parts.length === 1 ? `${NO_OWNER}/${value}` : parts.slice(0, 2).join("/"));
  return name instanceof InvalidValue ? undefined : name;
}

function namesIn(folder: string, fileName: string, read: ManifestReader): unknown[] {
  try {
    return read(readOwnFile(folder, fileName) ?? "", fileName);
  } catch {
    // A manifest that does not parse names nothing.
    return [];
  }
}

export function repoOfManifest(folder: string): string | undefined {
  const fileNames = readdirSync(folder).sort();
  return MANIFESTS.flatMap(([pattern, read]) =>
    fileNames.filter((name) => pattern.test(name)).flatMap((name) => namesIn(folder, name, read)),
  )
    .map(toRepoName)
    .find((name) => name !== undefined);
}
