import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_EXPLAIN_LIMIT, MAX_REPLY_SECONDS } from "../explain/options.js";
import { type ExplainReport, type ExplainStep, UserFault } from "../index.js";
import { countOf, formatCount } from "../record/text.js";
import { oneLine } from "./describe-error.js";
import { print, printJson, remark } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

const BYTES_PER_TOKEN = 4;

interface ExplainFlags {
  repo?: string;
  limit: number;
  timeout: number;
  retry?: boolean;
  dryRun?: boolean;
}

function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`);
  };
}

function showStep(step: ExplainStep): void {
  const { error, number, inAll } = step;
  const subject = `${error.id} ${error.repo}: ${oneLine(error.message).slice(0, 80)}`;
  if (step.outcome === "unsent") printJson(step.request);
  else if (step.outcome === "explained") remark(`[${number}/${inAll}] Explained ${subject}`);
  else remark(`[${number}/${inAll}] Left out ${subject}\n  ${step.reason}`);
}

function describeRest({ remaining, failedBefore }: ExplainReport): string[] {
  return [
    ...(remaining > 0 ? [`Still waiting: ${countOf(remaining, "error")}.`] : []),
    ...(failedBefore > 0
      ? [
          `Passed over ${countOf(failedBefore, "error")} that this model failed on before. --retry asks again.`,
        ]
      : []),
  ];
}

function describeDryRun(report: ExplainReport): string {
  const { asked, bytes } = report;
  const size = `${countOf(bytes, "byte")}, roughly ${countOf(Math.round(bytes / BYTES_PER_TOKEN), "token")}`;
  return [`Dry run; ${countOf(asked, "request")} would be sent: ${size}.`, ...describeRest(report)].join(
    "\n",
  );
}

function describeRun(report: ExplainReport): string {
  const { explained, leftOut, bytes, tokens } = report;
  const used = tokens > 0 ? `; the endpoint counted ${countOf(tokens, "token")}` : "";
  return [
    `Explained ${countOf(explained, "error")}, and left out ${formatCount(leftOut.length)}. Sent ${countOf(bytes, "byte")}${used}.`,
    ...leftOut.map(({ id, reason }) => `  ${id}  ${reason}`),
    ...describeRest(report),
  ].join("\n");
}

export const explainCommand: Command = new Command("explain")
  .description(
    "have a language model write the prose of errors that have none; sends source to ERRGRAPH_MODEL_URL",
  )
  .option("--repo <name>", "only this repo's errors")
  .option(
    "--limit <number>",
    "the most errors to ask about",
    wholeNumberUpTo(1_000_000),
    DEFAULT_EXPLAIN_LIMIT,
  )
  .option(
    "--timeout <seconds>",
    "the time for one reply",
    wholeNumberUpTo(MAX_REPLY_SECONDS),
    MAX_REPLY_SECONDS,
  )
  .option("--retry", "also ask about those for which this model's answer was left out before")
  .option("--dry-run", "print each request as JSON, and send nothing")
  .action(async ({ timeout, ...flags }: ExplainFlags) => {
    const report = await withErrgraph((errgraph) =>
      errgraph.explain({
        ...flags,
        timeoutSeconds: timeout,
        onStep: showStep,
        onWait: (seconds, reason) => remark(`${reason}. Waiting ${Math.ceil(seconds)} s.`),
      }),
    );
    if (flags.dryRun) remark(describeDryRun(report));
    else print(describeRun(report));
    if (report.stoppedBy) throw new UserFault(`Stopped. ${report.stoppedBy}`);
    if (report.leftOut.length > 0) process.exitCode = 1;
  });
