import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import pLimit from "p-limit";
import postgres from "postgres";
import { codeOf, messageOf, UserFault } from "../record/faults.js";
import {
  CONNECTION_SETTINGS,
  type Connection,
  type Driver,
  FORMAT_SETTINGS,
  type Statement,
  VALUE_PARSERS,
} from "./driver.js";
import { explainFault } from "./faults.js";

const OLDEST_POSTGRES = 15;
const CONNECT_TIMEOUT_SECONDS = 10;
/** The default grows to 20 s, for which a server would stay down after its database has come back. */
const RECONNECT_SECONDS = 0.5;
const CLOSE_TIMEOUT_SECONDS = 5;
/** A writer keeps its connection while it waits for an import's lock. The rest of the pool is for readers. */
const WRITERS_SHARE = 0.3;
const LOOK_UPS_SHARE = 0.25;

type Client = Pick<postgres.Sql, "unsafe">;

const fail = (error: unknown): Promise<never> => Promise.reject(explainFault(error));

type Run = (client: Client, statement: Statement) => Promise<unknown[]>;

const runDirectly: Run = (client, { text, params, rowsAs, prepare, signal }) => {
  const query = client.unsafe(text, params as postgres.ParameterOrJSON<never>[], { prepare }).signal(signal);
  return (rowsAs === "arrays" ? query.values() : query).catch(fail);
};

/**
 * postgres.js hangs up as it sends a cancel request, and PgBouncer 1.18 then drops the request, or crashes.
 * So a statement is marked, and cancelled by another that finds it by that mark.
 */
function runThroughPooler(canceller: Client): Run {
  return (client, statement) => {
    const { signal } = statement;
    if (!signal || signal.aborted) return runDirectly(client, statement);
    const mark = `/* ${randomUUID()} */`;
    const cancel = (): void => {
      const text =
        "select pg_cancel_backend(pid) from pg_stat_activity where state = 'active' and starts_with(query, $1)";
      // If this fails too, the statement merely runs to its end.
      canceller.unsafe(text, [mark]).catch(() => {});
    };
    signal.addEventListener("abort", cancel);
    return runDirectly(client, { ...statement, text: mark + statement.text, signal: undefined }).finally(() =>
      signal.removeEventListener("abort", cancel),
    );
  };
}

function createDriver(client: Client, run: Run, transaction: Driver["transaction"]): Driver {
  return {
    query: (statement) => run(client, statement),
    async copy(target, data): Promise<void> {
      const stream = await client.unsafe(`copy ${target} from stdin`).writable().catch(fail);
      await pipeline(Readable.from(data), stream).catch(fail);
    },
    transaction,
  };
}

/** `open` is postgres.js's `begin` or `savepoint`. */
async function runTransaction<Result>(
  open: (body: (tx: postgres.TransactionSql) => Promise<void>) => Promise<unknown>,
  run: Run,
  work: (tx: Driver) => Promise<Result>,
): Promise<Result> {
  let outcome: { result: Result } | { error: unknown } | undefined;
  await open(async (tx) => {
    const driver = createDriver(tx, run, (inner) => runTransaction((body) => tx.savepoint(body), run, inner));
    outcome = await work(driver).then(
      (result) => ({ result }),
      (error: unknown) => ({ error }),
    );
    if ("error" in outcome) throw outcome.error;
    // The work's own failure, such as a closed pipe, must not be taken for a lost connection.
  }).catch((error: unknown) => (outcome && "error" in outcome ? Promise.reject(outcome.error) : fail(error)));
  return (outcome as { result: Result }).result;
}

type ClientOptions = postgres.Options<Record<string, never>>;

const DIRECT: ClientOptions = { connection: { application_name: "errgraph", ...CONNECTION_SETTINGS } };

/**
 * A pooler refuses `jit` at start-up, and lends another server connection for each transaction. So a prepared
 * statement would be gone, and a statement sent behind another can lose its answer.
 */
const THROUGH_POOLER: ClientOptions = {
  connection: { application_name: "errgraph", ...FORMAT_SETTINGS },
  prepare: false,
  max_pipeline: 1,
};

/** postgres.js drops a URL's port when the parameter `host` replaces its host. libpq keeps it. */
function keepingPort(url: string): string {
  const port = /^\w+:\/\/[^/?]*:(\d+)[/?]/.exec(url)?.[1];
  return port && /[?&]host=/.test(url) && !/[?&]port=/.test(url) ? `${url}&port=${port}` : url;
}

