import type { ScanReport, ServiceReport } from "../index.js";
import { countOf, formatCount } from "../record/text.js";
import { remark } from "./terminal.js";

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
    ...(folders.length > 0 ? [countOf(folders.length, "folder")] : []),
    ...(files.length > 0 ? [countOf(files.length, "file")] : []),
  ];
  const examples = examplesOf([...folders.sort((a, b) => a.length - b.length), ...files]);
  return `  ${reason.padEnd(9)}  ${counts.join(", ")}: ${examples}`;
}

/** What was read, and what was not. */
export function describeScan(report: ScanReport): string {
  const { repo, folder, commit, errorCount, siteCount, languages, readInPart } = report;
  const rows = languages
    .toSorted((a, b) => b.lines - a.lines)
    .map(({ language, files, lines, sites }) => [language, ...[files, lines, sites].map(formatCount)]);
  const leftOut = Object.entries(report.leftOut).filter(([, paths]) => paths.length > 0);
  return [
    `${folder && `${folder} in `}${repo}${commit ? ` at ${commit.slice(0, 10)}` : ""}: ${countOf(errorCount, "error")}, raised at ${countOf(siteCount, "site")}`,
    ...(rows.length > 0
      ? table([["", "Files", "Lines", "Sites"], ...rows])
      : ["  No file is in a language that errgraph reads."]),
    ...(leftOut.length > 0
      ? ["Left out:", ...leftOut.map(([reason, paths]) => describeLeftOut(reason, paths))]
      : []),
    ...(readInPart.length > 0
      ? [
          `Read around syntax errors, which may hide sites: ${countOf(readInPart.length, "file")}: ${examplesOf(readInPart)}`,
        ]
      : []),
  ].join("\n");
}

function examplesOf(names: string[]): string {
  return `${names.slice(0, EXAMPLES).join(" ")}${names.length > EXAMPLES ? " …" : ""}`;
}

export function showDependencyRemarks({ dependencies }: ServiceReport): void {
  for (const { name, cause } of dependencies?.passedOver ?? []) remark(`passed over: ${name}: ${cause}`);
}

/** What was listed, what was scanned, and how much of it the graph now knows. `--json` has the long lists. */
export function describeDependencies({ dependencies, coverage }: ServiceReport): string[] {
  if (!dependencies) return [];
  const { service, lockFiles, count, directCount, developmentCount, releases } = dependencies;
  const title = service === null ? "Dependencies" : `Service ${service}`;
  const from = lockFiles.length > 0 ? `, from ${lockFiles.join(", ")}` : "";
  const lines = [
    count + lockFiles.length === 0
      ? `${title}: no lock file and nothing installed. For Maven or NuGet, give an SBOM to errgraph import --service.`
      : `${title}: ${countOf(count, "dependency")}, ${formatCount(directCount)} direct${from}`,
  ];
  if (developmentCount > 0)
    lines.push(`  ${formatCount(developmentCount)} more are only for development; --dev keeps them`);
  if (releases) {
    const { scannedCount, knownCount, withoutSource, passedOver } = releases;
    lines.push(`  ${formatCount(scannedCount)} scanned now, ${formatCount(knownCount)} before`);
    for (const cause of new Set(withoutSource.map((one) => one.cause))) {
      const purls = withoutSource.filter((one) => one.cause === cause).map(({ purl }) => purl);
      lines.push(`  ${formatCount(purls.length)} with no source (${cause}): ${examplesOf(purls)}`);
    }
    if (passedOver.length > 0)
      lines.push(`  ${countOf(passedOver.length, "file")} passed over; --json names them`);
  }
  if (coverage) {
    const [exact, other, none] = [coverage.EXACT, coverage.OTHER_VERSION, coverage.NONE].map(formatCount);
    lines.push(
      `  Errors are known for ${exact} exactly, for ${other} from another version, and not for ${none}`,
    );
    if (!releases && coverage.NONE > 0)
      lines.push("  errgraph scan --dependencies scans those that are installed");
  }
  return lines;
}
