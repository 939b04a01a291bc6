import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { toDatabase } from "../../src/import/scan.js";
import { toErrors } from "../../src/scan/to-errors.js";
import { scratchFolder } from "./database.js";

/** Writes files into a folder, a new one unless it is given. */
export function writeTree(files, root = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function git(root, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  return execFileSync("git", ["-C", root, ...identity, ...args], { env, encoding: "utf8" }).trim();
}

/** Commits everything, and gives the commit. */
export function commitAll(root) {
  git(root, "init", "--quiet");
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--allow-empty", "--message", "change");
  return git(root, "rev-parse", "HEAD");
}

export const throwing = (message, name = "run") =>
  `export function ${name}(order) {\n  if (order.late) throw new Error("${message}");\n}\n`;

/** The scan of a project with these sites. A site is its message, or the fields that matter. */
export function scanOf(sites, { repo = "acme/shop", analyzedAt = "2026-05-01T00:00:00.000Z" } = {}) {
  const described = sites.map((site, index) => ({
    filePath: "src/orders.ts",
    lineNumber: 10 * (index + 1),
    language: "TypeScript",
    errorType: "exception",
    ...{ errorClass: "Error", errorCode: null, httpStatus: null, documentation: null },
    ...{ function: null, condition: null, url: null, owners: [] },
    source: { sourceCode: "the source", sourceCodeStart: 1, sourceCodeEnd: 1, githubUrl: null },
    ...(typeof site === "string" ? { message: site } : site),
  }));
  return { repo, errors: toErrors({ repo, analyzedSha: null, analyzedAt }, described, true).errors };
}

/** Stores the parts of a scan in one transaction, and gives the report. */
export async function storeParts(session, parts, options = {}) {
  const database = toDatabase(session, options);
  await database.store(parts);
  return database.finish(null);
}

export const importScan = (session, scan, options) => storeParts(session, [{ kind: "scan", scan }], options);

/** The part for a release with these sites, as `release("zod@1.0.0", "acme/zod", [...])`. */
export const release = (name, repo, sites) => ({
  kind: "release",
  scan: { ...scanOf(sites, { repo }), purl: `pkg:npm/${name}` },
});

/** The part for a service. A dependency is its name and version, or the fields that matter. */
export function service(name, dependencies, repo = null) {
  const listed = dependencies?.map((one) => {
    const { name, ...fields } = typeof one === "string" ? { name: one } : one;
    return { purl: `pkg:npm/${name}`, direct: true, development: false, repo: null, ...fields };
  });
  return { kind: "service", service: { name, repo, dependencies: listed ?? null } };
}

/** Projects whose lock files the real tools wrote. */
export const WRITTEN = "test/packages/written";

/** A dependency in short, as `zod@1.0.0 direct dev`. */
export const describeListed = ({ purl, direct, development }) =>
  `${purl.replace(/^pkg:\w+\//, "")}${direct ? " direct" : ""}${development ? " dev" : ""}`;

/** The files of a package in `folder`, whose one module throws these messages. */
export const npmPackage = (folder, name, version, messages = [], manifest = {}) => ({
  [`${folder}/package.json`]: JSON.stringify({ name, version, ...manifest }),
  [`${folder}/index.js`]: messages.map((message, index) => throwing(message, `run${index}`)).join(""),
});
