import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { findDependencies } from "../../src/packages/find-dependencies.js";
import { scanReleases } from "../../src/packages/scan-releases.js";
import { scratchFolder } from "../support/database.js";
import { describeListed, npmPackage, throwing, WRITTEN, writeTree } from "../support/projects.js";

const MESSAGE = "The input is refused";
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** A folder with one of the written projects as `shop/`, these files, and `home/` for the caches. */
function install(project, files = {}) {
  const root = writeTree({ "shop/.git/HEAD": "" }, scratchFolder());
  if (project) cpSync(join(WRITTEN, project), join(root, "shop"), { recursive: true });
  return writeTree(files, root);
}

const find = async (root, { part = "", env = {}, ...options } = {}) =>
  (
    await findDependencies(join(root, "shop", part), {
      env: { HOME: join(root, "home"), ...env },
      ...options,
    })
  ).dependencies;

/** Scans all that has source, but for Node itself. */
async function scanned(dependencies) {
  const found = [];
  for await (const { scan } of scanReleases(dependencies.filter(({ purl }) => !purl.includes("/node@")))) {
    const errors = scan.errors.map(({ record }) => `${record.filePath}: ${record.errorMessage}`);
    found.push([scan.purl, scan.repo, ...errors].join(" "));
  }
  return found;
}

const odd = (folder) => npmPackage(folder, "is-odd", "3.0.1", [MESSAGE], { repository: "acme/odd" });
const ODD = `pkg:npm/is-odd@3.0.1 acme/odd index.js: ${MESSAGE}`;
const python = `def go():\n    raise ValueError("${MESSAGE}")\n`;
const distribution = (folder, name, version, more = "") => ({
  [`${folder}/${name}-${version}.dist-info/METADATA`]: `Name: ${name}\nVersion: ${version}\n${more}`,
  [`${folder}/${name}-${version}.dist-info/RECORD`]: `${name}/core.py,,\n../../../bin/tool.py,,\n`,
  [`${folder}/${name}/core.py`]: python,
});
const go = `package a\nimport "errors"\nfunc Go() error { return errors.New("${MESSAGE}") }\n`;
const java = `class A { void go() { throw new IllegalStateException("${MESSAGE}"); } }`;
const crate = (folder) => ({
  [`${folder}/Cargo.toml`]:
    '[package]\nname = "acme-http"\nversion = "1.2.0"\nrepository = "https://github.com/acme/http"',
  [`${folder}/src/lib.rs`]: `pub fn go() { panic!("${MESSAGE}") }`,
});
const CRATE = `pkg:cargo/acme-http@1.2.0 acme/http src/lib.rs: ${MESSAGE}`;
const MODULE = `pkg:golang/github.com/Acme/http@v1.2.0 Acme/http a.go: ${MESSAGE}`;

it.each([
  ["node_modules", "npm", odd("shop/node_modules/is-odd"), ODD],
  ["a member's node_modules", "yarn1", odd("shop/packages/lib/node_modules/is-odd"), ODD],
  ["pnpm's layout", "pnpm", odd("shop/node_modules/.pnpm/is-odd@3.0.1/node_modules/is-odd"), ODD],
  [
    "Yarn's archives",
    "yarn4",
    {
      "shop/.pnp.cjs": "",
      "shop/.yarn/cache/is-odd-npm-3.0.1-0123456789-10c0.zip": zip(odd("node_modules/is-odd")),
    },
    ODD,
  ],
  [
    "a virtual environment",
    "uv",
    distribution(
      "shop/.venv/lib/python3.12/site-packages",
      "acme_http",
      "1.2.0",
      "Project-URL: Funding, https://github.com/sponsors/acme\nProject-URL: Source, https://github.com/acme/http\n",
    ),
    `pkg:pypi/acme-http@1.2.0 acme/http acme_http/core.py: ${MESSAGE}`,
  ],
  ["Go's module cache", "go", { "home/go/pkg/mod/github.com/!acme/http@v1.2.0/a.go": go }, MODULE],
  [
    "Go's vendor/",
    "go",
    {
      "shop/vendor/modules.txt": "# github.com/Acme/http v1.2.0\n",
      "shop/vendor/github.com/Acme/http/a.go": go,
    },
    MODULE,
  ],
  ["Cargo's registry", "cargo", crate("home/.cargo/registry/src/index.crates.io-1/acme-http-1.2.0"), CRATE],
  ["Cargo's vendor/", "cargo", crate("shop/vendor/acme-http"), CRATE],
  [
    "Composer's vendor/",
    "composer",
    {
      "shop/vendor/composer/installed.json":
        '{"packages": [{"name": "acme/http", "version": "1.2.0", "require": []}]}',
      "shop/vendor/acme/http/src/A.php": `<?php function go() { throw new Exception("${MESSAGE}"); }`,
    },
    `pkg:composer/acme/http@1.2.0 acme/http src/A.php: ${MESSAGE}`,
  ],
  [
    "installed gems",
    "bundler",
    { "shop/vendor/bundle/ruby/3.4.0/gems/acme-http-1.2.0/lib/a.rb": `raise "${MESSAGE}"\n` },
    `pkg:gem/acme-http@1.2.0 pkg.gem/acme-http lib/a.rb: ${MESSAGE}`,
  ],
  [
    "a source jar",
    "gradle",
    {
      "home/.m2/repository/com/acme/http/1.2.0/http-1.2.0-sources.jar": zip({ "com/acme/A.java": java }),
      "home/.m2/repository/com/acme/http/1.2.0/http-1.2.0.pom":
        "<scm><url>https://github.com/acme/http</url></scm>",
    },
    `pkg:maven/com.acme/http@1.2.0 acme/http com/acme/A.java: ${MESSAGE}`,
  ],
])("scans a package in %s, and says of the others why not", async (_, project, files, expected) => {
  const dependencies = await find(install(project, files));
  expect(await scanned(dependencies)).toEqual([expected]);
  const causes = dependencies.flatMap(({ source }) => source.missing ?? []);
  expect(causes).toContainEqual(
    expect.stringMatching(/^it is not installed$|^its source jar is not downloaded$/),
  );
});