function createClient(url: string, options: ClientOptions): postgres.Sql {
  const types = Object.entries(VALUE_PARSERS).map(([oid, parse]) => [
    `oid${oid}`,
    { to: Number(oid), from: [Number(oid)], serialize: String, parse },
  ]);
  try {
    return postgres(keepingPort(url), {
      connect_timeout: CONNECT_TIMEOUT_SECONDS,
      backoff: RECONNECT_SECONDS,
      onnotice: () => {},
      types: Object.fromEntries(types),
      ...options,
    });
  } catch (error) {
    // It reads the files of sslrootcert, sslcert and sslkey here.
    throw new UserFault(`A parameter of the Postgres URL cannot be used: ${messageOf(error)}. Correct it.`);
  }
}

const REMEDIES: Record<string, string> = {
  ECONNREFUSED: "nothing listens there. Start Postgres, or correct DATABASE_URL",
  ENOENT: "there is no such socket. Start Postgres, or correct DATABASE_URL",
  ENOTFOUND: "the host name is unknown. Correct DATABASE_URL",
  EAI_AGAIN: "the host name could not be looked up. Check DNS, or correct DATABASE_URL",
  CONNECT_TIMEOUT: `no answer in ${CONNECT_TIMEOUT_SECONDS} s. Check the network, or correct DATABASE_URL`,
  "28P01": "the user name or password was refused. Correct them in DATABASE_URL",
  "3D000": "the database does not exist. Create it with createdb, or correct DATABASE_URL",
};

/** Where a URL leads, without its password. */
export function addressOf(url: string): string {
  const { path, host, port } = createClient(url, {}).options;
  return path || host.map((name, index) => `${name}:${port[index]}`).join(",");
}

/** Checks the server over a connection of its own, and says whether a pooler stands in between. */
async function probe(url: string, signal?: AbortSignal): Promise<{ isPooled: boolean; max: number }> {
  const client = createClient(url, { ...THROUGH_POOLER, fetch_types: false });
  const place = `Postgres at ${addressOf(url)}/${client.options.database}`;
  const end = (): Promise<void> => client.end({ timeout: 0 });
  signal?.addEventListener("abort", end);
  const rows = await client`
    select current_setting('server_version_num')::int / 10000 as major,
           current_setting('server_encoding') as encoding, pg_backend_pid() as pid`
    .catch((error: unknown) => {
      const remedy = REMEDIES[codeOf(error) ?? ""] ?? `${messageOf(error)}. Check DATABASE_URL`;
      throw new UserFault(`Cannot connect to ${place}: ${remedy}.`);
    })
    .finally(() => {
      signal?.removeEventListener("abort", end);
      return client.end();
    });
  const { major, encoding, pid } = rows[0] ?? {};
  if (major < OLDEST_POSTGRES)
    throw new UserFault(`${place} is version ${major}. Use ${OLDEST_POSTGRES} or later.`);
  if (encoding !== "UTF8")
    throw new UserFault(
      `${place} has the encoding ${encoding}. Make a database with createdb -E UTF8 -T template0.`,
    );
  // Postgres announces its process id at start-up, and a pooler makes one up. `max` is 10, or the URL's.
  return { isPooled: rows.state.pid !== pid, max: client.options.max };
}

/** postgres.js would send a statement behind a running one, however slow. Here it waits for a free connection. */
function queuedDriver(client: postgres.Sql, run: Run, maxWriters: number, isPooled: boolean): Driver {
  const inTurn = pLimit(client.options.max);
  const amongWriters = pLimit(maxWriters);
  const begin = <Result>(options: string, work: (tx: Driver) => Promise<Result>): Promise<Result> =>
    inTurn(() =>
      runTransaction(
        (body) =>
          client.begin(options, (tx) => (isPooled ? tx`set local jit = off`.then(() => body(tx)) : body(tx))),
        run,
        work,
      ),
    );
  const driver = createDriver(client, run, (work, mode) =>
    mode === "snapshot"
      ? begin("isolation level repeatable read read only", work)
      : amongWriters(() => begin("isolation level read committed", work)),
  );
  return { ...driver, query: (statement) => inTurn(driver.query, statement) };
}

export async function connectToPostgres(
  url: string,
  { signal, onDisconnect = () => {} }: { signal?: AbortSignal; onDisconnect?: () => void } = {},
): Promise<Connection> {
  const { isPooled, max } = await probe(url, signal);
  const options = { ...(isPooled ? THROUGH_POOLER : DIRECT), onclose: onDisconnect };
  const reserved = Math.floor(max * LOOK_UPS_SHARE);
  const main = createClient(url, { ...options, max: max - reserved });
  const quick = reserved > 0 ? createClient(url, { ...options, max: reserved }) : main;
  const run = isPooled ? runThroughPooler(quick) : runDirectly;
  const driver = queuedDriver(main, run, Math.ceil(max * WRITERS_SHARE), isPooled);
  return {
    ...driver,
    size: max - reserved,
    lookUps: createDriver(quick, run, driver.transaction),
    async close(): Promise<void> {
      await Promise.all([main, quick].map((client) => client.end({ timeout: CLOSE_TIMEOUT_SECONDS })));
    },
  };
}
