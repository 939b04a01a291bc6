import { createReadStream } from "node:fs";
import { Command } from "commander";
import { addPart, commonestValues, cutLog, readText, UserFault } from "../index.js";
import { ERROR_FIELDS } from "./describe-error.js";
import { describeTriage, SUGGESTION_FIELDS, type TriagedLog } from "./describe-triage.js";
import { clearProgress, drawTriageProgress } from "./progress-bar.js";
import { ask, type Executor, withExecutor } from "./remote.js";
import { print, printJson, remark } from "./terminal.js";

interface TriageFlags {
  json?: boolean;
}

const VALUES_SHOWN = 5;
const TALLY_FIELDS = "count firstLine example firstSeen lastSeen";

/** `values` is of each placeholder. */
export function triageFields(values: number = VALUES_SHOWN): string {
  return `entryCount failureCount unmatchedCount
    groups { ${TALLY_FIELDS} values(top: ${values}) { position placeholder value count } error { ${ERROR_FIELDS} } }
    unknown { ${TALLY_FIELDS} template place ${SUGGESTION_FIELDS} }`;
}

/** More values than are shown, as one that is rare in each part may be common in the whole. */
const FIELDS = triageFields(25);
const TRIAGE = `query ($text: String!) { triage(text: $text) { ${FIELDS} } }`;

export async function remarkIfEmpty(executor: Executor): Promise<void> {
  const { dataset } = await ask<{ dataset: { errorCount: number } }>(executor, "{ dataset { errorCount } }");
  if (dataset.errorCount === 0) remark("The graph is empty. Fill it with errgraph scan, import or seed.");
}

async function* readLog(file: string): AsyncIterable<string> {
  try {
    yield* readText(file === "-" ? process.stdin : createReadStream(file));
  } catch (error) {
    throw new UserFault(`Cannot read ${file === "-" ? "the log" : file}: ${(error as Error).message}`);
  }
}

async function triageLog(executor: Executor, file: string): Promise<TriagedLog> {
  let sum: TriagedLog = { entryCount: 0, failureCount: 0, unmatchedCount: 0, groups: [], unknown: [] };
  for await (const part of cutLog(readLog(file))) {
    const { triage } = await ask<{ triage: TriagedLog }>(executor, TRIAGE, { text: part.text });
    sum = addPart(sum, triage, part);
    drawTriageProgress(sum);
  }
  const groups = sum.groups.map((group) => ({
    ...group,
    values: commonestValues(group.values, VALUES_SHOWN),
  }));
  return { ...sum, groups };
}

export const triageCommand: Command = new Command("triage")
  .description("count the failures in a log of any length, known and unknown, with their fixes")
  .argument("[file]", "the log, which may be gzipped; without it, or with -, standard input is read")
  .option("--json", "print one JSON object")
  .action(async (file: string | undefined, flags: TriageFlags, command: Command) => {
    if (file === undefined && process.stdin.isTTY) command.error("error: give a file, or pipe a log in");
    await withExecutor(async (executor) => {
      await remarkIfEmpty(executor);
      const triage = await triageLog(executor, file ?? "-").finally(clearProgress);
      if (flags.json) printJson(triage);
      else print(describeTriage(triage, executor.origin));
    });
  });
