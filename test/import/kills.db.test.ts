import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { POSTGRES_PROGRAMS } from "../../scripts/local-postgres.mjs";
import { onPostgres } from "../support/database.js";

const KILLS = process.env.TEST_KILLS ?? "4";

test.skipIf(onPostgres && !POSTGRES_PROGRAMS)(
  "imports and scans that are killed end as a clean one does",
  { timeout: KILLS * 225_000 },
  async () => {
    const args = ["scripts/kill-imports.mjs", KILLS, ...(onPostgres ? [] : ["--embedded"])];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    expect(stdout).toMatch(new RegExp(`^${KILLS} kills in mid-import.*had a clean one's records`, "s"));
  },
);
