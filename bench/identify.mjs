// Measures identify on a database that already holds the errors:
//   npm run build && DATABASE_URL=postgres://... node bench/identify.mjs CASES.ndjson
// Each line of the file is a case: {name, text, accept: [ids], rootCause: [ids]}.
// `accept` is empty for text that no error in the database produced.
import { readFileSync } from "node:fs";
import { createErrgraph } from "../dist/index.js";

const TIMED_ROUNDS = 5;

const IDENTIFY = `query ($text: String!) {
  identify(text: $text) { verdict matches { error { id } captures { value } } rootCause { error { id } } }
}`;

if (process.argv.length !== 3) {
  console.error("usage: node bench/identify.mjs CASES.ndjson");
  process.exit(2);
}
const cases = readFileSync(process.argv[2], "utf8").trim().split("\n").map(JSON.parse);
const errgraph = await createErrgraph();

async function ask(query, text) {
  const { data, errors } = await errgraph.execute({ query, variables: { text } });
  if (errors) throw errors[0];
  return data;
}

function report(what, among, holds) {
  const missed = among.filter((item) => !holds(item));
  const names = missed.length > 0 ? `; not: ${missed.map((item) => item.name).join(", ")}` : "";
  console.log(`${what}: ${among.length - missed.length} of ${among.length}${names}`);
}

async function measureAccuracy() {
  const answered = [];
  for (const item of cases)
    answered.push({ ...item, causes: item.rootCause, ...(await ask(IDENTIFY, item.text)).identify });
  const known = answered.filter((item) => item.accept.length > 0);
  const foreign = answered.filter((item) => item.accept.length === 0);
  const isRight = (rank) => (item) =>
    item.matches.slice(0, rank).some((m) => item.accept.includes(m.error.id));
  const isIdentified = (item) => item.verdict === "IDENTIFIED";

  report("right at rank 1", known, isRight(1));
  report("right within five", known, isRight(5));
  report("root cause right", known, (item) => item.causes.includes(item.rootCause?.error.id));
  report("IDENTIFIED", known, isIdentified);
  report("right when IDENTIFIED", answered.filter(isIdentified), isRight(1));
  report("UNKNOWN for foreign text", foreign, (item) => item.verdict === "UNKNOWN");
}

async function measureLatency() {
  const times = [];
  for (let round = 0; round < TIMED_ROUNDS; round++) {
    for (const { text } of cases) {
      const start = performance.now();
      await ask(IDENTIFY, text);
      times.push(performance.now() - start);
    }
  }
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.ceil(times.length * share) - 1].toFixed(1);
  console.log(`identify, ms: median ${at(0.5)}, 95th percentile ${at(0.95)}, 99th ${at(0.99)}`);
}

try {
  console.log(
    `${(await ask("{ dataset { errorCount } }")).dataset.errorCount} errors, ${cases.length} cases`,
  );
  await measureAccuracy();
  await measureLatency();
} finally {
  await errgraph.close();
}
