import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openDatabase } from "../../dist/db/database.js";
import { toDatabase } from "../../dist/import/scan.js";
import { toErrors } from "../../dist/scan/to-errors.js";
import { connectTo, latency } from "../lib/client.mjs";
import { databaseUrl, recreateDatabase } from "../lib/databases.mjs";
import { PROGRAM, runToEnd, startErrgraph } from "../lib/processes.mjs";
import { createRandom } from "../lib/random.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const [SERVICES, DEPENDENCIES, PACKAGES, VERSIONS] = [200, 1_000, 2_500, 2];
const REQUESTS = 205;
const WORDS = "token cart header stream key route schema field pool socket option frame".split(" ");

/** Scans errgraph and its own dependencies into a new embedded database, and then again, with and without its own code. */
export async function dependenciesStage({ work }) {
  const env = { ERRGRAPH_DATA_DIR: join(work, "dependencies") };
  rmSync(env.ERRGRAPH_DATA_DIR, { recursive: true, force: true });
  async function run(...flags) {
    const scan = ["scan", ROOT, "--dependencies", "--json"];
    const { output, seconds, peakMb } = await runToEnd([PROGRAM, ...scan, ...flags], env);
    const { added, dependencies } = JSON.parse(output);
    return { seconds, peakMb, added, scanned: dependencies.releases.scannedCount };
  }
  const whole = ["--repo", "bench/errgraph", "--service", "errgraph"];
  return {
    first: await run(...whole),
    again: await run(...whole),
    withoutOwnCode: await run("--only-dependencies"),
  };
}

/** Most packages raise a few errors, and a few raise hundreds. Each version rewords one in ten. */
function releasesOf(index, random) {
  const repo = `bench/p${index}`;
  const count = random.chance(0.02) ? random.between(100, 400) : random.zipf(20);
  const phrases = Array.from(
    { length: count },
    () => `The ${random.pick(WORDS)} has no ${random.pick(WORDS)}`,
  );
  return Array.from({ length: VERSIONS }, (_, version) => {
    const sites = phrases.map((phrase, at) => ({
      message: `${phrase} in step ${at}${at % 10 === 0 ? ` of phase ${version}` : ""}`,
      ...{
        filePath: `lib/part${at % 7}.js`,
        lineNumber: at + 1,
        errorType: "exception",
        errorClass: "Error",
      },
      ...{ errorCode: null, httpStatus: null, function: null, condition: null, url: null, owners: [] },
    }));
    const { errors } = toErrors(
      { repo, analyzedSha: null, analyzedAt: "2026-01-01T00:00:00Z" },
      sites,
      false,
    );
    return { kind: "release", scan: { purl: `pkg:npm/p${index}@${version}.0.0`, repo, errors } };
  });
}

/** Some packages are in every service, and most in few. */
function serviceOf(index, random) {
  const chosen = new Set();
  while (chosen.size < DEPENDENCIES) chosen.add(random.zipf(PACKAGES));
  const dependencies = [...chosen].map((number, at) => ({
    purl: `pkg:npm/p${number}@${random.below(VERSIONS)}.0.0`,
    ...{ direct: at < 40, development: false, repo: null },
  }));
  return { kind: "service", service: { name: `s${index}`, repo: null, dependencies } };
}

/** Fills the database that "services" reads. */
export async function fleetStage({ server, name, seed }) {
  await recreateDatabase(server, `${name}_fleet`);
  const url = databaseUrl(server, `${name}_fleet`);
  await runToEnd([PROGRAM, "migrate"], { DATABASE_URL: url });
  const database = await openDatabase({ kind: "postgres", url });
  const [destination, random] = [toDatabase(database.session, {}), createRandom(seed)];
  const releases = Array.from({ length: PACKAGES }, (_, index) => releasesOf(index, random)).flat();
  while (releases.length > 0) await destination.store(releases.splice(0, 500));
  for (let index = 0; index < SERVICES; index++) await destination.store([serviceOf(index, random)]);
  const { added, failures } = await destination.finish(null);
  await database.close();
  if (failures.length > 0) throw new Error(failures[0].cause);
  return { services: SERVICES, releases: PACKAGES * VERSIONS, errors: added };
}

export async function servicesStage({ server, name, seed }) {
  const errgraph = await startErrgraph({ DATABASE_URL: databaseUrl(server, `${name}_fleet`) });
  const [client, random] = [connectTo(errgraph.origin), createRandom(seed)];
  const time = (query, variablesOf) =>
    latency(Array.from({ length: REQUESTS }, variablesOf), (variables) => client.ask(query, variables));
  const anyService = () => ({ name: `s${random.below(SERVICES)}` });
  const page = (fields) =>
    `query($name: String!) { service(name: $name) { errors(first: 50) { ${fields} } } }`;
  const { service } = await client.ask(
    '{ service(name: "s0") { errors(first: 100, orderBy: ID) { totalCount nodes { id } } } }',
  );
  const figures = {
    errorsOfAService: service.errors.totalCount,
    page: await time(page("nodes { id errorMessage repo { name } }"), anyService),
    pageWithCount: await time(page("totalCount nodes { id errorMessage repo { name } }"), anyService),
    servicesOfAnError: await time(
      "query($id: ID!) { error(id: $id) { services(first: 50) { totalCount nodes { name } } } }",
      () => random.pick(service.errors.nodes),
    ),
  };
  await client.close();
  await errgraph.stop();
  return figures;
}
