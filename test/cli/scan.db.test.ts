import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCli, serveCli } from "../support/cli.js";
import { newDatabase, scratchFolder } from "../support/database.js";
import { throwing, writeTree } from "../support/projects.js";

const project = writeTree({
  "package.json": '{"name": "@acme/shop"}',
  "src/orders.js": throwing("The order cannot be shipped any more"),
  "src/orders.test.js": throwing("Only a test says this"),
});
const NO_DATABASE = { DATABASE_URL: "postgres://nobody@127.0.0.1:1/none" };

it("scans into the database, and into a file that import reads", async () => {
  const { env } = await newDatabase();
  const { status, stdout } = await runCli(env, ["scan", project]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^acme\/shop: 1 error, raised at 1 site\n.*JavaScript +1 .*tests +1 file: src\/orders\.test\.js.*1 added/s,
  );

  const file = join(scratchFolder(), "scan.ndjson");
  expect((await runCli(NO_DATABASE, ["scan", project, "--to", file])).status).toBe(0);
  expect(readFileSync(file, "utf8")).toContain("order.late");
  expect(JSON.parse((await runCli(env, ["import", "--json", file])).stdout)).toMatchObject({
    added: 0,
    unchanged: 1,
  });
});

describe("with ERRGRAPH_SERVER", async () => {
  const [writer, reader] = ["w", "r"].map((letter) => letter.repeat(32));
  const { env } = await newDatabase();
  const { url, stop } = await serveCli({
    ...env,
    ERRGRAPH_API_KEYS: `ci:write:${writer},wiki:read:${reader}`,
  });
  const run = (key, ...args) =>
    runCli({ ...NO_DATABASE, ERRGRAPH_SERVER: `${url}/`, ERRGRAPH_KEY: key }, args);

  it("scans, identifies and queries there", async () => {
    expect(JSON.parse((await run(writer, "scan", project, "--json", "--dry-run")).stdout).added).toBe(1);
    expect(JSON.parse((await run(writer, "scan", project, "--json")).stdout).added).toBe(1);
    expect((await run(reader, "identify", "Error: The order cannot be shipped any more")).stdout).toContain(
      "acme/shop src/orders.js:2",
    );
    const { stdout } = await run(reader, "query", "{ errors(filter: { origins: [SCAN] }) { totalCount } }");
    expect(JSON.parse(stdout).data.errors.totalCount).toBe(1);
  });

  it("says why it was refused", async () => {
    const refusal = (text) => ({ status: 1, stderr: expect.stringContaining(text) });
    expect(await run(reader, "scan", project)).toMatchObject(refusal("ERRGRAPH_KEY"));
    expect(await run("wrong", "scan", project)).toMatchObject(refusal("needs a valid key"));
    expect(await run(writer, "scan", scratchFolder(), "--repo", "acme/shop")).toMatchObject(
      refusal("--prune"),
    );
    await stop();
    expect(await run(writer, "scan", project)).toMatchObject(refusal("Check ERRGRAPH_SERVER"));
  });
});
