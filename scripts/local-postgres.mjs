// A Postgres cluster of one's own on loopback, with its default durability, for drills that stop, freeze and kill it.
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import postgres from "postgres";

const DEBIAN_ROOT = "/usr/lib/postgresql";
const START_TIMEOUT_MS = 120_000;

function findPrograms() {
  const versions = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).sort((a, b) => b - a) : [];
  const folders = [
    ...process.env.PATH.split(delimiter),
    ...versions.map((version) => join(DEBIAN_ROOT, version, "bin")),
  ];
  return folders.find((folder) =>
    ["initdb", "postgres", "pg_basebackup"].every((name) => existsSync(join(folder, name))),
  );
}

/** The folder of Postgres's server programs, or undefined if they are not installed. */
export const POSTGRES_PROGRAMS = findPrograms();

/** Postgres refuses to run as root. */
function ownerOf(folder) {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  chownSync(folder, uid, gid);
  return { uid, gid };
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function signalIfAlive(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** `program` makes the data folder. The server is a child of this process, which reaps it when it is killed. */
async function startCluster(program, programArgs) {
  if (!POSTGRES_PROGRAMS)
    throw new Error("Postgres's initdb was not found. Install Postgres, or put its bin folder on PATH.");
  const folder = mkdtempSync(join(tmpdir(), "errgraph-postgres-"));
  const options = { ...ownerOf(folder), cwd: folder };
  const port = await freePort();
  const urlOf = (database) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  let server;
  const isRunning = () => server?.exitCode === null && server.signalCode === null;

  async function administer(statement) {
    const client = postgres(urlOf("postgres"), { max: 1, onnotice: () => {} });
    await client.unsafe(statement).finally(() => client.end());
  }

  /** It may refuse to start while a killed backend still holds its shared memory, so this tries again. */
  async function start() {
    const args = ["-D", "data", "-p", port, "-h", "127.0.0.1", "-k", ""];
    let cause;
    for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
      if (!isRunning())
        server = spawn(join(POSTGRES_PROGRAMS, "postgres"), args, { ...options, stdio: "ignore" });
      try {
        return await administer("select");
      } catch (error) {
        cause = error;
      }
    }
    throw new Error("Postgres did not start.", { cause });
  }

  /** Each backend leads a process group of its own, so they are found as the children of a frozen server. */
  function signal(name) {
    server.kill("SIGSTOP");
    const children = spawnSync("pgrep", ["-P", server.pid], { encoding: "utf8" }).stdout.match(/\d+/g) ?? [];
    for (const pid of [...children.map(Number), server.pid]) signalIfAlive(pid, name);
    if (name !== "SIGSTOP") server.kill("SIGCONT");
  }

  async function endWith(name) {
    if (!isRunning()) return;
    const exited = once(server, "exit");
    signal(name);
    await exited;
  }

  /** With no checkpoint, so that the next start is a crash recovery. */
  const crash = () => endWith("SIGQUIT");

  await promisify(execFile)(join(POSTGRES_PROGRAMS, program), ["-D", "data", ...programArgs], options);
  await start();
  return {
    url: urlOf("postgres"),
    urlOf,
    administer,
    start,
    signal,
    crash,
    kill: () => endWith("SIGKILL"),
    remove: () => crash().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

export function startPrimary() {
  return startCluster("initdb", [
    "-U",
    "postgres",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "--locale=C.UTF-8",
    "--no-sync",
  ]);
}

/** PgBouncer's program, or undefined if it is not installed. */
export const PGBOUNCER = [...process.env.PATH.split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find(existsSync);

/** A PgBouncer in transaction mode, and otherwise with its defaults. Its `url` leads where the given one does. */
export async function startPooler(target) {
  if (!PGBOUNCER) throw new Error("pgbouncer was not found. Install it.");
  const folder = mkdtempSync(join(tmpdir(), "errgraph-pooler-"));
  const url = new URL(target);
  const port = await freePort();
  writeFileSync(join(folder, "users.txt"), `"${url.username}" "${decodeURIComponent(url.password)}"\n`);
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    `[databases]
* = host=${url.hostname} port=${url.port || 5432}
[pgbouncer]
pool_mode = transaction
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
`,
  );
  const child = spawn(PGBOUNCER, ["pgbouncer.ini"], {
    ...ownerOf(folder),
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  await new Promise((ready, fail) => {
    child.stderr.on("data", (text) => String(text).includes("process up") && ready());
    exited.then(() => fail(new Error("PgBouncer did not start.")));
  });
  url.host = `127.0.0.1:${port}`;
  return {
    url: url.href,
    async stop() {
      child.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export function startReplicaOf(primary) {
  return startCluster("pg_basebackup", ["-d", primary.url, "-R", "--checkpoint=fast"]);
}
