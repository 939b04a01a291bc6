// Gradle's lock files, source jars in Gradle's and Maven's caches, and the JDK's src.zip.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { foldersIn, prefixOfProgram, readDocument, readText, upFrom } from "./disk.js";
import {
  type Ecosystem,
  type Listed,
  type Located,
  type Lock,
  type LockFile,
  type Project,
  runtime,
} from "./ecosystem.js";
import { firstRepo, repoOfAddress } from "./repo.js";
import { archiveSource } from "./source-files.js";

/** The JDK's modules that services run on. The rest is the desktop and tools. Java 8 has no modules. */
const JDK_SOURCES =
  /^(?:java\.(?:base|sql|net\.http|naming|logging)\/|java\/(?!awt|applet|beans)|javax\/(?:net|sql|naming)\/)/;

const PRODUCTION_CONFIGURATION = /^(?!.*test)\w*(?:runtime|compile)Classpath$/i;

const catalogShape = z.object({
  libraries: z.record(
    z.string(),
    z.union([
      z.string(),
      z.object({ module: z.string() }).transform(({ module }) => module),
      z.object({ group: z.string(), name: z.string() }).transform(({ group, name }) => `${group}:${name}`),
    ]),
  ),
});

/** The `group:name` of what the build script names, itself or through its version catalog. Null if there is none. */
function readDeclared(folder: string): Set<string> | null {
  const script = readText(join(folder, "build.gradle.kts")) ?? readText(join(folder, "build.gradle"));
  if (script === null) return null;
  const catalog = upFrom(folder)
    .map((place) => readDocument(join(place, "gradle/libs.versions.toml"), parseToml, catalogShape))
    .find((found) => found !== null);
  const aliases = new Set(script.match(/(?<=\blibs\.)[\w.]+/g));
  const named = [
    ...(script.replace(/["'],\s*name\s*[:=]\s*["']/g, ":").match(/(?<=["'])[\w.-]+:[\w.-]+/g) ?? []),
    ...Object.entries(catalog?.libraries ?? {}).flatMap(([alias, module]) =>
      aliases.has(alias.replace(/[-_]/g, ".")) ? module : [],
    ),
  ];
  return new Set(named.map((module) => module.split(":", 2).join(":")));
}

function read({ text, folder }: LockFile): Listed[] {
  const declared = readDeclared(folder);
  return text.split("\n").flatMap((line, index) => {
    if (/^\s*(?:#|empty=|$)/.test(line)) return [];
    const [, name, version = "", configurations] =
      /^([\w.-]+:[\w.-]+):([^=\s]+)(?:=(.*))?$/.exec(line.trim()) ?? [];
    if (!name) throw new Error(`line ${index + 1} is not of the form group:name:version=configurations`);
    // Until Gradle 7, each configuration had a file of its own.
    const development =
      configurations?.split(",").every((one) => !PRODUCTION_CONFIGURATION.test(one)) ?? false;
    return {
      ecosystem: "maven",
      name,
      version,
      direct: declared?.has(name) ?? true,
      development,
      repo: null,
    };
  });
}

function findCached(
  { env, home }: Project,
  name: string,
  version: string,
  suffix: string,
): string | undefined {
  const [group = "", artifact = ""] = name.split(":");
  const gradle = join(
    env.GRADLE_USER_HOME ?? join(home, ".gradle"),
    "caches/modules-2/files-2.1",
    group,
    artifact,
    version,
  );
  const maven = join(home, ".m2/repository", ...group.split("."), artifact, version);
  return [...foldersIn(gradle), maven]
    .map((folder) => join(folder, `${artifact}-${version}${suffix}`))
    .find(existsSync);
}

function repoOfPom(project: Project, name: string, version: string, depth = 0): string | null {
  const pom = readText(findCached(project, name, version, ".pom") ?? "") ?? "";
  const inside = (tag: string, xml: string): string =>
    new RegExp(`<${tag}(?:\\s[^>]*)?>(.*?)</${tag}>`, "s").exec(xml)?.[1]?.trim() ?? "";
  const [scm, parent] = [inside("scm", pom), inside("parent", pom)];
  const addresses = [inside("url", scm), inside("connection", scm)].filter(
    (address) => !address.includes("${"),
  );
  const own = firstRepo(addresses) ?? repoOfAddress(addresses.find((address) => address.endsWith(".git")));
  // A parent of another group, such as org.apache:apache, is another project.
  const group = inside("groupId", parent);
  if (own || depth > 3 || !name.startsWith(`${group}:`)) return own;
  return repoOfPom(project, `${group}:${inside("artifactId", parent)}`, inside("version", parent), depth + 1);
}

function findRuntime({ env }: Project): Located[] {
  const home = env.JAVA_HOME || prefixOfProgram("java", env);
  const version = home && /^JAVA_VERSION="([^"]+)/m.exec(readText(join(home, "release")) ?? "")?.[1];
  if (!version) return [];
  const archive = [join(home, "lib/src.zip"), join(home, "src.zip")].find(existsSync);
  const source = archive
    ? archiveSource(archive, { only: JDK_SOURCES })
    : { missing: `${home} has no src.zip` };
  return [runtime("generic", "openjdk", version, "openjdk/jdk", source)];
}

function locate(project: Project, lock: Lock | null): Located[] {
  if (!lock) return [];
  const located = lock.listed.map((one) => {
    const jar = findCached(project, one.name, one.version ?? "", "-sources.jar");
    const repo = repoOfPom(project, one.name, one.version ?? "") ?? one.repo;
    return {
      ...one,
      repo,
      source: jar ? archiveSource(jar) : { missing: "its source jar is not downloaded" },
    };
  });
  return [...located, ...findRuntime(project)];
}

export const jvm: Ecosystem = {
  name: "maven",
  formats: [
    {
      title: "a Gradle lock file",
      fileName: /^gradle\.lockfile$/,
      otherNames: /\.lockfile$/,
      signature: /^# This is a Gradle generated file for dependency locking/,
      read,
    },
  ],
  locksEachModule: true,
  locate,
};
