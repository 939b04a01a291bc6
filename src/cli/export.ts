import { Command, Option } from "commander";
import { type BackupSummary, type Errgraph, EXPORT_FORMATS, type ExportFormat } from "../index.js";
import { countOf } from "../record/text.js";
import { addRepo } from "./import.js";
import { print } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

interface ExportFlags {
  format: ExportFormat;
  to?: string;
  repo?: string[];
}

/** The program itself deals with a failure of standard output, such as a closed pipe or a full disk. */
async function printRecords(errgraph: Errgraph, { format, repo }: ExportFlags): Promise<void> {
  let outputFailed = false;
  process.stdout.once("error", () => {
    outputFailed = true;
  });
  await errgraph.export(process.stdout, format, { repos: repo }).catch((error: unknown) => {
    if (!outputFailed) throw error;
  });
}

function summarize({ path, counts }: BackupSummary): string {
  const kinds = ["error", "article", "note", "link"] as const;
  return `Backed up ${kinds.map((kind) => countOf(counts[kind] ?? 0, kind)).join(", ")} to ${path}.`;
}

export const exportCommand: Command = new Command("export")
  .description("print every record in id order, as it was imported; or write a full backup")
  .addOption(new Option("--format <format>", "JSON Lines or CSV").choices(EXPORT_FORMATS).default("ndjson"))
  .addOption(
    new Option("--repo <name>", "print only this repo, or owner/*; may be repeated")
      .argParser(addRepo)
      .conflicts("to"),
  )
  .option("--to <folder>", "write a backup there, with articles and curation, which import restores")
  .action((flags: ExportFlags, command: Command) => {
    const { format, to } = flags;
    if (to !== undefined && format === "csv")
      command.error("error: a backup cannot be CSV; leave out --format or --to");
    return withErrgraph(async (errgraph) => {
      if (to === undefined) await printRecords(errgraph, flags);
      else print(summarize(await errgraph.backUp(to)));
    });
  });
