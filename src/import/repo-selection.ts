import type { BackupItem } from "../record/backup-item.js";
import type { Entry } from "../record/entry.js";
import { foldRepoName } from "../record/names.js";
import type { Source } from "./source.js";

export function matchesRepo(pattern: string, repo: string): boolean {
  const name = foldRepoName(repo);
  return [name, name.replace(/\/.*/, "/*")].includes(foldRepoName(pattern.trim()));
}

/** With no patterns, every repo is selected. */
export function isSelected(patterns: string[], repo: string): boolean {
  return patterns.length === 0 || patterns.some((pattern) => matchesRepo(pattern, repo));
}

function repoOfItem({ kind, value }: BackupItem): string | null {
  if (kind === "repo") return value.name;
  if (kind === "page") return value.repoName;
  return kind === "error" ? value.record.repo : null;
}

function repoOf(entry: Entry): string | null {
  if (entry.kind === "backup") return repoOfItem(entry.item);
  if (entry.kind === "repo") return entry.repo.repo;
  return entry.kind === "record" || entry.kind === "page" ? entry.record.repo : null;
}

/** Leaves out the records, pages and entries of other repos. `seen` collects the repos that were kept. */
export function selectRepos(source: Source, patterns: string[], seen: Set<string>): Source {
  if (patterns.length === 0) return source;
  return {
    ...source,
    async *read(onBytes): AsyncGenerator<Entry> {
      for await (const entry of source.read(onBytes)) {
        const repo = repoOf(entry);
        if (repo !== null && !isSelected(patterns, repo)) continue;
        if (repo !== null) seen.add(repo);
        yield entry;
      }
    },
  };
}
