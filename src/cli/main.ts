#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import { UserFault } from "../index.js";
import { explainCommand } from "./explain.js";
import { exportCommand } from "./export.js";
import { identifyCommand } from "./identify.js";
import { importCommand } from "./import.js";
import { mcpCommand } from "./mcp.js";
import { migrateCommand } from "./migrate.js";
import { queryCommand } from "./query.js";
import { reindexCommand, relateCommand } from "./reindex.js";
import { diffCommand, pruneCommand } from "./releases.js";
import { scanCommand } from "./scan.js";
import { seedCommand } from "./seed.js";
import { serveCommand } from "./serve.js";
import { remark } from "./terminal.js";
import { triageCommand } from "./triage.js";

const FAILURE = 1;
const WRONG_USAGE = 2;

const COMMANDS = [
  serveCommand,
  scanCommand,
  importCommand,
  exportCommand,
  seedCommand,
  migrateCommand,
  reindexCommand,
  relateCommand,
  queryCommand,
  identifyCommand,
  triageCommand,
  diffCommand,
  pruneCommand,
  mcpCommand,
  explainCommand,
];

const manifest: { version: string; description: string } = JSON.parse(
  readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
);
const program = new Command("errgraph")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();
for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));

// A reader that has seen enough, as in `errgraph export | head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || process.exitCode === FAILURE) return;
  remark(`errgraph: Cannot write to standard output: ${error.message}.`);
  process.exitCode = FAILURE;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    remark(`errgraph: ${error instanceof UserFault ? error.message : inspect(error)}`);
    process.exitCode = FAILURE;
  }
}
