import type { BackupEntry, BackupItem } from "../backup/items.js";
import type { Entry } from "../record/entry.js";
import { matchesRepo } from "../record/names.js";
import type { GraphWrite } from "../store/write-graph.js";
import type { ImportReport } from "./report.js";

export type SourceEntry = Entry | BackupEntry;

/** Sees each batch in its transaction, and gives the entries that may be stored. It may refuse the whole source. */
export type Admit = (write: GraphWrite, batch: SourceEntry[]) => Promise<SourceEntry[]>;

/** One input, stored whole or not at all. */
export interface Source {
  /** As the user knows it: a path, a URL or "standard input". */
  name: string;
  /** In bytes, where that is known beforehand. */
  size: number | null;
  /** Throws a UserFault if the input cannot be read to its end. */
  read(onBytes: (count: number) => void): AsyncIterable<SourceEntry> | Iterable<SourceEntry>;
  /** Set for a file that was only found in a folder: if it is in no format of ours, it is passed over. */
  incidental?: boolean;
  /** Set for the starter catalogue, whose records never replace others. */
  starter?: boolean;
  /** Set for a file of a dataset. Its records take this version, and may later be pruned. */
  datasetVersion?: string;
  admit?: Admit;
  /** Set for a file of `--replace`. Its records win over the repo's catalogue, whatever their dates. */
  replaces?: boolean;
  /** Runs in the source's transaction, after its last entry. What it returns is added to the report. */
  conclude?(write: GraphWrite, report: ImportReport): Promise<Partial<ImportReport>>;
}

/** With no patterns, every repo is selected. */
export function isSelected(patterns: string[], repo: string): boolean {
  return patterns.length === 0 || patterns.some((pattern) => matchesRepo(pattern, repo));
}

function repoOfItem({ kind, value }: BackupItem): string | null {
  if (kind === "repo") return value.name;
  if (kind === "page") return value.repoName;
  if (kind === "release") return value.repo;
  if (kind === "scanned") return value.error.record.repo;
  return kind === "error" ? value.record.repo : null;
}

function repoOf(entry: SourceEntry): string | null {
  if (entry.kind === "backup") return repoOfItem(entry.item);
  if (entry.kind === "repo") return entry.repo.repo;
  if (entry.kind === "scan" || entry.kind === "release") return entry.scan.repo;
  return entry.kind === "record" || entry.kind === "page" ? entry.record.repo : null;
}

/** Leaves out the records, pages and entries of other repos. `seen` collects the repos that were kept. */
export function selectRepos(source: Source, patterns: string[], seen: Set<string>): Source {
  if (patterns.length === 0) return source;
  return {
    ...source,
    async *read(onBytes): AsyncGenerator<SourceEntry> {
      for await (const entry of source.read(onBytes)) {
        const repo = repoOf(entry);
        if (repo !== null && !isSelected(patterns, repo)) continue;
        if (repo !== null) seen.add(repo);
        yield entry;
      }
    },
  };
}
