import { Command, InvalidArgumentError, Option } from "commander";
import { checkReadOptions } from "../formats/read-options.js";
import { isRepoPattern, UserFault } from "../index.js";
import { kindOfDependencyFile } from "../packages/lock-file.js";
import { listInto } from "../packages/scan-service.js";
import { readServerAccess } from "../settings/server-access.js";
import { describeDependencies, showDependencyRemarks } from "./describe-scan.js";
import { toServer } from "./destinations.js";
import { type ImportFlags, runImport, showRemarks } from "./run-import.js";
import { print, printJson } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

export function addRepo(pattern: string, earlier: string[] = []): string[] {
  if (isRepoPattern(pattern)) return [...earlier, pattern];
  throw new InvalidArgumentError("Give owner/name, or owner/* for all of an owner's repos.");
}

function addMapping(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, column = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (field === undefined)
    throw new InvalidArgumentError("Give FIELD=COLUMN, as in errorMessage=description.");
  return { ...earlier, [field]: column };
}

interface ServiceFlags extends ImportFlags {
  service?: string;
  dev?: boolean;
}

async function importDependencies(files: string[], service: string, flags: ServiceFlags): Promise<void> {
  const options = { ...flags, service, repo: flags.repo?.at(-1) };
  const server = readServerAccess(process.env);
  const report = await (server
    ? listInto(toServer(server, flags), files, options)
    : withErrgraph((errgraph) => errgraph.importDependencies(files, options)));
  showDependencyRemarks(report);
  showRemarks(report);
  if (report.failures.length > 0) process.exitCode = 1;
  if (flags.json) printJson(report);
  else
    print(
      [...describeDependencies(report), ...(flags.dryRun ? ["Dry run; nothing was changed."] : [])].join(
        "\n",
      ),
    );
}

/** Read as records, a lock file would only be rejected for lack of a repo. */
async function refuseDependencyFiles(inputs: string[]): Promise<void> {
  for (const input of inputs) {
    const kind = await kindOfDependencyFile(input);
    if (kind)
      throw new UserFault(
        `${input} is ${kind}. Add --service NAME to record it as that service's dependencies.`,
      );
  }
}

export const importCommand: Command = new Command("import")
  .description(
    "import records, your own catalogues, articles and saved pages; the format is found from the content",
  )
  .argument("<input...>", "a file, a folder, the URL of a dataset or a file, or - for standard input")
  .option("--json", "print the report as one JSON object")
  .option("--dry-run", "report what would change, and change nothing")
  .option("--repo <name>", "take only this repo, or owner/*; may be repeated", addRepo)
  .option("--prune", "remove the errors that came from a dataset and that it no longer lists")
  .option("--as-repo <name>", "read a catalogue that names no repo as that of owner/name")
  .option("--map <field=column>", "read a field from this column of a catalogue; may be repeated", addMapping)
  .option("--encoding <name>", "the files' encoding, such as windows-1250 or macintosh")
  .option("--replace", "also remove what the catalogues of these repos held, and the files lack")
  .addOption(
    new Option(
      "--service <name>",
      "read lock files or SBOMs as this service's dependencies; --repo then names its repo",
    ).conflicts(["asRepo", "map", "encoding", "replace"]),
  )
  .option("--dev", "with --service: keep the dependencies that only tests and tools need")
  .action(async (inputs: string[], flags: ServiceFlags, command: Command) => {
    if (flags.service !== undefined) return importDependencies(inputs, flags.service, flags);
    const misuse = checkReadOptions(flags);
    if (misuse) command.error(`error: ${misuse}`);
    await refuseDependencyFiles(inputs);
    await withErrgraph((errgraph) => runImport((options) => errgraph.import(inputs, options), flags));
  });
