import type { Connection, Driver } from "./driver.js";
import { openEmbedded } from "./embedded/open.js";
import { migrate } from "./migrate.js";
import type { DatabaseLocation, MigrationResult, Patience } from "./opening.js";
import { connectToPostgres } from "./postgres.js";
import { openReplicaSet, type ReplicaEvent } from "./replicas.js";
import { Session } from "./session.js";

export interface Database {
  kind: DatabaseLocation["kind"];
  /** Whether it is reached through a running server, which each transaction keeps waiting. */
  borrowed: boolean;
  session: Session;
  /** For statements that an index answers at once. On Postgres they never wait behind a slow one. */
  lookUps: Session;
  /** How many other statements can run side by side. */
  connections: number;
  /** For reading, from a replica where one has reached the revision. */
  sessionsAt(revision: number): Pick<Database, "session" | "lookUps">;
  /** What opening it had to do. */
  migration: MigrationResult;
  close(): Promise<void>;
}

export interface DatabaseOptions {
  /** Lets other processes work on an embedded database through this one. */
  serving?: boolean | undefined;
  /** Called with the text of each statement, before it runs. */
  onStatement?: ((text: string) => void) | undefined;
  patience?: Patience;
  /** Runs in the transaction that makes a new database's tables. */
  onCreate?: ((tx: Session) => Promise<void>) | undefined;
  onReplicaEvent?: (event: ReplicaEvent) => void;
}

function observe(driver: Driver, onStatement: (text: string) => void): Driver {
  return {
    query(statement): Promise<unknown[]> {
      onStatement(statement.text);
      return driver.query(statement);
    },
    copy: driver.copy,
    transaction: (work, mode) => driver.transaction((tx) => work(observe(tx, onStatement)), mode),
  };
}

function connect(location: DatabaseLocation, options: DatabaseOptions): Promise<Connection> {
  return location.kind === "postgres"
    ? connectToPostgres(location.url)
    : openEmbedded(location.dataDir, options.serving ?? false);
}

/** Connects, and brings the tables up to date. */
export async function openDatabase(
  location: DatabaseLocation,
  options: DatabaseOptions = {},
): Promise<Database> {
  const connection = await connect(location, options);
  const { onStatement, onReplicaEvent = () => {} } = options;
  const sessionOn = (driver: Driver): Session =>
    new Session(onStatement ? observe(driver, onStatement) : driver, options.patience);
  const session = sessionOn(connection);
  try {
    const migration = await migrate(session, options.onCreate);
    const replicaUrls = location.kind === "postgres" ? (location.replicaUrls ?? []) : [];
    const replicas = await openReplicaSet(connection, replicaUrls, onReplicaEvent);
    return {
      kind: location.kind,
      borrowed: connection.borrowed ?? false,
      session,
      lookUps: sessionOn(connection.lookUps),
      connections: connection.size,
      sessionsAt: (revision) => {
        const driver = replicas.driversAt(revision);
        return { session: sessionOn(driver), lookUps: sessionOn(driver.lookUps) };
      },
      migration,
      close: () => replicas.close().finally(connection.close),
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
