import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { Command, InvalidArgumentError } from "commander";
import {
  emptyReport,
  type ImportReport,
  isRepoPattern,
  readServerAccess,
  type Scan,
  type ScanReport,
  type ServerAccess,
  scanProject,
  UserFault,
  writeScan,
} from "../index.js";
import { describeScan } from "./describe-scan.js";
import { clearProgress, drawScanProgress } from "./progress-bar.js";
import { onServer } from "./remote.js";
import { showRemarks, summarize } from "./run-import.js";
import { print, printJson, remark } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

interface ScanFlags {
  repo?: string;
  source: boolean;
  to?: string;
  prune?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const IMPORT_SCAN = `
  mutation ImportScan($file: String!, $prune: Boolean, $dryRun: Boolean) {
    importScan(file: $file, prune: $prune, dryRun: $dryRun) { added updated unchanged removed problems { message } }
  }`;

/** What to do about the refusals that a server may give, by their codes. */
const REMEDIES: Record<string, string> = {
  FORBIDDEN: " Set ERRGRAPH_KEY to one.",
  BODY_TOO_LARGE: " Scan with --no-source, or write the scan with --to and import it beside the server.",
};

function parseRepo(name: string): string {
  if (isRepoPattern(name) && !name.includes("*")) return name;
  throw new InvalidArgumentError("Give owner/name.");
}

async function send(server: ServerAccess, scan: Scan, { prune, dryRun }: ScanFlags): Promise<ImportReport> {
  const file = (await buffer(Readable.from(writeScan(scan)).pipe(createGzip()))).toString("base64");
  const { data, errors: [error] = [] } = await onServer(server).execute<{
    importScan: ImportReport & { problems: { message: string }[] };
  }>({ query: IMPORT_SCAN, variables: { file, prune, dryRun } });
  if (!data) {
    throw new UserFault(
      `The server refused the scan: ${error?.message}${REMEDIES[String(error?.extensions?.code)] ?? ""}`,
    );
  }
  const { problems, ...counts } = data.importScan;
  const failures = problems.map(({ message }) => ({ source: `scan of ${scan.repo}`, cause: message }));
  return { ...emptyReport(), ...counts, failures };
}

async function save(path: string, scan: Scan): Promise<void> {
  const lines = Readable.from(writeScan(scan));
  await pipeline(path.endsWith(".gz") ? lines.pipe(createGzip()) : lines, createWriteStream(path)).catch(
    (error: Error) => {
      throw new UserFault(`Cannot write ${path}: ${error.message}.`);
    },
  );
}

async function scanAndDeliver(folder: string, flags: ScanFlags): Promise<ScanReport> {
  const options = { ...flags, onProgress: drawScanProgress };
  const server = flags.to === undefined ? readServerAccess(process.env) : null;
  if (flags.to === undefined && !server) return withErrgraph((errgraph) => errgraph.scan(folder, options));
  const { scan, summary } = await scanProject(folder, options);
  if (flags.to !== undefined && !flags.dryRun) await save(flags.to, scan);
  return { ...summary, ...(server ? await send(server, scan, flags) : emptyReport()) };
}

export const scanCommand: Command = new Command("scan")
  .description("find the errors that a project's source raises, and replace the repo's last scan by them")
  .argument("[folder]", "the project", ".")
  .option(
    "--repo <name>",
    "its name, as owner/name; by default from the git remote or the manifest",
    parseRepo,
  )
  .option("--no-source", "keep no source text: neither excerpts nor conditions")
  .option("--to <file>", "write a file that import reads, and open no database")
  .option("--prune", "store the scan even if it removes most of the last one's errors")
  .option("--dry-run", "report what would change, and change nothing")
  .option("--json", "print the report as one JSON object")
  .action(async (folder: string, flags: ScanFlags) => {
    const started = performance.now();
    const report = await scanAndDeliver(folder, flags).finally(clearProgress);
    for (const { path, cause } of report.passedOver) remark(`passed over: ${path}: ${cause}`);
    showRemarks(report);
    if (report.failures.length > 0) process.exitCode = 1;
    if (flags.json) return printJson(report);

    print(describeScan(report));
    if (flags.dryRun) print("Dry run; nothing was changed.");
    if (flags.to === undefined) print(summarize(report, (performance.now() - started) / 1000));
    else if (!flags.dryRun) print(`Wrote ${flags.to}, which errgraph import reads.`);
  });
