export interface Statement {
  text: string;
  params: unknown[];
  rowsAs: "objects" | "arrays";
  /** Keep the parsed statement, and in time its plan, on the connection. */
  prepare: boolean;
  signal?: AbortSignal | undefined;
}

/** A snapshot only reads, and sees the database as it stood at its first statement. */
export type TransactionMode = "write" | "snapshot";

/** All that postgres.js and PGlite must each provide. Everything else is built once, on top of this. */
export interface Driver {
  query(statement: Statement): Promise<unknown[]>;
  /** `target` is a table with its column list, and `data` is in COPY's text format. */
  copy(target: string, data: Iterable<string>): Promise<void>;
  /** Inside a transaction, this makes a savepoint. */
  transaction<Result>(work: (driver: Driver) => Promise<Result>, mode: TransactionMode): Promise<Result>;
}

export interface Connection extends Driver {
  /** How many statements and transactions it can run side by side, look-ups aside. */
  size: number;
  /** For statements that an index answers at once. On Postgres, nothing slow runs on their connections. */
  lookUps: Driver;
  /** Set when it is a server's only connection, lent to this process. */
  borrowed?: boolean;
  close(): Promise<void>;
}

const INT8 = 20;
const NUMERIC = 1700;
const TIMESTAMPTZ = 1184;

/** Both drivers use these, so that raw rows hold the same types. Connections are set to UTC. */
export const VALUE_PARSERS: Record<number, (text: string) => unknown> = {
  [INT8]: Number,
  [NUMERIC]: Number,
  [TIMESTAMPTZ]: (text) => {
    const [, date, time, fraction = ""] = /^(\S+) ([\d:]+)(?:\.(\d+))?\+00$/.exec(text) ?? [];
    return date ? `${date}T${time}.${fraction.padEnd(3, "0").slice(0, 3)}Z` : text;
  },
};

/** PgBouncer passes these two on to whichever server connection it lends. */
export const FORMAT_SETTINGS: Record<string, string> = { TimeZone: "UTC", DateStyle: "ISO" };

/** JIT compilation takes longer than any of our statements runs. */
export const CONNECTION_SETTINGS: Record<string, string> = { ...FORMAT_SETTINGS, jit: "off" };
