import { createReadStream } from "node:fs";
import { Command } from "commander";
import { readText } from "../formats/read-text.js";
import { addPart, cutLog } from "../identify/triage/parts.js";
import { commonestValues } from "../identify/triage/summary.js";
import { UserFault } from "../index.js";
import { countOf, formatCount } from "../record/text.js";
import { ERROR_FIELDS } from "./describe-error.js";
import { describeTriage, SUGGESTION_FIELDS, type TriagedLog } from "./describe-triage.js";
import { clearProgress, drawTriageProgress } from "./progress-bar.js";
import { ask, type Executor, withExecutor } from "./remote.js";
import { print, printJson, remark } from "./terminal.js";

interface TriageFlags {
  service?: string;
  record?: boolean;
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
const TRIAGE = `query ($text: String!, $service: String) { triage(text: $text, service: $service) { ${FIELDS} } }`;
const RECORD = `mutation ($text: String!, $service: String!) {
  recordLog(service: $service, text: $text) {
    problems { message } recordedCount repeatedCount expiredCount triage { ${FIELDS} }
  }
}`;

type Recorded = Record<"recordedCount" | "repeatedCount" | "expiredCount", number>;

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

/** `triageOf` answers for one part. */
async function triageLog(file: string, triageOf: (text: string) => Promise<TriagedLog>): Promise<TriagedLog> {
  let sum: TriagedLog = { entryCount: 0, failureCount: 0, unmatchedCount: 0, groups: [], unknown: [] };
  try {
    for await (const part of cutLog(readLog(file))) {
      sum = addPart(sum, await triageOf(part.text), part);
      drawTriageProgress(sum);
    }
  } finally {
    clearProgress();
  }
  const groups = sum.groups.map((group) => ({
    ...group,
    values: commonestValues(group.values, VALUES_SHOWN),
  }));
  return { ...sum, groups };
}

async function examine(executor: Executor, file: string, service: string | undefined): Promise<TriagedLog> {
  return triageLog(
    file,
    async (text) => (await ask<{ triage: TriagedLog }>(executor, TRIAGE, { text, service })).triage,
  );
}

async function record(executor: Executor, file: string, service: string): Promise<TriagedLog & Recorded> {
  type Payload = Recorded & { problems: { message: string }[]; triage: TriagedLog | null };
  const sums: Recorded = { recordedCount: 0, repeatedCount: 0, expiredCount: 0 };
  const triage = await triageLog(file, async (text) => {
    const { recordLog } = await ask<{ recordLog: Payload }>(executor, RECORD, { text, service });
    if (!recordLog.triage) throw new UserFault(recordLog.problems[0]?.message);
    for (const name of Object.keys(sums) as (keyof Recorded)[]) sums[name] += recordLog[name];
    return recordLog.triage;
  });
  const left = [
    sums.repeatedCount > 0 ? ` ${formatCount(sums.repeatedCount)} had been counted before.` : "",
    sums.expiredCount > 0 ? ` ${formatCount(sums.expiredCount)} are older than counts are kept.` : "",
  ];
  remark(`Recorded ${countOf(sums.recordedCount, "known failure")} for ${service}.${left.join("")}`);
  return { ...triage, ...sums };
}

export const triageCommand: Command = new Command("triage")
  .description("count the failures in a log of any length, known and unknown, with their fixes")
  .argument("[file]", "the log, which may be gzipped; without it, or with -, standard input is read")
  .option(
    "--service <name>",
    "consider only this service's errors; with --record, it need not have been scanned",
  )
  .option("--record", "add the known errors to the service's hourly counts")
  .option("--json", "print one JSON object")
  .action(async (file: string | undefined, flags: TriageFlags, command: Command) => {
    const { service } = flags;
    if (file === undefined && process.stdin.isTTY) command.error("error: give a file, or pipe a log in");
    if (flags.record && !service) command.error("error: --record needs --service");
    await withExecutor(async (executor) => {
      await remarkIfEmpty(executor);
      const input = file ?? "-";
      const triage = await (flags.record && service
        ? record(executor, input, service)
        : examine(executor, input, service));
      if (flags.json) printJson(triage);
      else print(describeTriage(triage, executor.origin));
    });
  });
