import type { Article } from "./article.js";
import type { ErrorRecord } from "./error-record.js";
import type { FieldProblem } from "./fields.js";
import type { RepoEntry } from "./repo-entry.js";
import type { PageFacts } from "./saved-page.js";
import type { ScanPart } from "./service.js";

/** Where in its file an entry stands. Lines count from 1, and a list's items from 0. */
export type Position = { line: number } | { index: number };

/** One thing read from a file: what every format produces, and the importer consumes. */
export type Entry = { position: Position } & (
  | { kind: "record"; record: ErrorRecord; datasetVersion: string | null }
  | { kind: "page"; record: ErrorRecord; page: PageFacts }
  | { kind: "repo"; repo: RepoEntry }
  | { kind: "article"; article: Article }
  | ScanPart
  | { kind: "rejected"; problem: FieldProblem }
);
