// What `import` and `seed` show while they run, and when they end.

import type { ImportOptions, ImportReport, Rejection } from "../index.js";
import { describePosition } from "../record/entry.js";
import { countOf, formatCount } from "../record/text.js";
import { clearProgress, drawProgress } from "./progress-bar.js";
import { print, printJson, remark } from "./terminal.js";

export interface ImportFlags extends Pick<ImportOptions, "asRepo" | "map" | "encoding" | "replace"> {
  json?: boolean;
  dryRun?: boolean;
  prune?: boolean;
  repo?: string[];
}

function showRejection({ source, position, field, cause }: Rejection): void {
  clearProgress();
  remark(
    `rejected: ${source}, ${describePosition(position)}: ${field === null ? cause : `${field}: ${cause}`}`,
  );
}

export function summarize(report: ImportReport, seconds: number): string {
  const counts = (["added", "updated", "unchanged", "removed", "rejected"] as const).map(
    (outcome) => `${formatCount(report[outcome])} ${outcome}`,
  );
  const besides = [
    ...(report.repos > 0 ? [`${countOf(report.repos, "repo entry")} stored`] : []),
    ...(report.articles > 0 ? [`${countOf(report.articles, "article")} stored`] : []),
    ...(report.failures.length > 0 ? [`${countOf(report.failures.length, "input")} failed`] : []),
  ];
  return `${[`Errors: ${counts.join(", ")}`, ...besides].join("; ")} (${seconds.toFixed(1)} s).`;
}

export function showRemarks(report: ImportReport): void {
  for (const { source, cause } of report.notices) remark(`note: ${source}: ${cause}`);
  if (report.unknownFields.length > 0)
    remark(`note: unknown fields were kept: ${report.unknownFields.join(", ")}`);
  for (const { source, cause } of report.failures)
    remark(`failed, and nothing of it was stored: ${source}: ${cause}`);
}

export async function runImport(
  run: (options: ImportOptions) => Promise<ImportReport>,
  { json, dryRun, prune, repo, asRepo, map, encoding, replace }: ImportFlags,
): Promise<void> {
  const started = performance.now();
  const report = await run({
    dryRun,
    prune,
    repos: repo,
    asRepo,
    map,
    encoding,
    replace,
    onProgress: drawProgress,
    onRejection: showRejection,
  }).finally(clearProgress);

  showRemarks(report);
  if (report.rejections.some(({ field, cause }) => field === "repo" && cause === "is required"))
    remark("note: for a catalogue that names no repo, add --as-repo OWNER/NAME");
  if (json) printJson(report);
  else
    print(
      `${dryRun ? "Dry run; nothing was changed. " : ""}${summarize(report, (performance.now() - started) / 1000)}`,
    );
  if (report.rejected > 0 || report.failures.length > 0) process.exitCode = 1;
}
