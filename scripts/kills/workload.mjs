// What is written, from a server on loopback: a dataset, a team's file and scans, edits of them, then new versions.
import { once } from "node:events";
import { createServer } from "node:http";
import { deriveId } from "../../dist/record/names.js";

const REPOS = Array.from({ length: 3 }, (_, index) => `vendor/library-${index}`);
const SUBJECTS = ["connection", "token", "schema", "request", "cache entry", "certificate", "queue"];
const FAULTS = ["timed out", "was refused", "is invalid", "was not found", "is too large"];

function record(repo, number, remark = "") {
  const seed = number + Number(repo.at(-1)) * 3;
  const subject = SUBJECTS[seed % SUBJECTS.length];
  const fault = FAULTS[seed % FAULTS.length];
  return {
    repo,
    errorMessage: `The ${subject} ${fault} in step ${number}: %s`,
    filePath: `src/part-${number % 9}.go`,
    tags: [subject, `area-${seed % 11}`],
    backgroundTag: seed % 3 === 0 ? null : fault,
    documentation: `Raised when the ${subject} ${fault}. ${remark}`,
  };
}

function range(from, to) {
  return Array.from({ length: to - from }, (_, index) => from + index);
}

function dataset(datasetVersion, recordsOf) {
  return {
    "/data/manifest.json": { schemaVersion: 2, datasetVersion },
    "/data/repos.json": REPOS.map((repo) => ({ repo, stars: 1 })),
    "/data/info/index.json": [{ slug: "timed-out" }],
    "/data/info/timed-out.json": { slug: "timed-out", title: `Time-outs, as of ${datasetVersion}` },
    ...Object.fromEntries(REPOS.map((repo, index) => [`/data/repos/${repo}.json`, recordsOf(repo, index)])),
  };
}

const first = (repo) => range(0, 16).map((number) => record(repo, number));
const revised = (repo) =>
  range(4, 19).map((number) => record(repo, number, number % 7 === 0 ? "Revised." : ""));

/** As `errgraph scan --to` writes it. */
function scan(repo, numbers, lineOffset) {
  const errors = numbers.map((number) => {
    const { errorMessage, filePath, tags } = record(repo, number);
    const sites = range(0, 1 + (number % 3)).map((n) => ({
      filePath,
      lineNumber: lineOffset + 10 * number + n,
    }));
    return { repo, errorMessage, filePath, lineNumber: sites[0].lineNumber, tags, sites };
  });
  return [{ errgraphScan: 1, repo, errorCount: errors.length }, ...errors]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}

/** Some of a library's scanned errors become sites of the dataset's records. */
const scans = (from, to, lineOffset) => ({
  "/app.scan": scan("team/app-2", range(from, to), lineOffset),
  "/library.scan": scan(REPOS[1], range(from + 10, to + 10), lineOffset),
});

/** Of errors that the later steps keep, revise, scan again and prune. */
const edits = [REPOS[1], "team/app-2"].flatMap((repo) =>
  [2, 14].map((number) => ({
    error: deriveId(record(repo, number)),
    patch: { documentation: `Edit ${number}.`, severity: "critical", tags: ["edited", `area-${number}`] },
  })),
);

/**
 * No step changes a repo twice, so at any moment each repo is as before the step or as after it. In the step
 * of edits, that holds for each error.
 */
export const STEPS = [
  { paths: ["/data/"], flags: [], files: dataset("2026-01-01", first) },
  {
    paths: ["/team.json", "/app.scan", "/library.scan"],
    flags: [],
    files: {
      "/team.json": range(0, 10).map((number) => record("team/service-1", number)),
      ...scans(0, 15, 1),
    },
  },
  { paths: ["/edits.json"], flags: ["--edit"], files: { "/edits.json": edits } },
  {
    paths: ["/data/"],
    flags: ["--prune"],
    files: dataset("2026-02-01", (repo, index) => (index % 3 === 0 ? first(repo) : revised(repo))),
  },
  { paths: ["/app.scan", "/library.scan"], flags: ["--prune"], files: scans(5, 18, 4) },
];

export async function startSite() {
  const server = createServer((request, response) => {
    const file = site.files[request.url];
    response.writeHead(file ? 200 : 404).end(typeof file === "string" ? file : JSON.stringify(file));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = { server, files: {}, url: `http://127.0.0.1:${server.address().port}` };
  return site;
}
