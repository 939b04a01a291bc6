// One read replica, and what this process knows of how far it has come.
import { messageOf } from "../record/faults.js";
import type { Connection, Driver, Statement } from "./driver.js";
import { createPool } from "./postgres.js";

const POLL_INTERVAL_MS = 200;
const POLL_TIMEOUT_MS = 1_000;
const UNKNOWN = -1;

/** When the tables were made tells this graph's replica from another database, whose revisions mean nothing. */
const STATE: Statement = {
  text: "select revision, (select min(applied_at)::text from errgraph_migrations) as created from graph_state",
  params: [],
  rowsAs: "objects",
  prepare: true,
};

interface State {
  revision: number;
  created: string;
}

export async function readState(driver: Driver, signal?: AbortSignal): Promise<State | undefined> {
  return (await driver.query({ ...STATE, signal }))[0] as State | undefined;
}

export interface ReplicaEvent {
  /** Its host and port. */
  replica: string;
  /** Why it is passed over, or null when it is in use again. */
  fault: string | null;
}

export interface Replica {
  hasReached(revision: number): boolean;
  /** Rejects as soon as the replica is given up on, so that no request waits for one that hangs. */
  use<Result>(work: (pool: Connection) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export function watchReplica(
  url: string,
  created: string | undefined,
  onEvent: (event: ReplicaEvent) => void,
): Replica {
  const waiting = new Set<(reason: Error) => void>();
  let revision = UNKNOWN;
  let reportedFault: string | null = null;
  let nextPoll: NodeJS.Timeout | undefined;
  let closed = false;

  function giveUp(reason: Error): void {
    revision = UNKNOWN;
    for (const reject of waiting) reject(reason);
    waiting.clear();
  }

  // A replica that restarts may come back at an earlier revision, so a lost connection voids what is known.
  const pool = createPool(url, () => giveUp(new Error("the connection was lost")));

  function use<Result>(work: (pool: Connection) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      work(pool)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  }

  function report(fault: string | null): void {
    if (!closed && (fault === null) !== (reportedFault === null))
      onEvent({ replica: new URL(url).host, fault });
    reportedFault = fault;
  }

  async function poll(): Promise<void> {
    const abandoned = new AbortController();
    const timeout = setTimeout(() => {
      giveUp(new Error(`no answer in ${POLL_TIMEOUT_MS} ms`));
      abandoned.abort();
    }, POLL_TIMEOUT_MS);
    try {
      const state = await use(({ lookUps }) => readState(lookUps, abandoned.signal));
      if (!state || state.created !== created) throw new Error("it is no replica of DATABASE_URL");
      revision = state.revision;
      report(null);
    } catch (error) {
      revision = UNKNOWN;
      report(messageOf(error));
    }
    clearTimeout(timeout);
    if (!closed) nextPoll = setTimeout(poll, POLL_INTERVAL_MS).unref();
  }
  void poll();

  return {
    hasReached: (wanted) => revision >= wanted,
    use,
    close: () => {
      closed = true;
      clearTimeout(nextPoll);
      return pool.close();
    },
  };
}
