import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import pLimit from "p-limit";
import postgres from "postgres";
import { codeOf, messageOf, UserFault } from "../record/faults.js";
import { CONNECTION_SETTINGS, type Connection, type Driver, VALUE_PARSERS } from "./driver.js";

const OLDEST_POSTGRES = 15;
const CONNECT_TIMEOUT_SECONDS = 10;
/** The default grows to 20 s, for which a server would stay down after its database has come back. */
const RECONNECT_SECONDS = 0.5;
const CLOSE_TIMEOUT_SECONDS = 5;
/** A writer keeps its connection while it waits for an import's lock. The rest of the pool is for readers. */
const WRITERS_SHARE = 0.3;
const LOOK_UPS_SHARE = 0.25;

type Client = Pick<postgres.Sql, "unsafe">;

function createDriver(client: Client, transaction: Driver["transaction"]): Driver {
  return {
    query({ text, params, rowsAs, prepare, signal }): Promise<unknown[]> {
      const query = client
        .unsafe(text, params as postgres.ParameterOrJSON<never>[], { prepare })
        .signal(signal);
      return rowsAs === "arrays" ? query.values() : query;
    },
    async copy(target, data): Promise<void> {
      await pipeline(Readable.from(data), await client.unsafe(`copy ${target} from stdin`).writable());
    },
    transaction,
  };
}

// postgres.js awaits the items of an array that a transaction returns, so results travel in an object.
function transactionDriver(tx: postgres.TransactionSql): Driver {
  return createDriver(tx, async (work) => {
    const { result } = await tx.savepoint(async (inner) => ({
      result: await work(transactionDriver(inner)),
    }));
    return result;
  });
}

function createClient(url: string, max: number, onDisconnect: () => void): postgres.Sql {
  const types = Object.entries(VALUE_PARSERS).map(([oid, parse]) => [
    `oid${oid}`,
    { to: Number(oid), from: [Number(oid)], serialize: String, parse },
  ]);
  return postgres(url, {
    max,
    connect_timeout: CONNECT_TIMEOUT_SECONDS,
    backoff: RECONNECT_SECONDS,
    onnotice: () => {},
    onclose: onDisconnect,
    connection: { application_name: "errgraph", ...CONNECTION_SETTINGS },
    types: Object.fromEntries(types),
  });
}

const REMEDIES: Record<string, string> = {
  ECONNREFUSED: "nothing listens there. Start Postgres, or correct DATABASE_URL",
  ENOTFOUND: "the host name is unknown. Correct DATABASE_URL",
  EAI_AGAIN: "the host name could not be looked up. Check DNS, or correct DATABASE_URL",
  CONNECT_TIMEOUT: `no answer in ${CONNECT_TIMEOUT_SECONDS} s. Check the network, or correct DATABASE_URL`,
  "28P01": "the user name or password was refused. Correct them in DATABASE_URL",
  "3D000": "the database does not exist. Create it with createdb, or correct DATABASE_URL",
};

/** Built from the parsed options, never from the URL, which holds the password. */
function describeServer({ options }: postgres.Sql): string {
  return `Postgres at ${options.host[0]}:${options.port[0]}/${options.database}`;
}

async function checkServer(client: postgres.Sql): Promise<void> {
  const [server] = await client`
    select current_setting('server_version_num')::int / 10000 as major,
           current_setting('server_encoding') as encoding
  `.catch((error: unknown) => {
    const remedy = REMEDIES[codeOf(error) ?? ""] ?? `${messageOf(error)}. Check DATABASE_URL`;
    throw new UserFault(`Cannot connect to ${describeServer(client)}: ${remedy}.`);
  });
  if (server?.major < OLDEST_POSTGRES) {
    throw new UserFault(
      `${describeServer(client)} is version ${server?.major}. Use ${OLDEST_POSTGRES} or later.`,
    );
  }
  if (server?.encoding !== "UTF8") {
    throw new UserFault(
      `${describeServer(client)} has the encoding ${server?.encoding}. Make a database with createdb -E UTF8 -T template0.`,
    );
  }
}

/** postgres.js would send a statement behind a running one, however slow. Here it waits for a free connection. */
function queuedDriver(client: postgres.Sql, maxWriters: number): Driver {
  const inTurn = pLimit(client.options.max);
  const amongWriters = pLimit(maxWriters);
  async function begin<Result>(options: string, work: (tx: Driver) => Promise<Result>): Promise<Result> {
    const { result } = await inTurn(() =>
      client.begin(options, async (tx) => ({ result: await work(transactionDriver(tx)) })),
    );
    return result;
  }
  const driver = createDriver(client, (work, mode) =>
    mode === "snapshot"
      ? begin("isolation level repeatable read read only", work)
      : amongWriters(() => begin("isolation level read committed", work)),
  );
  return { ...driver, query: (statement) => inTurn(driver.query, statement) };
}

/** Connects only when it is used, so the server need not be up yet. */
export function createPool(
  url: string,
  onDisconnect = (): void => {},
): Connection & { check(): Promise<void> } {
  // 10, unless the URL has `?max=`.
  const { max } = postgres(url).options;
  const reserved = Math.floor(max * LOOK_UPS_SHARE);
  const main = createClient(url, max - reserved, onDisconnect);
  const quick = reserved > 0 ? createClient(url, reserved, onDisconnect) : main;
  const driver = queuedDriver(main, Math.ceil(max * WRITERS_SHARE));
  return {
    ...driver,
    size: max - reserved,
    lookUps: createDriver(quick, driver.transaction),
    check: () => checkServer(main),
    async close(): Promise<void> {
      await Promise.all([main, quick].map((client) => client.end({ timeout: CLOSE_TIMEOUT_SECONDS })));
    },
  };
}

export async function connectToPostgres(url: string): Promise<Connection> {
  const pool = createPool(url);
  try {
    await pool.check();
  } catch (error) {
    await pool.close();
    throw error;
  }
  return pool;
}
