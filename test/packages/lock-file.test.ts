import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { kindOfDependencyFile, readDependencyFiles } from "../../src/packages/lock-file.js";
import { UserFault } from "../../src/record/faults.js";
import { scratchFolder } from "../support/database.js";
import { describeListed, npmPackage, WRITTEN, writeTree } from "../support/projects.js";

const ODD = ["is-number@6.0.0", "is-number@7.0.0 direct", "is-odd@3.0.1 direct", "left-pad@1.3.0 direct dev"];
const WORKSPACE = ["%40sindresorhus/fnv1a@2.0.1 direct", ...ODD, "ms@2.1.3 direct"];
const PYTHON = ["acme-http@1.2.0 direct", "acme-tls@0.3.0", "acme-win@1.0.0", "acme-wire@2.0.1"];
const acme = (prefix) =>
  ["check@5.0.0 direct dev", "http@1.2.0 direct", "wire@2.0.1"].map((one) => prefix + one);
const NPM_SBOM = [
  ...["%40acme/lib@1.0.0 direct", "%40acme/other@1.0.0 direct", "%40sindresorhus/fnv1a@2.0.1"],
  ...[...ODD, "ms@2.1.3"],
];
// Syft has the edge between the two from NuGet the wrong way round.
const SYFT = ["com.acme/http@1.2.0 direct", "Acme.Http@1.2.0", "Acme.Wire@2.0.1 direct"];

const FILES = {
  "npm/package-lock.json": WORKSPACE,
  "npm1/package-lock.json": ODD,
  "pnpm/pnpm-lock.yaml": WORKSPACE,
  "yarn1/yarn.lock": WORKSPACE,
  "yarn4/yarn.lock": WORKSPACE,
  "uv/uv.lock": ["acme-check@5.0.0 direct dev", ...PYTHON],
  "poetry/poetry.lock": ["acme-check@5.0.0 direct dev", ...PYTHON],
  "pip/requirements.txt": PYTHON,
  "go/go.mod": ["github.com/Acme/http@v1.2.0 direct", "github.com/acme/wire/v2@v2.0.1"],
  "cargo/Cargo.lock": acme("acme-"),
  "composer/composer.lock": acme("acme/"),
  "bundler/Gemfile.lock": acme("acme-"),
  "gradle/gradle.lockfile": acme("com.acme/"),
  "sbom/npm.cdx.json": NPM_SBOM,
  "sbom/npm.spdx.json": NPM_SBOM,
  "sbom/syft.cdx.json": SYFT,
  "sbom/syft.spdx.json": SYFT,
};

const textOf = (file) => readFileSync(join(WRITTEN, file), "utf8");
const written = (name, content) => join(writeTree({ [name]: content }), name);
const purlsIn = async (path) =>
  (await readDependencyFiles([path], { development: true })).dependencies.map(({ purl }) => purl);

describe.each(Object.entries(FILES))("%s", (file, expected) => {
  const path = join(WRITTEN, file);

  it("lists its releases, and leaves out those for development unless asked", async () => {
    const all = await readDependencyFiles([path], { development: true });
    expect(all.dependencies.map(describeListed)).toEqual(expected);
    const { dependencies, developmentCount } = await readDependencyFiles([path]);
    expect(dependencies.map(describeListed)).toEqual(expected.filter((one) => !one.endsWith(" dev")));
    expect(developmentCount).toBe(expected.length - dependencies.length);
  });

  it("lists the same alone, under another name, and as Windows saves it", async () => {
    const text = `\uFEFF${textOf(file).replaceAll("\n", "\r\n")}`;
    for (const encoding of ["utf8", "utf16le"])
      expect(await purlsIn(written("saved", Buffer.from(text, encoding)))).toEqual(await purlsIn(path));
  });

  it("is read, or refused with its name, wherever it is damaged", async () => {
    const [text, folder] = [textOf(file), scratchFolder()];
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length), fc.nat(200), async (at, length) => {
        writeTree({ [basename(file)]: text.slice(0, at) + text.slice(at + length) }, folder);
        const outcome = await readDependencyFiles([join(folder, basename(file))]).catch((error) => error);
        if (outcome instanceof UserFault) expect(outcome.message).toContain(basename(file));
        else for (const { purl } of outcome.dependencies) expect(purl).toMatch(/^pkg:[^/]+\/.+@./);
      }),
      { numRuns: 15 },
    );
  });
});

it("ties a package to the repo that the file names", async () => {
  const repos = async (file) =>
    (await readDependencyFiles([join(WRITTEN, file)])).dependencies.map((one) => one.repo);
  expect(await repos("go/go.mod")).toEqual(["Acme/http", "acme/wire"]);
  expect(await repos("composer/composer.lock")).toEqual(["acme/http", "acme/wire"]);
  expect(await repos("sbom/npm.cdx.json")).toContain("jonschlinkert/is-odd");
});

it("ties a package to the repo that its installed metadata names", async () => {
  const root = writeTree({
    "package-lock.json": textOf("npm1/package-lock.json"),
    ...npmPackage("node_modules/is-odd", "is-odd", "3.0.1", [], { repository: "github:acme/odd" }),
  });
  const { dependencies } = await readDependencyFiles([join(root, "package-lock.json")]);
  expect(dependencies.map(({ repo }) => repo)).toEqual([null, null, "acme/odd"]);
});

it("follows a requirements file's includes, and names what it does not pin", async () => {
  const root = writeTree({
    "requirements.txt": "-r base/more.txt\n-c pins.txt\nflask>=3  # any\nPy_YAML\n-e .\n",
    "base/more.txt": "-r ../requirements.txt\nclick == 8.1.7 ; python_version > '3.8'\n",
    "pins.txt": "py-yaml==6.0\nunused==1.0\n",
  });
  const { dependencies, passedOver } = await readDependencyFiles([join(root, "requirements.txt")]);
  expect(dependencies.map(describeListed)).toEqual(["click@8.1.7 direct", "py-yaml@6.0 direct"]);
  expect(passedOver).toEqual([{ name: "flask", cause: "it has no exact version" }]);
});

it("takes a replaced Go module's replacement", async () => {
  const text =
    "module a\nrequire (\n\tb.io/x v1.0.0\n\tb.io/y v1.0.0\n)\nreplace b.io/x => c.io/x v2.0.0\nreplace b.io/y => ../y\n";
  expect(await purlsIn(written("go.mod", text))).toEqual(["pkg:golang/c.io/x@v2.0.0"]);
});

it.each([
  ["package-lock.json", "", "as an npm lock file: it is empty"],
  ["yarn.lock", "# yarn lockfile v1\n<<<<<<< HEAD\n", "line 2 starts a merge conflict"],
  ["composer.lock", '{"packages": [{"name": "a/b"}]}', "packages.0.version"],
  ["bom.spdx.json", '{"@context": "https://spdx.org/rdf/3.0.1/spdx-context.jsonld"}', "only SPDX 2 is read"],
  ["pom.xml", "<project/>", "neither a lock file nor an SBOM"],
])("refuses a %s that it cannot read", async (name, content, cause) => {
  await expect(readDependencyFiles([written(name, content)])).rejects.toThrow(cause);
});

it("takes neither records nor a folder for a lock file", async () => {
  const records = written("errors.json", '[{"repo": "a/b", "errorMessage": "bad lockfileVersion"}]');
  expect([await kindOfDependencyFile(records), await kindOfDependencyFile(dirname(records))]).toEqual([
    null,
    null,
  ]);
});
