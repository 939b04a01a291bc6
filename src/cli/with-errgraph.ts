import { createErrgraph, type Errgraph, type ReindexProgress } from "../index.js";
import { countOf } from "../record/text.js";
import { remark } from "./terminal.js";

function onReindexProgress({ index, done, total }: ReindexProgress): void {
  remark(`Rebuilding the ${index} index: ${Math.floor((100 * done) / total)}% of ${countOf(total, "error")}`);
}

export function openErrgraph(): Promise<Errgraph> {
  return createErrgraph({ onReindexProgress, onWriteWait: remark });
}

/** Opens the database for one command, and closes it whatever happens. */
export async function withErrgraph<Result>(work: (errgraph: Errgraph) => Promise<Result>): Promise<Result> {
  const errgraph = await openErrgraph();
  try {
    return await work(errgraph);
  } finally {
    await errgraph.close();
  }
}