describe("the runtime", () => {
  it("is Python's standard library, without its tests", async () => {
    const root = install("pip", {
      "shop/.venv/pyvenv.cfg": "",
      "shop/.venv/lib/python3.12/site-packages/README": "",
      "base/lib/python3.12/os.py": python,
      "base/lib/python3.12/test/support.py": 'raise ValueError("Only a test says this")\n',
    });
    writeTree({ "shop/.venv/pyvenv.cfg": `home = ${root}/base/bin\nversion = 3.12.4\n` }, root);
    expect(await scanned(await find(root))).toEqual([
      `pkg:generic/python@3.12.4 python/cpython os.py: ${MESSAGE}`,
    ]);
  });

  it("is Go's standard library, without its compiler", async () => {
    const root = install("go", {
      "go/VERSION": "go1.24.1\n",
      "go/src/io/io.go": go,
      "go/src/cmd/go/a.go": go,
    });
    expect(await scanned(await find(root, { env: { GOROOT: join(root, "go") } }))).toEqual([
      `pkg:golang/stdlib@1.24.1 golang/go src/io/io.go: ${MESSAGE}`,
    ]);
  });

  it("is the JDK, without its desktop", async () => {
    const root = install("gradle", {
      "jdk/release": 'JAVA_VERSION="21.0.2"\n',
      "jdk/lib/src.zip": zip({ "java.base/java/util/A.java": java, "java.desktop/A.java": java }),
    });
    expect(await scanned(await find(root, { env: { JAVA_HOME: join(root, "jdk") } }))).toEqual([
      `pkg:generic/openjdk@21.0.2 openjdk/jdk java.base/java/util/A.java: ${MESSAGE}`,
    ]);
  });

  it("is Node, with its table of errors and the system's", async () => {
    const node = (await find(install("npm"))).filter(({ purl }) => purl.includes("/node@"));
    const { scan } = (await scanReleases(node, { source: false }).next()).value;
    const having = (code) => scan.errors.filter(({ record }) => record.errorCode === code);
    const [sent] = having("ERR_HTTP_HEADERS_SENT");
    expect(sent.record.errorMessage).toMatch(/^Cannot \S+ headers after they are sent to the client$/);
    expect(sent.sites.map(({ filePath }) => filePath)).toContain("lib/_http_outgoing.js");
    expect(having("ENOENT").map(({ record }) => record.errorMessage)).toContain(
      "ENOENT: no such file or directory, ${syscall}",
    );
  });
});

it.each(["npm", "pnpm", "yarn1", "yarn4"])(
  "gives a member of %s's workspace only its own",
  async (project) => {
    const dependencies = await find(install(project), { part: "packages/lib" });
    expect(dependencies.map(describeListed).slice(1)).toEqual(["%40sindresorhus/fnv1a@2.0.1 direct"]);
  },
);

it("does not take another version's source for the locked one", async () => {
  const dependencies = await find(
    install("npm", npmPackage("shop/node_modules/ms", "ms", "2.0.0", [MESSAGE])),
  );
  expect(dependencies.at(-1).source).toEqual({ missing: "another version is installed (2.0.0)" });
});

it("lists what is installed where there is no lock file", async () => {
  const packages = "env/lib/python3.12/site-packages";
  const root = install(null, {
    "shop/package.json": '{"dependencies": {"a": "*"}, "devDependencies": {"tool": "*"}}',
    ...npmPackage("shop/node_modules/a", "a", "1.0.0", [], { dependencies: { b: "*" } }),
    ...npmPackage("shop/node_modules/a/node_modules/b", "b", "2.0.0"),
    ...npmPackage("shop/node_modules/tool", "tool", "1.0.0"),
    ...distribution(packages, "web", "3.0", "Requires-Dist: wire>=1\n"),
    ...distribution(packages, "wire", "1.1"),
    ...distribution(packages, "pip", "25.0", "Requires-Dist: web\n"),
  });
  const dependencies = await find(root, { python: join(root, "env") });
  expect(dependencies.map(describeListed).slice(1)).toEqual([
    "a@1.0.0 direct",
    "b@2.0.0",
    "web@3.0 direct",
    "wire@1.1",
  ]);
  await expect(find(root, { python: join(root, "home") })).rejects.toThrow("is no Python environment");
});

it("reads the lock files of a project's parts, but not of its examples", async () => {
  const root = install(null, {
    "shop/backend/requirements.txt": "flask==3.0.0\n",
    "shop/examples/requirements.txt": "django==5.0\n",
  });
  expect((await find(root)).map(describeListed)).toEqual(["flask@3.0.0 direct"]);
});

it("follows no link out of a package", async () => {
  const root = install("npm", {
    ...odd("shop/node_modules/is-odd"),
    "home/own.js": throwing("This is private"),
  });
  symlinkSync(join(root, "home/own.js"), join(root, "shop/node_modules/is-odd/own.js"));
  symlinkSync(join(root, "home"), join(root, "shop/node_modules/is-odd/lib"));
  expect(await scanned(await find(root))).toEqual([ODD]);
});
