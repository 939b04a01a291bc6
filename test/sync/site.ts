// A publisher's site on loopback, which can be told to misbehave.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { afterFile, scratchFolder } from "../support/database.js";

const ANALYZED_AT = "2026-03-10T00:00:00.000Z";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

export function recordsOf(repo, count, fields = {}) {
  return Array.from({ length: count }, (_, n) => ({
    repo,
    errorMessage: `fault ${n}`,
    analyzedAt: ANALYZED_AT,
    ...fields,
  }));
}

/** The texts of a dataset's files by their paths, from each repo's records. */
export function datasetOf(datasetVersion, repos: Record<string, unknown[]>, overrides = {}) {
  const values = {
    "repos.json": Object.entries(repos).map(([repo, records]) => ({
      repo,
      stars: 7,
      analyzedAt: ANALYZED_AT,
      errorCount: records.length,
    })),
    ...Object.fromEntries(Object.entries(repos).map(([repo, records]) => [`repos/${repo}.json`, records])),
    "info/index.json": [{ slug: "time-outs" }],
    "info/time-outs.json": { slug: "time-outs", clusterKey: "tag:timeout", title: "Time-outs" },
    "search/norms.json": [1, 2],
    ...overrides,
  };
  const files = Object.fromEntries(
    Object.entries(values).map(([path, value]) => [path, JSON.stringify(value)]),
  );
  files["manifest.json"] ??= JSON.stringify({
    schemaVersion: 2,
    datasetVersion,
    counts: { infoPages: 1 },
    files: { repos: { path: "/data/repos.json", sha256: sha256(files["repos.json"]) } },
  });
  return files;
}

export function writeDataset(files: Record<string, string>, root = join(scratchFolder(), "data")) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

export const answer =
  (status, headers = {}, body = "") =>
  (response) =>
    response.writeHead(status, headers).end(body);

export const cutBody = (response, text) =>
  response
    .writeHead(200, { "content-length": text.length })
    .write(text.slice(0, -20), () => response.destroy());

export async function startSite() {
  const faults = new Map();
  const site = {
    url: "",
    /** Served below /data/. */
    files: {},
    requests: [],
    /** `fault` answers the next requests for a path. It is given the response, the text, and the proper answer. */
    misbehave: (path, fault, times = Infinity) => faults.set(path, { fault, times }),
    mend: () => faults.clear(),
    /** The paths that were asked for since the last call, each with its status, sorted. */
    takeLog: () =>
      site.requests
        .splice(0)
        .map(({ path, response }) => `${response.statusCode} ${path}`)
        .sort(),
  };

  const server = createServer((request, response) => {
    const path = request.url.replace(/^\/data\/|\?.*/g, "");
    const text = site.files[path];
    site.requests.push({ path, request, response, at: Date.now() });
    const serve = () => {
      if (text === undefined) return response.writeHead(404).end();
      const etag = `"${sha256(text)}"`;
      // As Express does, it takes no-cache to mean that the whole file is wanted.
      const isFresh =
        request.headers["if-none-match"] === etag && !/no-cache/.test(request.headers["cache-control"]);
      return isFresh ? response.writeHead(304).end() : response.writeHead(200, { etag }).end(text);
    };
    const planned = faults.get(path);
    if (planned && planned.times-- > 0) planned.fault(response, text, serve);
    else serve();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterFile(() => server.close().closeAllConnections());
  site.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return site;
}
