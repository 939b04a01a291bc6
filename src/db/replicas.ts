// Read replicas: how far each has come, and which one a request may read from.
import { codeOf, messageOf } from "../record/faults.js";
import type { Connection, Driver, Statement } from "./driver.js";
import { addressOf, connectToPostgres } from "./postgres.js";

const POLL_INTERVAL_MS = 200;
const POLL_TIMEOUT_MS = 1_000;
const UNKNOWN = -1;

/** `created` is the same on the primary and its replicas, and differs on any other database. */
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

async function readState(driver: Driver, signal?: AbortSignal): Promise<State | undefined> {
  return (await driver.query({ ...STATE, signal }))[0] as State | undefined;
}

export interface ReplicaEvent {
  /** Its host and port. */
  replica: string;
  /** Why it is passed over, or null when it is in use again. */
  fault: string | null;
}

interface Replica {
  hasReached(revision: number): boolean;
  /** Rejects as soon as the replica is given up on, so that no request waits for one that hangs. */
  use<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

function watchReplica(
  url: string,
  created: string | undefined,
  onEvent: (event: ReplicaEvent) => void,
): Replica {
  const waiting = new Set<(reason: Error) => void>();
  let revision = UNKNOWN;
  let reportedFault: string | null = null;
  let nextPoll: NodeJS.Timeout | undefined;
  let connecting: Promise<Connection> | undefined;
  const closing = new AbortController();
  const { signal } = closing;
  const replica = addressOf(url);

  function giveUp(reason: Error): void {
    revision = UNKNOWN;
    for (const reject of waiting) reject(reason);
    waiting.clear();
  }

  /** The replica need not be up when the server starts. */
  function connect(): Promise<Connection> {
    // One that restarts may come back at an earlier revision, so that is forgotten with the connection.
    const onDisconnect = (): void => giveUp(new Error("the connection was lost"));
    connecting ??= connectToPostgres(url, { signal, onDisconnect }).catch((error: unknown) => {
      connecting = undefined;
      throw error;
    });
    return connecting;
  }

  function use<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      connect()
        .then(work)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  }

  function report(fault: string | null): void {
    if (!signal.aborted && (fault === null) !== (reportedFault === null)) onEvent({ replica, fault });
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
    if (!signal.aborted) nextPoll = setTimeout(poll, POLL_INTERVAL_MS).unref();
  }
  void poll();

  return {
    hasReached: (wanted) => revision >= wanted,
    use,
    close: async () => {
      closing.abort();
      clearTimeout(nextPoll);
      await connecting?.then(
        (connection) => connection.close(),
        () => {},
      );
    },
  };
}

const QUERY_CANCELED = "57014";

interface ReplicaSet {
  /** Drivers whose answers are no older than the revision. A snapshot's work may be run twice. */
  driversAt(revision: number): Driver & Pick<Connection, "lookUps">;
  close(): Promise<void>;
}

function readingFrom(
  replica: Replica,
  primary: Connection,
  revision: number,
): ReturnType<ReplicaSet["driversAt"]> {
  function read<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    if (!replica.hasReached(revision)) return work(primary);
    return replica.use(work).catch((error: unknown) => {
      // What was too slow, or is no longer wanted, is not loaded onto the primary as well.
      if (codeOf(error) === QUERY_CANCELED) throw error;
      return work(primary);
    });
  }
  const driver: Driver = {
    query: (statement) => read((connection) => connection.query(statement)),
    copy: primary.copy,
    transaction: (work, mode) =>
      mode === "snapshot"
        ? read((connection) => connection.transaction(work, mode))
        : primary.transaction(work, mode),
  };
  return {
    ...driver,
    lookUps: { ...driver, query: (statement) => read((connection) => connection.lookUps.query(statement)) },
  };
}

/** The replicas take turns. One that lags, fails or hangs is passed over, for the primary if need be. */
export async function openReplicaSet(
  primary: Connection,
  urls: string[],
  onEvent: (event: ReplicaEvent) => void,
): Promise<ReplicaSet> {
  const created = urls.length > 0 ? (await readState(primary))?.created : undefined;
  const replicas = urls.map((url) => watchReplica(url, created, onEvent));
  let turn = 0;
  return {
    driversAt: (revision) => {
      const current = replicas.filter((replica) => replica.hasReached(revision));
      const replica = current[turn++ % current.length];
      return replica ? readingFrom(replica, primary, revision) : primary;
    },
    close: async () => {
      await Promise.all(replicas.map((replica) => replica.close()));
    },
  };
}
