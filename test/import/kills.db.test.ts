import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { POSTGRES_PROGRAMS } from "../../scripts/local-postgres.mjs";
import { onPostgres } from "../support/database.js";

test.skipIf(onPostgres && !POSTGRES_PROGRAMS)(
  "imports that are killed end as a clean one does",
  { timeout: 900_000 },
  async () => {
    const args = ["scripts/kill-imports.mjs", "4", ...(onPostgres ? [] : ["--embedded"])];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    expect(stdout).toMatch(/^4 kills in mid-import.*had a clean one's records/s);
  },
);
