// Runs the benchmark's stages, and prints each one's figures as a line of JSON. See docs/performance.md.
import { execSync } from "node:child_process";
import { existsSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";

const USAGE = `npm run bench -- [options] [stage...]

Stages, all of which run unless some are named. Those after "import" read the database that it fills.
  scan import bare throughput cached release crowding latency triage sightings soak failover
These have databases of their own, and "services" reads the one that "fleet" fills.
  dependencies fleet services

  --postgres URL   a server on which databases may be made and dropped; without it, the embedded database
  --from PATH      the dataset to grow (default: the starter catalogue)
  --size N         how many records to grow it to (default: 50000); 0 takes it as it is
  --seed N         for the data and the requests (default: 1)
  --seconds N      the length of one throughput run (default: 6)
  --minutes N      the length of the soak (default: 10)
  --lines N        the length of the log in "triage" (default: 2000000)
  --rows N         how many hourly counts "sightings" stores (default: 10000000)
  --question NAME  in "latency", measure only this; may be repeated
  --release FOLDER a built checkout of an earlier release, with which "release" compares throughput
  --source FOLDER  the code from which "scan" draws its files (default: errgraph's own)
  --work FOLDER    where grown data is kept between runs (default: in the temporary folder)`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    postgres: { type: "string" },
    from: { type: "string" },
    size: { type: "string", default: "50000" },
    seed: { type: "string", default: "1" },
    seconds: { type: "string", default: "6" },
    minutes: { type: "string", default: "10" },
    lines: { type: "string", default: "2000000" },
    rows: { type: "string", default: "10000000" },
    question: { type: "string", multiple: true },
    release: { type: "string" },
    source: { type: "string" },
    work: { type: "string", default: join(tmpdir(), "errgraph-bench") },
    help: { type: "boolean" },
  },
});

if (!existsSync(new URL("node_modules", import.meta.url))) {
  execSync("npm ci --ignore-scripts --no-audit --no-fund", {
    cwd: new URL(".", import.meta.url),
    stdio: ["ignore", 2, 2],
  });
}
const { STAGES } = await import("./stages/index.mjs");
const { databaseUrl } = await import("./lib/databases.mjs");
const { grow } = await import("./lib/grow.mjs");

const [size, seed, seconds, minutes] = [flags.size, flags.seed, flags.seconds, flags.minutes].map(Number);
const [lines, rows] = [flags.lines, flags.rows].map(Number);
const chosen = positionals.length > 0 ? positionals : Object.keys(STAGES);
const isUsable =
  [size, seed, seconds, minutes, lines, rows].every((number) => number >= 0) && (size > 0 || flags.from);
if (flags.help || !isUsable || chosen.some((stage) => !(stage in STAGES))) {
  console.error(USAGE);
  process.exit(flags.help ? 0 : 2);
}

const from = flags.from && resolve(flags.from);
const name =
  `errgraph_bench_${basename(from ?? "starter").replace(/\W/g, "_")}_${size}_${seed}`.toLowerCase();
const data = size > 0 ? join(flags.work, name) : from;
if (!existsSync(data) && chosen.some((stage) => stage !== "scan")) {
  console.error(`Growing ${size} records in ${data}`);
  rmSync(`${data}.part`, { recursive: true, force: true });
  await grow({ from, size, seed, folder: `${data}.part` });
  renameSync(`${data}.part`, data);
}

const server = flags.postgres;
const env = server
  ? { DATABASE_URL: databaseUrl(server, name) }
  : { ERRGRAPH_DATA_DIR: join(flags.work, `${name}_embedded`) };
for (const stage of chosen) {
  const { run, needs } = STAGES[stage];
  const lack =
    (needs?.includes("postgres") && !server && "--postgres") ||
    (needs?.includes("release") && !flags.release && "--release") ||
    (needs?.includes("grown data") && size === 0 && "--size");
  if (lack) console.error(`Leaving ${stage} out: it needs ${lack}.`);
  else {
    const { question: questions, release, source, work } = flags;
    const figures = await run({
      server,
      name,
      env,
      data,
      seed,
      seconds,
      minutes,
      lines,
      rows,
      questions,
      release,
      source,
      work,
    });
    console.log(
      JSON.stringify({
        stage,
        size,
        database: server ? "postgres" : "embedded",
        node: process.version,
        figures,
      }),
    );
  }
}
