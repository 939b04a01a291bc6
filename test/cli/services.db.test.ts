import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, serveCli } from "../support/cli.js";
import { newDatabase, scratchFolder } from "../support/database.js";
import { WRITTEN, writeTree } from "../support/projects.js";

/** In Python, whose runtime a project can do without. Node's would take seconds to scan. */
function project(version, messages) {
  const folder = ".venv/lib/pypy/site-packages";
  return writeTree({
    "requirements.txt": `cart==${version}\nabsent==1.0\n`,
    [`${folder}/cart-${version}.dist-info/METADATA`]: `Name: cart\nVersion: ${version}\n`,
    [`${folder}/cart.py`]: messages
      .map((message, index) => `def step${index}():\n    raise ValueError("${message}")\n`)
      .join(""),
  });
}

const FULL = "The cart holds too many items already";
const older = project("1.0", [FULL, "This coupon has expired", "Wishlists are switched off"]);
const newer = project("2.0", [FULL, "This coupon code has expired"]);
const scan = (folder, name) => [
  "scan",
  folder,
  "--repo",
  `acme/${name}`,
  "--service",
  name,
  "--dependencies",
];

it("scans, compares and prunes releases on a server", async () => {
  const key = "w".repeat(32);
  const { env } = await newDatabase();
  const { url } = await serveCli({ ...env, ERRGRAPH_API_KEYS: `ci:write:${key}` });
  const run = (...args) => runCli({ ERRGRAPH_SERVER: url, ERRGRAPH_KEY: key }, args);
  const diff = ["diff", "pkg:pypi/cart@1.0", "pkg:pypi/cart@2.0"];

  expect((await run(...scan(older, "shop"))).stdout).toContain(
    [
      "Service shop: 2 dependencies, 2 direct, from requirements.txt",
      "  1 scanned now, 0 before",
      "  1 with no source (it is not installed): pkg:pypi/absent@1.0",
      "  Errors are known for 1 exactly, for 0 from another version, and not for 1",
    ].join("\n"),
  );
  expect(await run(...diff)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no scan of pkg:pypi/cart@2.0"),
  });
  expect((await run("scan", newer, "--only-dependencies")).stdout).toMatch(
    /^Dependencies: 2 .*1 scanned now/s,
  );
  const second = JSON.parse((await run(...scan(newer, "shop"), "--json")).stdout);
  expect(second).toMatchObject({ added: 0, dependencies: { releases: { scannedCount: 0, knownCount: 1 } } });

  expect((await run(...diff)).stdout).toMatch(
    /1 reworded, 0 added, 1 removed, 1 unchanged.*```diff\n- This coupon has expired\n\+ This coupon code has expired\n.*- ValueError: Wishlists/s,
  );
  const identify = (...flags) =>
    run("identify", "ValueError: Wishlists are switched off", "--json", ...flags);
  expect(JSON.parse((await identify()).stdout).verdict).toBe("IDENTIFIED");
  expect(JSON.parse((await identify("--service", "shop")).stdout).verdict).toBe("UNKNOWN");
  expect((await run("prune")).stdout).toBe("pkg:pypi/cart@1.0\nRemoved 1 release and 2 errors.\n");
});

it("takes a lock file or a scan's file, and keeps both in a backup", async () => {
  const [{ env }, { env: other }] = [await newDatabase(), await newDatabase()];
  const [lock, folder] = [join(WRITTEN, "npm1/package-lock.json"), scratchFolder()];
  const [file, backup] = [join(folder, "scan.ndjson.gz"), join(folder, "backup")];
  expect(await runCli(env, ["import", lock])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is an npm lock file. Add --service NAME"),
  });
  expect((await runCli(env, ["import", lock, "--service", "portal"])).stdout).toContain(
    "3 dependencies, 2 direct",
  );
  await runCli({}, [...scan(newer, "shop"), "--to", file]);
  await runCli(env, ["import", file]);
  await runCli(env, ["export", "--to", backup]);
  await runCli(other, ["import", backup]);

  const query = "{ services { nodes { name errors { totalCount } dependencies { edges { coverage } } } } }";
  const { services } = JSON.parse((await runCli(other, ["query", query])).stdout).data;
  expect(
    services.nodes.map(({ name, errors, dependencies }) =>
      [name, errors.totalCount, ...dependencies.edges.map(({ coverage }) => coverage)].join(" "),
    ),
  ).toEqual(["portal 0 NONE NONE NONE", "shop 2 NONE EXACT"]);
});
