import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { POSTGRES_PROGRAMS } from "../../scripts/local-postgres.mjs";
import { onPostgres } from "../support/database.js";

const KILLS = process.env.TEST_KILLS ?? "5";

test.skipIf(onPostgres && !POSTGRES_PROGRAMS)(
  "imports, scans and edits that are killed end as clean ones do",
  { timeout: KILLS * 225_000 },
  async () => {
    const args = ["scripts/kill-imports.mjs", KILLS, ...(onPostgres ? [] : ["--embedded"])];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    expect(stdout).toMatch(new RegExp(`^${KILLS} kills .*had a clean run's records`, "s"));
  },
);
