import type { ScanReport } from "../index.js";
import { counted, formatCount } from "./terminal.js";

const EXAMPLES = 3;

function table(rows: string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column));
  return rows.map((row) => `  ${row.map(pad).join("  ")}`);
}

function describeLeftOut(reason: string, paths: string[]): string {
  const folders = paths.filter((path) => path.endsWith("/"));
  const files = paths.filter((path) => !path.endsWith("/"));
  const counts = [
    ...(folders.length > 0 ? [counted(folders.length, "folder")] : []),
    ...(files.length > 0 ? [counted(files.length, "file")] : []),
  ];
  const examples = [...folders.sort((a, b) => a.length - b.length), ...files].slice(0, EXAMPLES);
  return `  ${reason.padEnd(9)}  ${counts.join(", ")}: ${examples.join(" ")}${paths.length > EXAMPLES ? " …" : ""}`;
}

/** What was read, and what was not. */
export function describeScan(report: ScanReport): string {
  const { repo, commit, errorCount, siteCount, languages } = report;
  const rows = languages
    .toSorted((a, b) => b.lines - a.lines)
    .map(({ language, files, lines, sites }) => [language, ...[files, lines, sites].map(formatCount)]);
  const leftOut = Object.entries(report.leftOut).filter(([, paths]) => paths.length > 0);
  return [
    `${repo}${commit ? ` at ${commit.slice(0, 10)}` : ""}: ${counted(errorCount, "error")}, raised at ${counted(siteCount, "site")}`,
    ...(rows.length > 0
      ? table([["", "Files", "Lines", "Sites"], ...rows])
      : ["  No file is in a language that errgraph reads."]),
    ...(leftOut.length > 0
      ? ["Left out:", ...leftOut.map(([reason, paths]) => describeLeftOut(reason, paths))]
      : []),
  ].join("\n");
}
