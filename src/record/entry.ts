import type { Article } from "./article.js";
import type { ErrorRecord } from "./error-record.js";
import type { FieldProblem } from "./fields.js";
import type { RepoEntry } from "./repo-entry.js";
import type { PageFacts } from "./saved-page.js";
import type { ScanPart } from "./service.js";

/** Where in its file an entry stands. Lines count from 1, and a list's items from 0. A path is a catalogue's keys, or a sheet and row. */
export type Position = { line: number } | { index: number } | { path: string };

export function describePosition(position: Position): string {
  if ("path" in position) return position.path;
  return "line" in position ? `line ${position.line}` : `index ${position.index}`;
}

/** One thing read from a file: what every format produces, and the importer consumes. */
export type Entry = { position: Position } & (
  | { kind: "record"; record: ErrorRecord; datasetVersion: string | null }
  | { kind: "page"; record: ErrorRecord; page: PageFacts }
  | { kind: "repo"; repo: RepoEntry }
  | { kind: "article"; article: Article }
  | ScanPart
  | { kind: "rejected"; problem: FieldProblem }
);
