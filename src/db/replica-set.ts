import { codeOf } from "../record/faults.js";
import type { Connection, Driver } from "./driver.js";
import { type Replica, type ReplicaEvent, readState, watchReplica } from "./replica.js";

const QUERY_CANCELED = "57014";

export interface ReplicaSet {
  /** Drivers whose answers are no older than the revision. A snapshot's work may be run twice. */
  driversAt(revision: number): Driver & Pick<Connection, "lookUps">;
  close(): Promise<void>;
}

function readingFrom(
  replica: Replica,
  primary: Connection,
  revision: number,
): ReturnType<ReplicaSet["driversAt"]> {
  function read<Result>(work: (pool: Connection) => Promise<Result>): Promise<Result> {
    if (!replica.hasReached(revision)) return work(primary);
    return replica.use(work).catch((error: unknown) => {
      // What was too slow, or is no longer wanted, is not loaded onto the primary as well.
      if (codeOf(error) === QUERY_CANCELED) throw error;
      return work(primary);
    });
  }
  const driver: Driver = {
    query: (statement) => read((pool) => pool.query(statement)),
    copy: primary.copy,
    transaction: (work, mode) =>
      mode === "snapshot" ? read((pool) => pool.transaction(work, mode)) : primary.transaction(work, mode),
  };
  return {
    ...driver,
    lookUps: { ...driver, query: (statement) => read((pool) => pool.lookUps.query(statement)) },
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
