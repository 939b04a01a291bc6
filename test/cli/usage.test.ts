import { once } from "node:events";
import { createServer } from "node:net";
import { expect, it } from "vitest";
import { printable } from "../../src/cli/terminal.js";
import { runCli } from "../support/cli.js";

it.each([
  [[]],
  [["frobnicate"]],
  [["import"]],
  [["triage", "--record"]],
  [["serve", "--port", "high"]],
  [["query", "{a}", "--variables", "[]"]],
])("%j is wrong usage", async (args) => {
  const { status, stdout, stderr } = await runCli({}, args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/usage/i);
});

it("names an unreachable database in one line, without its password", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");

  const { status, stderr } = await runCli({ DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${port}/db` }, [
    "migrate",
  ]);
  expect([status, stderr]).toEqual([
    1,
    `errgraph: Cannot connect to Postgres at 127.0.0.1:${port}/db: nothing listens there. Start Postgres, or correct DATABASE_URL.\n`,
  ]);
});

it("does not repeat a DATABASE_URL that it cannot read", async () => {
  const { status, stderr } = await runCli({ DATABASE_URL: "mysql://me:hunter2@127.0.0.1/db" }, ["migrate"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^errgraph: DATABASE_URL is not a Postgres URL.*\n$/);
  expect(stderr).not.toContain("hunter2");
});

it("keeps text from acting on the terminal, and JSON valid", () => {
  const text = "a\u001b[2J\u009b\r\u202eb\n\tc";
  expect(printable(text)).toBe("a\\u001b[2J\\u009b\\u000d\\u202eb\n\tc");
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});
