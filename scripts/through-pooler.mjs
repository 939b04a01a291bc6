// Runs a command with a default PgBouncer in transaction mode in front of the Postgres that a variable names.
//
//   DATABASE_URL=postgres://me@127.0.0.1/errors node scripts/through-pooler.mjs DATABASE_URL npx errgraph serve
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPooler } from "./local-postgres.mjs";

const [variable, program, ...args] = process.argv.slice(2);
assert(
  process.env[variable] && program,
  "Give the name of a variable that holds a Postgres URL, and a command.",
);

const pooler = await startPooler(process.env[variable]);
try {
  const child = spawn(program, args, { stdio: "inherit", env: { ...process.env, [variable]: pooler.url } });
  const [status] = await once(child, "exit");
  process.exitCode = status ?? 1;
} finally {
  await pooler.stop();
}
