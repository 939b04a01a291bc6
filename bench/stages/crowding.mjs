// The heaviest requests that the limits allow, and what they do to another client and to the server's memory.
import { setTimeout as sleep } from "node:timers/promises";
import { connectTo, percentile } from "../lib/client.mjs";
import { memoryOf, startErrgraph } from "../lib/processes.mjs";

const [HEAVY, OTHER] = ["heavy", "other"].map((name) => ({
  name,
  secret: `${name}-secret-of-the-benchmark`,
}));
const SETTINGS = {
  NODE_OPTIONS: "--max-old-space-size=1024",
  ERRGRAPH_API_KEYS: `${HEAVY.name}:write:${HEAVY.secret},${OTHER.name}:read:${OTHER.secret}`,
};
const PAUSE_MS = 20;

const TEXT_FIELDS = `errorMessage messagePattern documentation triggerScenarios commonSituations solutions
  preventionTips exampleFix validationCode typeGuard tryCatchPattern sourceCode`;
const LARGE_RECORD = {
  id: "00000000000be9c4",
  repo: "bench/large",
  errorMessage: "a large record",
  sourceCode: "x = f(x);\n".repeat(19_000),
};

const aliases = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field(n)}`).join(" ");
const errorsOfRepos = (repos, fields) =>
  `repos(first: ${repos}) { nodes { errors(first: 100) { nodes { ${fields} } } } }`;

/** The requests of one load are sent at once. */
const LOADS = {
  "Three queries of 40,000 errors' texts": [1, 2, 3].map((n) => ({
    query: `query Q${n} { ${aliases(4, () => errorsOfRepos(100, TEXT_FIELDS))} }`,
  })),
  "Markdown of 4,600 errors": [{ query: `{ ${errorsOfRepos(46, "markdown")} }` }],
  "One large record, 1,000 times": [
    {
      query: "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on ErrorRecord { sourceCode } } }",
      variables: { ids: Array(1_000).fill(LARGE_RECORD.id) },
    },
  ],
  "Twelve searches for 4,000 characters": [
    {
      query: `{ ${aliases(12, (n) => `errors(filter: { messageContains: "${`${n}a`.repeat(2_000).slice(0, 4_000)}" }) { nodes { id } }`)} }`,
    },
  ],
};

const headersOf = ({ secret }) => ({ authorization: `Bearer ${secret}` });

/** The answer is only counted, so that this process stays free to time the other client. */
async function send(origin, request) {
  const started = performance.now();
  const response = await fetch(`${origin}/graphql`, {
    method: "POST",
    headers: { ...headersOf(HEAVY), "content-type": "application/json", "accept-encoding": "identity" },
    body: JSON.stringify(request),
  });
  let bytes = 0;
  for await (const chunk of response.body) bytes += chunk.length;
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  return { status: response.status, mb: Math.round(bytes / 2 ** 20), seconds };
}

async function measure(env, requests) {
  const server = await startErrgraph({ ...env, ...SETTINGS });
  const other = connectTo(server.origin, headersOf(OTHER));
  const lookUp = () => other.ask(`{ error(id: "${LARGE_RECORD.id}") { errorMessage repo { name } } }`);
  await lookUp();

  let answers;
  const load = Promise.all(requests.map((request) => send(server.origin, request))).then((all) => {
    answers = all;
  });
  const waits = [];
  while (!answers) {
    const started = performance.now();
    await lookUp();
    waits.push(Math.round(performance.now() - started));
    await Promise.race([sleep(PAUSE_MS), load]);
  }
  const peakMb = memoryOf(server.pid, "VmHWM");
  await other.close();
  await server.stop();
  return { answers, lookUpMs: { median: percentile(waits, 0.5), max: percentile(waits, 1) }, peakMb };
}

async function mutate(env, query, variables) {
  const server = await startErrgraph({ ...env, ...SETTINGS });
  const client = connectTo(server.origin, headersOf(HEAVY));
  await client.ask(query, variables);
  await client.close();
  await server.stop();
}

/** Each load meets a new server, whose peak memory is then its own. */
export async function crowdingStage({ env }) {
  await mutate(env, "mutation ($it: [JSON!]!) { importRecords(records: $it) { added } }", {
    it: [LARGE_RECORD],
  });
  const results = {};
  for (const [name, requests] of Object.entries(LOADS)) results[name] = await measure(env, requests);
  await mutate(env, `mutation { removeRepo(name: "${LARGE_RECORD.repo}") { removed } }`);
  return results;
}
