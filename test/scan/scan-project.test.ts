import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scanProject } from "../../src/scan/scan-project.js";
import { commitAll, git, scanOf, throwing, writeTree } from "../support/projects.js";

const recordsOf = (scan) => scan.errors.map(({ record }) => record);

describe("in a git checkout", () => {
  const padding = "// line\r\n".repeat(30);
  const root = writeTree({
    CODEOWNERS: "* @acme/all\n/api/b.js @acme/b\n",
    "api/a.js": `${padding}const password = "hunter2";\r\n${throwing("The order is late")}${padding}`,
    "api/b.js": throwing("The order is late", "again"),
    "web/c.js": throwing("The cart is empty"),
  });
  const commit = commitAll(root);
  git(root, "remote", "add", "origin", "https://ci:t0ken@github.com/acme/shop.git");
  const blob = `https://github.com/acme/shop/blob/${commit}`;

  it("makes one error of a message, with its sites, owners, excerpt and permalinks", async () => {
    const { scan, summary } = await scanProject(join(root, "api"));
    expect(summary).toMatchObject({ repo: "acme/shop", commit, errorCount: 1, siteCount: 2 });
    const [{ record, sites }] = scan.errors;
    expect(record).toMatchObject({
      filePath: "api/a.js",
      lineNumber: 33,
      sourceCodeStart: 15,
      sourceCodeEnd: 51,
      githubUrl: `${blob}/api/a.js#L15-L51`,
      extra: { owners: ["@acme/all", "@acme/b"] },
    });
    expect(record.sourceCode.split("\n")[33 - 15]).toContain("throw");
    expect(sites[1]).toEqual({
      filePath: "api/b.js",
      lineNumber: 2,
      owners: ["@acme/b"],
      function: "again",
      condition: "order.late",
      url: `${blob}/api/b.js#L2`,
    });
    expect(JSON.stringify(scan)).not.toMatch(/hunter2|t0ken|\\r/);
  });

  it("keeps no source text if told so", async () => {
    const { scan } = await scanProject(root, { source: false, repo: "acme/other" });
    expect(recordsOf(scan).map(({ repo }) => repo)).toEqual(["acme/other", "acme/other"]);
    expect(JSON.stringify(scan)).not.toMatch(/order\.late|throw/);
  });

  it("gives no permalink to a file that differs from the commit, and runs nothing of the repo's", async () => {
    const marker = join(root, "ran");
    for (const setting of ["core.fsmonitor", "filter.x.clean", "core.pager"])
      git(root, "config", setting, `touch ${marker}`);
    writeTree({ ".gitattributes": "* filter=x", "web/c.js": `\n${throwing("The cart is empty")}` }, root);
    const { scan } = await scanProject(root);
    expect(recordsOf(scan).map(({ githubUrl }) => githubUrl !== null)).toEqual([true, false]);
    expect(existsSync(marker)).toBe(false);
  });

  it("takes a folder that git does not track for a project of its own", async () => {
    writeTree({ "lib/package.json": '{"name": "@other/lib"}', "lib/a.js": throwing("No way") }, root);
    expect(recordsOf((await scanProject(join(root, "lib"))).scan)).toMatchObject([
      { repo: "other/lib", filePath: "a.js", analyzedSha: null },
    ]);
  });
});

it("says what is missing", async () => {
  const root = writeTree({ "a.js": "" });
  await expect(scanProject(root)).rejects.toThrow("Give --repo OWNER/NAME");
  await expect(scanProject(root, { repo: "shop" })).rejects.toThrow("owner/name");
  await expect(scanProject(join(root, "a.js"))).rejects.toThrow("it is a file");
  await expect(scanProject(join(root, "none"))).rejects.toThrow("no such folder");
});

describe("an error's identity", () => {
  const idOf = (site) => scanOf([site]).errors[0].record.id;

  it("outlasts a move, and a placeholder's new name", () => {
    expect(idOf({ message: "No order ${id}", filePath: "b.ts" })).toBe(idOf("No order ${order.id}"));
    expect(idOf("$set takes an object")).not.toBe(idOf("$push takes an object"));
  });

  it("tells apart two messages of one code, and the classes that have no message", () => {
    const scan = scanOf([
      { message: "Too long", errorCode: "E_SIZE" },
      { message: "Too short", errorCode: "E_SIZE" },
      { message: "Too short", errorCode: "E_SHORT" },
      { message: "", errorClass: "Closed" },
      { message: "", errorClass: "Busy" },
    ]);
    expect(recordsOf(scan).map(({ slug }) => slug)).toEqual([
      "too-long",
      expect.stringMatching(/^too-short-\w{6}$/),
      "e-short",
      "closed",
      "busy",
    ]);
    expect(new Set(recordsOf(scan).map(({ id }) => id)).size).toBe(5);
  });
});
