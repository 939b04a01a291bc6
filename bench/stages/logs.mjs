// A long log through `errgraph triage`, and a dashboard's questions on many hourly counts.
import { createWriteStream, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { connectTo, latency } from "../lib/client.mjs";
import { withSql } from "../lib/databases.mjs";
import { PROGRAM, runToEnd, startErrgraph } from "../lib/processes.mjs";
import { createRandom } from "../lib/random.mjs";
import { drawSample } from "../lib/sample.mjs";

const KNOWN_ERRORS = 200;
const FAILURE_SHARE = 0.05;
const UNKNOWN_SHARE = 0.3;
const SMALL_HEAP_MB = 128;
const PLACEHOLDER = /\$?\{[^{}]*\}|%[-+#.\d]*[a-z]/g;

const SERVICES = 50;
const HOURLY_ROWS = 1_000;
const ERRORS_SEEN = 5_000;
const HOUR = 3_600_000;
const WEEK = 168 * HOUR;

async function withServer(env, work) {
  const server = await startErrgraph(env);
  const client = connectTo(server.origin);
  try {
    return await work(client);
  } finally {
    await client.close();
    await server.stop();
  }
}

/** Progress lines, no two alike, and among them known errors with varying values, and unknown ones with traces. */
function* logOf(errors, lineCount, random, totals) {
  for (let n = 0; totals.lines < lineCount; n++) {
    const time = new Date(1_700_000_000_000 + n * 137).toISOString();
    const id = (n * 2_654_435_761).toString(16);
    let entry = random.pick([
      `INFO GET /api/orders/${n} completed with status 200 in ${n % 900} ms request=${id}`,
      `INFO worker ${n % 16} picked up job ${id} from the billing queue`,
      `DEBUG cache refreshed: ${n} keys loaded`,
    ]);
    if (random.chance(FAILURE_SHARE)) {
      totals.failures++;
      const frames = Array.from(
        { length: 8 },
        (_, at) => `\n    at step${at} (/srv/shop/till.js:${10 + at}:5)`,
      );
      entry = random.chance(UNKNOWN_SHARE)
        ? `ERROR job ${id} failed\nTillError: drawer ${n} of till ${n % 40} is stuck${frames.join("")}`
        : `ERROR ${errors[random.zipf(errors.length)].errorMessage.replace(PLACEHOLDER, () => `${random.below(1e5)}${n}00000000`)}`;
    }
    totals.lines += entry.split("\n").length;
    yield `${time} ${entry}\n`;
  }
}

/**
 * The whole command, start included. Its peak is mostly garbage that V8 has not yet cared to collect, so the
 * longer log is read again in a heap too small to hold it, which fails unless memory is level.
 */
export async function triageStage({ env, seed, lines }) {
  const { errors } = await withServer(env, drawSample);
  const known = errors.filter(({ errorMessage }) => !errorMessage.includes("\n")).slice(0, KNOWN_ERRORS);
  const file = join(tmpdir(), `errgraph-bench-${process.pid}.log`);
  const figures = [];
  try {
    for (const lineCount of [lines / 4, lines]) {
      const totals = { lines: 0, failures: 0 };
      await pipeline(logOf(known, lineCount, createRandom(seed), totals), createWriteStream(file));
      const { output, seconds, peakMb } = await runToEnd([PROGRAM, "triage", "--json", file], env);
      const { failureCount } = JSON.parse(output);
      if (failureCount !== totals.failures) {
        throw new Error(`Triage found ${failureCount} failures of ${totals.failures}.`);
      }
      figures.push({ ...totals, seconds, linesPerSecond: Math.round(totals.lines / seconds), peakMb });
    }
    const small = [`--max-old-space-size=${SMALL_HEAP_MB}`, PROGRAM, "triage", "--json", file];
    const { seconds, peakMb } = await runToEnd(small, env);
    figures.push({ lines, heapLimitMb: SMALL_HEAP_MB, seconds, peakMb });
  } finally {
    rmSync(file, { force: true });
  }
  return figures;
}

/**
 * In every hour up to now, each service meets 20 errors. Three in four are its regulars, and the others change by
 * the hour, so that a day's rows are fewer than its hours' rows, but far more than a 24th of them.
 */
async function fillCounts(sql, rows) {
  const [{ stored }] = await sql`select count(*)::int as stored from sightings where hours = 1`;
  if (stored === rows) return;
  const perService = HOURLY_ROWS / SERVICES;
  await sql`truncate sightings`;
  await sql`create temporary table ranked as
    select id, (row_number() over (order by id) - 1)::int as rank from errors order by id limit ${ERRORS_SEEN}`;
  const [{ total }] = await sql`select count(*)::int as total from ranked`;
  await sql`
    insert into sightings (hours, start, service, error_id, count)
    select 1, date_trunc('hour', now()) - hour * interval '1 hour' as start, 'service-' || service as service,
           id, 1 + (hour * 7 + service + slot) % 40
    from generate_series(0, ${rows / HOURLY_ROWS - 1}::int) hour, generate_series(1, ${SERVICES}::int) service,
         generate_series(0, ${perService - 1}::int) slot, ranked
    where rank = (service * 31 + case when slot % 4 = 0 then hour * 13 else 0 end) % ${Math.floor(total / perService)}::int
                 * ${perService}::int + slot
    order by start`;
  await sql`
    insert into sightings (hours, start, service, error_id, count)
    select 24, date_trunc('day', start, 'UTC'), service, error_id, sum(count) from sightings group by 2, 3, 4 order by 2`;
  await sql`vacuum analyze sightings`;
}

const DASHBOARD = {
  topErrors: ["top: 20", "count error { errorMessage solutions url }"],
  topErrorsByService: [
    "groupBy: [ERROR, SERVICE], top: 20",
    "count service error { errorMessage solutions url }",
  ],
  byFamily: ["groupBy: [FAMILY]", "count family"],
  servicesByHour: ["groupBy: [SERVICE], interval: HOUR, top: 5", "count service time"],
};

/** The last week, which starts in the middle of a day. The counts stay in the database, for the next run. */
export async function sightingsStage({ env, rows }) {
  await withSql(env.DATABASE_URL, (sql) => fillCounts(sql, rows));
  return withServer({ ...env, ERRGRAPH_SIGHTING_DAYS: "3660" }, async (client) => {
    const figures = { hourlyRows: rows };
    for (const [name, [args, fields]] of Object.entries(DASHBOARD)) {
      const query = `query ($from: DateTime) { sightings(from: $from, ${args}) { rows { ${fields} } } }`;
      figures[name] = await latency(Array.from({ length: 25 }), async () => {
        const { sightings } = await client.ask(query, { from: new Date(Date.now() - WEEK).toISOString() });
        if (sightings.rows.length === 0) throw new Error(`${name} has no rows.`);
      });
    }
    return figures;
  });
}
