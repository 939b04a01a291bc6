import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError, Option } from "commander";
import { isRepoPattern, type ScanOptions, type ScanReport, type ServiceReport } from "../index.js";
import { scanDependenciesInto, scanInto } from "../packages/scan-service.js";
import { readServerAccess } from "../settings/server-access.js";
import { describeDependencies, describeScan, showDependencyRemarks } from "./describe-scan.js";
import { toFile, toServer } from "./destinations.js";
import { clearProgress, drawScanProgress } from "./progress-bar.js";
import { showRemarks, summarize } from "./run-import.js";
import { print, printJson, remark } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

/** Each package leaves its text as garbage. V8 would let every thread's heap grow by 300% before it collects. */
const HEAP_GROWTH_PERCENT = 30;

interface ScanFlags extends ScanOptions {
  onlyDependencies?: boolean;
  to?: string;
  prune?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

function parseRepo(name: string): string {
  if (isRepoPattern(name) && !name.includes("*")) return name;
  throw new InvalidArgumentError("Give owner/name.");
}

function scan(folder: string, flags: ScanFlags): Promise<ScanReport | ServiceReport> {
  const options = { ...flags, onProgress: drawScanProgress("file"), onRelease: drawScanProgress("package") };
  const into = flags.onlyDependencies ? scanDependenciesInto : scanInto;
  if (flags.to !== undefined) return into(toFile(flags.to, flags), folder, options);
  const server = readServerAccess(process.env);
  if (server) return into(toServer(server, flags), folder, options);
  return withErrgraph((errgraph) =>
    errgraph[flags.onlyDependencies ? "scanDependencies" : "scan"](folder, options),
  );
}

export const scanCommand: Command = new Command("scan")
  .description("find the errors that a project's source raises, and replace the repo's last scan by them")
  .argument("[folder]", "the project", ".")
  .option(
    "--repo <name>",
    "its name, as owner/name; by default from the git remote or the manifest",
    parseRepo,
  )
  .option("--service <name>", "also record the project as this service, with its dependencies")
  .option("--dependencies", "also scan the dependencies that are installed, and the runtime")
  .addOption(
    new Option("--only-dependencies", "scan those, and leave the repo's own scan as it is")
      .implies({ dependencies: true })
      .conflicts(["repo", "service", "prune"]),
  )
  .option("--python <env>", "the Python prefix or virtual environment that it runs in")
  .option("--dev", "keep the dependencies that only tests and tools need")
  .option("--rescan", "scan also the releases that the graph has already")
  .option("--no-source", "keep no source text: neither excerpts nor conditions")
  .option("--to <file>", "write a file that import reads, and open no database")
  .option("--prune", "store the scan even if it removes most of the last one's errors")
  .option("--dry-run", "report what would change, and change nothing")
  .option("--json", "print the report as one JSON object")
  .action(async (folder: string, flags: ScanFlags, command: Command) => {
    if (flags.rescan && !flags.dependencies) command.error("error: --rescan needs --dependencies");
    if ((flags.python !== undefined || flags.dev) && flags.service === undefined && !flags.dependencies)
      command.error("error: --python and --dev need --service or --dependencies");
    if (flags.dependencies) setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
    const started = performance.now();
    const report = await scan(folder, flags).finally(clearProgress);
    const own = "repo" in report ? report : null;
    for (const { path, cause } of own?.passedOver ?? []) remark(`passed over: ${path}: ${cause}`);
    showDependencyRemarks(report);
    showRemarks(report);
    if (report.failures.length > 0) process.exitCode = 1;
    if (flags.json) return printJson(report);

    print([...(own ? [describeScan(own)] : []), ...describeDependencies(report)].join("\n"));
    if (flags.dryRun) print("Dry run; nothing was changed.");
    if (flags.to === undefined) print(summarize(report, (performance.now() - started) / 1000));
    else if (!flags.dryRun) print(`Wrote ${flags.to}, which errgraph import reads.`);
  });
