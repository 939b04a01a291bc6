import type { ErrorRecord } from "../record/error-record.js";
import type { Session } from "./session.js";

/** A record, and the key of its row in `errors`. */
export interface StoredError {
  key: number;
  record: ErrorRecord;
}

/** What every write has left, or only this transaction. */
export type Backlog = "all" | "own";

/** Rows that JavaScript makes from the records. Each method runs in a transaction that holds the write lock. */
export interface DerivedIndex {
  /** Its version is stored under this name. */
  name: string;
  /** Raise it whenever the same records would give other rows. Databases then rebuild the index on opening. */
  version: number;
  /** Takes in errors that were just stored. Use only COPY: any other statement would hold up the import. */
  add(tx: Session, errors: StoredError[]): Promise<void>;
  /** Does what `add` left for later, and says whether any answer may have changed. */
  settle?(tx: Session, backlog: Backlog): Promise<boolean>;
  /** Replaces all its rows. With DELETE and not TRUNCATE, so that readers see the old ones until the commit. */
  rebuild(tx: Session, allErrors: AsyncIterable<StoredError[]>): Promise<void>;
}
