import { type DatabaseLocation, DEFAULT_PATIENCE } from "./db/opening.js";
import type { SyncSettings } from "./import/options.js";
import { UserFault } from "./record/faults.js";
import { DEFAULT_SIGHTING_DAYS } from "./record/sighting.js";
import { type Environment, read, readChoice, readInteger, readList } from "./settings/environment.js";
import { type HttpSettings, readHttp } from "./settings/http.js";
import { readSync } from "./settings/sync.js";

export type { Environment };

export interface Settings {
  database: DatabaseLocation;
  /** How long a write waits for its turn. 0 for no limit. */
  writeWaitSeconds: number;
  host: string;
  port: number;
  logLevel: string;
  sightingDays: number;
  http: HttpSettings;
  sync: SyncSettings | null;
}

/** As libpq reads it, which `URL` cannot: several hosts may each have a port, and a socket's user needs no host. */
const HOST = String.raw`(?:\[[^\]/]*\]|[^:,/?@]*)(?::\d{0,5})?`;
const POSTGRES_URL = new RegExp(`^postgres(?:ql)?://(?:[^/?]*@)?${HOST}(?:,${HOST})*(?:[/?]|$)`);

/** The value is never repeated in the message: it holds the password. */
function checkPostgresUrl(what: string, url: string): string {
  if (POSTGRES_URL.test(url)) return url;
  throw new UserFault(
    `${what} is not a Postgres URL. Write it as postgres://user:password@host:5432/database, and percent-encode any of @ / ? # % , in the password.`,
  );
}

function readDatabase(env: Environment): DatabaseLocation {
  const url = read(env, "DATABASE_URL");
  const replicaUrls = readList(env, "DATABASE_REPLICA_URLS").map((replica, index) =>
    checkPostgresUrl(`Item ${index + 1} of DATABASE_REPLICA_URLS`, replica),
  );
  if (url !== undefined) return { kind: "postgres", url: checkPostgresUrl("DATABASE_URL", url), replicaUrls };
  if (replicaUrls.length > 0)
    throw new UserFault("DATABASE_REPLICA_URLS is set, but not DATABASE_URL. Set that to the primary.");
  return { kind: "embedded", dataDir: read(env, "ERRGRAPH_DATA_DIR") ?? ".errgraph" };
}

/** Throws a UserFault that names the first bad setting. */
export function readSettings(env: Environment): Settings {
  return {
    database: readDatabase(env),
    writeWaitSeconds: readInteger(
      env,
      "ERRGRAPH_WRITE_WAIT_SECONDS",
      DEFAULT_PATIENCE.maxWaitSeconds,
      86_400,
    ),
    host: read(env, "HOST") ?? "127.0.0.1",
    port: readInteger(env, "PORT", 4000, 65_535),
    logLevel: readChoice(env, "ERRGRAPH_LOG_LEVEL", ["info", "debug", "warn", "error", "silent"]),
    sightingDays: readInteger(env, "ERRGRAPH_SIGHTING_DAYS", DEFAULT_SIGHTING_DAYS, 3_660, 1),
    http: readHttp(env),
    sync: readSync(env),
  };
}
