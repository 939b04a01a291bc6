import { Command } from "commander";
import type { Errgraph } from "../index.js";
import { countOf } from "../record/text.js";
import { print } from "./terminal.js";
import { withErrgraph } from "./with-errgraph.js";

function timed(rebuild: (errgraph: Errgraph) => Promise<string>): Promise<void> {
  return withErrgraph(async (errgraph) => {
    const started = performance.now();
    print(`${await rebuild(errgraph)} (${((performance.now() - started) / 1000).toFixed(1)} s).`);
  });
}

export const reindexCommand: Command = new Command("reindex")
  .description("rebuild all that is derived from the records: search terms, match keys and computed edges")
  .action(() => timed(async (errgraph) => `Reindexed ${countOf(await errgraph.reindex(), "error")}`));

export const relateCommand: Command = new Command("relate")
  .description("rebuild every computed edge between errors; users' links stay as they are")
  .action(() => timed(async (errgraph) => `Made ${countOf(await errgraph.relate(), "edge")}`));
