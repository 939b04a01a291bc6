// The commands on releases: comparing two, and removing those that no service runs.
import { Command } from "commander";
import { UserFault } from "../index.js";
import { countOf, formatCount } from "../record/text.js";
import { ask, withExecutor } from "./remote.js";
import { print, printJson } from "./terminal.js";

/** The most that the API gives of each list. */
const TOP = 1_000;

const DIFF = `
  query Diff($from: String!, $to: String!) {
    unscannedReleases(purls: [$from, $to])
    compareReleases(from: $from, to: $to, top: ${TOP}) {
      added { ...error } removed { ...error } reworded { fromMessage toMessage from { ...error } to { ...error } }
      unchangedCount truncated
    }
  }
  fragment error on ErrorRecord { id errorMessage errorClass errorCode url }`;

interface ListedError {
  errorMessage: string;
  errorClass: string | null;
  errorCode: string | null;
}

interface Comparison {
  added: ListedError[];
  removed: ListedError[];
  reworded: { fromMessage: string; toMessage: string }[];
  unchangedCount: number;
  truncated: boolean;
}

/** A line starts with its sign, so no message can end the block. */
function signed(sign: string, message: string): string {
  return `${sign} ${message.replace(/\s+/g, " ")}`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", `### ${title}`, "", "```diff", ...lines, "```"] : [];
}

function labelled({ errorMessage, errorClass, errorCode }: ListedError): string {
  const label = [errorClass, errorCode && `[${errorCode}]`].filter(Boolean).join(" ");
  return label ? `${label}: ${errorMessage}` : errorMessage;
}

/** Markdown, for a pull request, that also reads well in a terminal. */
function describeComparison(from: string, to: string, comparison: Comparison): string {
  const { added, removed, reworded, unchangedCount, truncated } = comparison;
  const counts = Object.entries({ reworded, added, removed }).map(
    ([name, { length }]) => `${formatCount(length)} ${name}`,
  );
  return [
    `Errors from \`${from}\` to \`${to}\`: ${counts.join(", ")}, ${formatCount(unchangedCount)} unchanged.`,
    ...(truncated ? [`There are more: each list stops at ${formatCount(TOP)}.`] : []),
    ...section(
      "Reworded: code that matches on these will break",
      reworded.flatMap(({ fromMessage, toMessage }) => [signed("-", fromMessage), signed("+", toMessage)]),
    ),
    ...section(
      "Added",
      added.map((error) => signed("+", labelled(error))),
    ),
    ...section(
      "Removed",
      removed.map((error) => signed("-", labelled(error))),
    ),
  ].join("\n");
}

export const diffCommand: Command = new Command("diff")
  .description("show the errors that an upgrade adds, removes and rewords, as Markdown")
  .argument("<from>", "a scanned release, such as pkg:npm/jose@4.15.9")
  .argument("<to>", "another")
  .option("--json", "print the comparison as one JSON object")
  .action(async (from: string, to: string, { json }: { json?: boolean }) => {
    const { compareReleases: comparison, unscannedReleases: missing } = await withExecutor((executor) =>
      ask<{ compareReleases: Comparison | null; unscannedReleases: string[] }>(executor, DIFF, { from, to }),
    );
    if (!comparison) {
      throw new UserFault(
        `There is no scan of ${missing.join(" or ")}. Run errgraph scan --only-dependencies where it is installed.`,
      );
    }
    if (json) printJson(comparison);
    else print(describeComparison(from, to, comparison));
  });

export const pruneCommand: Command = new Command("prune")
  .description("remove the scanned releases that no service runs, and the errors that only they have")
  .option("--dry-run", "list them, and remove nothing")
  .option("--json", "print the report as one JSON object")
  .action(({ dryRun, json }: { dryRun?: boolean; json?: boolean }) =>
    withExecutor(async (executor) => {
      const { unusedReleases: releases } = await ask<{ unusedReleases: string[] }>(
        executor,
        "{ unusedReleases }",
      );
      const outcome = dryRun
        ? null
        : await ask<{ pruned: { removed: number } }>(
            executor,
            "mutation { pruned: removeUnusedReleases { removed } }",
          );
      const removed = outcome?.pruned.removed ?? 0;
      if (json) return printJson({ releases, removed });
      const count = countOf(releases.length, "release");
      const verdict = dryRun
        ? `Dry run; ${count} would be removed.`
        : `Removed ${count} and ${countOf(removed, "error")}.`;
      print([...releases, verdict].join("\n"));
    }),
  );
