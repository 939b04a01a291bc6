import type { Entry } from "../record/entry.js";
import type { GraphWrite } from "../store/graph-write.js";
import type { ImportReport } from "./import-report.js";

/** One input, stored whole or not at all. */
export interface Source {
  /** As the user knows it: a path, a URL or "standard input". */
  name: string;
  /** In bytes, where that is known beforehand. */
  size: number | null;
  /** Throws a UserFault if the input cannot be read to its end. */
  read(onBytes: (count: number) => void): AsyncIterable<Entry> | Iterable<Entry>;
  /** Set for a file that was only found in a folder: if it is in no format of ours, it is passed over. */
  incidental?: boolean;
  starter?: boolean;
  /** Set for a file of a dataset. Its records take this version, and may later be pruned. */
  datasetVersion?: string;
  /** Runs in the source's transaction, after its last entry. What it returns is added to the report. */
  conclude?(write: GraphWrite, report: ImportReport): Promise<Partial<ImportReport>>;
}
