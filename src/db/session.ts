import { type SQL, sql } from "drizzle-orm";
import { type PgColumn, PgDialect, type PgTable } from "drizzle-orm/pg-core";
import { drizzle, type PgRemoteDatabase } from "drizzle-orm/pg-proxy";
import { unwrapFault } from "../record/faults.js";
import { copyRows, withWriteBehind } from "./copy.js";
import type { Driver, TransactionMode } from "./driver.js";
import { DEFAULT_PATIENCE, type Patience } from "./opening.js";

const CASING = "snake_case";
const dialect = new PgDialect({ casing: CASING });

/**
 * The way to the database, alike on Postgres and PGlite, inside a transaction or not. In raw rows,
 * every number is a `number`, and a timestamp is ISO 8601 text.
 */
export class Session {
  private builder: PgRemoteDatabase | undefined;

  constructor(
    private readonly driver: Driver,
    readonly patience: Patience = DEFAULT_PATIENCE,
    private readonly signal?: AbortSignal,
  ) {}

  /** Drizzle's typed query builder. Use this session's `transaction`, not the builder's. */
  get orm(): PgRemoteDatabase {
    const { driver, signal } = this;
    this.builder ??= drizzle(
      async (text, params, method) => {
        const rowsAs = method === "all" ? "arrays" : "objects";
        return { rows: await driver.query({ text, params, rowsAs, prepare: false, signal }) };
      },
      { casing: CASING },
      () => dialect,
    );
    return this.builder;
  }

  /** Runs a statement, planned for these very values. */
  rows<Row>(query: SQL): Promise<Row[]> {
    return this.run(query, false);
  }

  /** For a frequent statement whose text never varies and whose best plan does not depend on its values. */
  preparedRows<Row>(query: SQL): Promise<Row[]> {
    return this.run(query, true);
  }

  /** Bulk-loads rows that all have the same properties. In a transaction, a later call may report its failure. */
  copy<Table extends PgTable>(table: Table, rows: Iterable<Table["$inferInsert"]>): Promise<void> {
    return copyRows(this.driver, table, rows);
  }

  /** Inside `work`, use only the session that it is given: the embedded database has one connection. */
  transaction<Result>(
    work: (tx: Session) => Promise<Result>,
    mode: TransactionMode = "write",
  ): Promise<Result> {
    const { driver, patience, signal } = this;
    return driver
      .transaction(
        (tx) => withWriteBehind(tx, (queuing) => work(new Session(queuing, patience, signal))),
        mode,
      )
      .catch((error: unknown) => Promise.reject(unwrapFault(error)));
  }

  /** The same session, whose statements are cancelled when the signal aborts. */
  until(signal: AbortSignal | undefined): Session {
    return new Session(this.driver, this.patience, signal);
  }

  /** The same session, whose writes wait differently for their turn. */
  withPatience(changes: Partial<Patience>): Session {
    return new Session(this.driver, { ...this.patience, ...changes }, this.signal);
  }

  /** The same session, whose statements and transactions are each started by `start`, when it sees fit. */
  through(start: <Result>(run: () => Promise<Result>) => Promise<Result>): Session {
    const { driver } = this;
    const started: Driver = {
      query: (statement) => start(() => driver.query(statement)),
      copy: driver.copy,
      transaction: (work, mode) => start(() => driver.transaction(work, mode)),
    };
    return new Session(started, this.patience, this.signal);
  }

  private run<Row>(query: SQL, prepare: boolean): Promise<Row[]> {
    const { sql: text, params } = dialect.sqlToQuery(query);
    return this.driver.query({ text, params, rowsAs: "objects", prepare, signal: this.signal }) as Promise<
      Row[]
    >;
  }
}

/** One parameter for the whole list: drizzle would spread it, and a statement takes 65,534 at most. */
export function intArray(values: Iterable<number | null>): SQL {
  return sql`${sql.param([...values])}::int[]`;
}

export function textArray(values: Iterable<string | null>): SQL {
  return sql`${sql.param([...values])}::text[]`;
}

/** An item of a select list for raw SQL, which gives a column the name of its property. */
export function renderColumn(property: string, column: PgColumn): string {
  return dialect.sqlToQuery(sql`${column} as ${sql.identifier(property)}`).sql;
}

/** Rendered once, here, and not again for each statement. */
export function selectList(columns: Record<string, PgColumn>): SQL {
  return sql.raw(
    Object.entries(columns)
      .map(([property, column]) => renderColumn(property, column))
      .join(", "),
  );
}
