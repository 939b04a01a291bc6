import { join } from "node:path";
import { expect, it } from "vitest";
import { scanReleases } from "../../src/packages/scan-releases.js";
import { archiveSource, folderSource } from "../../src/packages/source-files.js";
import { throwing, writeTree } from "../support/projects.js";

const [LATE, FOREIGN] = ["The order is too late to ship", "Another library words this"];
const commonJs = (text) => `"use strict";\n\n${text.replace("export ", "")}exports.run = run;\n`;

/** Each error of a package with these files, with the places of its sites. */
async function errorsOf(files) {
  const source = folderSource(writeTree(files));
  const { scan } = (await scanReleases([{ purl: "pkg:npm/cart@1.0.0", repo: null, source }]).next()).value;
  return Object.fromEntries(
    scan.errors.map(({ record, sites }) => [
      record.errorMessage,
      sites.map(({ filePath, lineNumber }) => `${filePath}:${lineNumber}`),
    ]),
  );
}

it("makes one error of a message, with a site in each build that a frame can name", async () => {
  const module = throwing(LATE);
  expect(
    await errorsOf({
      "src/order.js": module,
      "dist/cjs/order.js": commonJs(module),
      "dist/order.umd.min.js": module.replaceAll("\n", ""),
      "test/order.js": throwing("Only a test says this"),
    }),
  ).toEqual({ [LATE]: ["src/order.js:2", "dist/cjs/order.js:4"] });
});

it("keeps the site in a main file that is named like a build for browsers", async () => {
  const files = { "src/order.js": throwing(LATE), "dist/order.umd.js": commonJs(throwing(LATE)) };
  expect(await errorsOf({ ...files, "package.json": '{"main": "./dist/order.umd.js"}' })).toEqual({
    [LATE]: ["src/order.js:2", "dist/order.umd.js:4"],
  });
});

it("reads the source that a map holds, and leaves out what it took from other packages", async () => {
  const map = {
    version: 3,
    sources: ["../src/order.ts", "../node_modules/other/index.js"],
    sourcesContent: [throwing(LATE), throwing(FOREIGN)],
    // The second line of each source is one line of the build.
    mappings: "AACA;ACAA",
  };
  const built = `function a(o){if(o.late)throw Error("${LATE}")}\nfunction b(o){throw Error("${FOREIGN}")}\n`;
  expect(
    await errorsOf({
      "dist/index.js": `${built}//# sourceMappingURL=index.js.map`,
      "dist/index.js.map": JSON.stringify(map),
    }),
  ).toEqual({ [LATE]: ["src/order.ts:2", "dist/index.js:1"] });
});

it("leaves out a bundle's copies of other libraries, and its build tool's helpers", async () => {
  const bundle = [
    throwing("Cannot call a class as a function", "check"),
    `// node_modules/other/index.js\n${throwing(FOREIGN, "other").replace("export ", "")}`,
    `// src/order.js\n${throwing(LATE)}`,
  ];
  expect(
    await errorsOf({
      "index.js": bundle.join(""),
      "compiled/other/package.json": '{"name": "other", "license": "MIT"}',
      "compiled/other/index.js": throwing(FOREIGN),
    }),
  ).toEqual({ [LATE]: ["index.js:10"] });
});

it("finds the messages that a library words in one place and raises in another", async () => {
  const source = `
    export function describe(issue) {
      let message;
      switch (issue.code) {
        case "type": message = \`Expected \${issue.expected}, received \${issue.received}\`; break;
        default: message = "done";
      }
      return { message };
    }
    export const number = extend({
      messages: { "number.min": "{{#label}} must be at least {#limit}" },
      title: "This is no message at all",
    });
    export function check(tag) {
      return toErrorObject("InvalidTag", "The tag " + tag + " is not closed");
    }
    export function ship() {
      const message = "${LATE}";
      throw new Error(message);
    }`;
  expect(await errorsOf({ "index.js": source })).toEqual({
    "Expected ${expected}, received ${received}": ["index.js:5"],
    "{label} must be at least {limit}": ["index.js:11"],
    "The tag ${tag} is not closed": ["index.js:15"],
    [LATE]: ["index.js:19"],
  });
});

it("names a release that cannot be opened, and goes on", async () => {
  const root = writeTree({ "a.jar": "no archive", "b/index.js": "" });
  const releases = [
    { purl: "pkg:maven/a/a@1", repo: null, source: archiveSource(join(root, "a.jar")) },
    { purl: "pkg:npm/b@1", repo: null, source: folderSource(join(root, "b")) },
  ];
  const outcomes = [];
  const onUnreadable = (purl, cause) => outcomes.push([purl, cause]);
  for await (const { scan } of scanReleases(releases, { onUnreadable })) outcomes.push(scan);
  expect(outcomes).toEqual([
    ["pkg:maven/a/a@1", expect.stringContaining("a.jar cannot be read")],
    { purl: "pkg:npm/b@1", repo: "pkg.npm/b", errors: [] },
  ]);
});
