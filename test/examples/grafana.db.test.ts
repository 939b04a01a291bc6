import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { READER, WRITER } from "../server/serving.js";
import { replayDashboard } from "./infinity.js";
import { recordService, serveStarter } from "./starter-server.js";

const read = (path) => readFileSync(join("examples/grafana", path), "utf8");
const dashboard = JSON.parse(read("dashboards/errors.json"));
const YEAR = { from: "2026-01-15T09:30:00Z", to: "2027-01-15T09:30:00Z" };

// The rows are checked against the starter's files, not against other answers of the server.
const records = readdirSync("seeds/errors").flatMap((name) =>
  parse(readFileSync(join("seeds/errors", name), "utf8")),
);
const distinct = (values) => [...new Set(values)].filter(Boolean).sort();
const sum = (rows) => rows.reduce((total, row) => total + row.count, 0);
const severityOf = (record) => record.severity.toUpperCase();

const { url, errgraph } = await serveStarter();
await recordService(errgraph, "checkout");

function open(picked, key = READER, board = dashboard) {
  const env = { ERRGRAPH_URL: url, ERRGRAPH_KEY: key };
  const provisioned = read("provisioning/datasources/errgraph.yaml").replace(
    /\$\{(\w+)\}/g,
    (_, name) => env[name],
  );
  return replayDashboard(board, parse(provisioned).datasources[0], { ...YEAR, ...picked });
}

describe.each([
  ["All", {}],
  ["nothing", { repo: [], family: [] }],
  ["one repo", { repo: ["axios/axios"] }],
  ["a service", { service: ["checkout"] }],
  ["one family", { family: ["request-timeout"] }],
  [
    "several of each",
    { repo: ["axios/axios", "psf/requests"], family: ["request-timeout", "api-error-response"] },
  ],
])("with %s picked", async (_name, picked) => {
  const among = (values, value) => !values?.length || values.includes(value);
  const reached = records.filter((record) => !picked.service || record.repo === "axios/axios");
  const inRepos = reached.filter((record) => among(picked.repo, record.repo));
  const chosen = inRepos.filter((record) => among(picked.family, record.backgroundTag));
  const count = (matches) => chosen.filter(matches).length;
  const { options, panels } = await open(picked);

  test("the drop-downs offer every service, and the repos and families of those picked", () => {
    expect(options.service).toEqual(["checkout"]);
    expect(options.repo.toSorted()).toEqual(distinct(reached.map((record) => record.repo)));
    expect(options.family.toSorted()).toEqual(distinct(inRepos.map((record) => record.backgroundTag)));
  });

  test("the totals", () => {
    expect(chosen.length).toBeGreaterThan(0);
    expect(panels).toMatchObject({
      Errors: [[{ count: chosen.length }]],
      Repos: [[{ count: distinct(chosen.map((record) => record.repo)).length }]],
      Critical: [[{ count: count((record) => record.severity === "critical") }]],
      "With a fix": [[{ count: count((record) => record.solutions?.length > 0) }]],
    });
  });

  test("top families are the largest, in order", () => {
    const [rows] = panels["Top families"];
    const sizeOf = (family) => count((record) => record.backgroundTag === family);
    const sizes = distinct(chosen.map((record) => record.backgroundTag)).map(sizeOf);
    expect(rows.map((row) => row.Errors)).toEqual(sizes.sort((a, b) => b - a).slice(0, 12));
    for (const row of rows) expect(row.Errors).toBe(sizeOf(row.Family));
  });

  test("severity by repo has whole bars", () => {
    const [rows] = panels["Severity by repo"];
    const repos = distinct(rows.map((row) => row.repo));
    expect(repos).toHaveLength(Math.min(12, panels.Repos[0][0].count));
    expect(sum(rows)).toBe(count((record) => repos.includes(record.repo)));
    for (const row of rows) {
      expect(row.count).toBe(
        count((record) => record.repo === row.repo && severityOf(record) === row.severity),
      );
    }
  });

  test("the time series ascends, as Infinity needs to pivot it, and holds every error", () => {
    const [rows] = panels["Errors added or changed"];
    const times = rows.map((row) => row.time.getTime());
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(new Set(times).size).toBe(13);
    expect(distinct(rows.map((row) => row.severity))).toEqual(distinct(chosen.map(severityOf)));
    expect(sum(rows)).toBe(chosen.length);
  });

  test("the node graph's edges join exactly its nodes", () => {
    const [nodes, edges] = panels["Errors, repos and families"];
    expect(nodes.filter((node) => node.subtitle === "ERROR")).toHaveLength(Math.min(25, chosen.length));
    expect(nodes.map((node) => node.id).sort()).toEqual(
      distinct(edges.flatMap((edge) => [edge.source, edge.target])),
    );
    expect(distinct(edges.map((edge) => edge.id))).toHaveLength(edges.length);
    expect(distinct(nodes.map((node) => node.color))).toHaveLength(3);
    for (const node of nodes) {
      expect(node).not.toHaveProperty("source");
      expect(node.title && (node.mainstat ?? node.secondarystat)).toBeTruthy();
    }
  });

  test("the table", () => {
    const [rows] = panels["Most severe errors"];
    const expected = chosen.map((record) => ({
      Severity: severityOf(record),
      Repo: record.repo,
      Message: record.errorMessage,
      Solution: record.solutions?.[0] ?? null,
    }));
    expect(rows).toHaveLength(Math.min(50, chosen.length));
    expect(expected).toEqual(expect.arrayContaining(rows));
  });
});

test.each(["DAY", "WEEK"])("a year can be shown by %s", async (bucket) => {
  const { options, panels } = await open({ bucket });
  expect(options.bucket).toContain(bucket);
  expect(sum(panels["Errors added or changed"][0])).toBe(records.length);
});

test("a selection without errors shows none, not all", async () => {
  const { panels } = await open({ repo: ["nobody/nothing"] });
  expect(panels.Errors).toEqual([[{ count: 0 }]]);
  expect(panels["Severity by repo"]).toEqual([[]]);
  expect(panels["Errors, repos and families"]).toEqual([[], []]);
});

test("the dashboard of sightings shows a week's recorded errors with their fixes", async () => {
  const timeout = records.find(({ errorMessage }) => errorMessage.startsWith("timeout of"));
  for (const [service, times] of Object.entries({ shop: 3, till: 2 })) {
    await fetch(`${url}/graphql`, {
      method: "POST",
      headers: { authorization: `Bearer ${WRITER}`, "content-type": "application/json" },
      body: JSON.stringify({
        query:
          "mutation ($service: String!, $text: String!) { recordLog(service: $service, text: $text) { recordedCount } }",
        variables: { service, text: "ERROR AxiosError: timeout of 50ms exceeded\n".repeat(times) },
      }),
    });
  }
  const week = { from: new Date(Date.now() - 7 * 86_400_000).toISOString(), to: new Date().toISOString() };
  const show = (picked) =>
    open({ ...week, ...picked }, READER, JSON.parse(read("dashboards/sightings.json")));

  const { options, panels } = await show({});
  expect(options.service).toEqual(["shop", "till"]);
  expect(panels).toMatchObject({
    "Top errors": [[{ Count: 5, Message: timeout.errorMessage, Fix: timeout.solutions[0] }]],
    "By service": [
      [
        { Service: "shop", Count: 3 },
        { Service: "till", Count: 2 },
      ],
    ],
    "By family": [[{ Family: timeout.backgroundTag, Count: 5 }]],
    "By owner": [[{ Owner: null, Count: 5 }]],
  });
  expect(sum(panels["Over time"][0])).toBe(5);
  expect(sum((await show({ service: ["till"] })).panels["Over time"][0])).toBe(2);
});

test("a wrong key shows as an error, not as an empty panel", async () => {
  await expect(open({}, "wrong")).rejects.toThrow("status 401");
});

test("the Compose profile gives Grafana the files and settings that the provisioning names", () => {
  const { environment, volumes } = parse(readFileSync("docker-compose.yml", "utf8")).services.grafana;
  const onHost = (path) => {
    const [host, container] = volumes
      .map((volume) => volume.split(":"))
      .find(([, at]) => path.startsWith(at));
    return path.replace(container, host);
  };
  const [provider] = parse(read("provisioning/dashboards/errgraph.yaml")).providers;
  expect(readdirSync(onHost(provider.options.path))).toEqual(["errors.json", "sightings.json"]);
  expect(existsSync(onHost(environment.GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH))).toBe(true);

  const source = readFileSync(onHost("/etc/grafana/provisioning/datasources/errgraph.yaml"), "utf8");
  expect(Object.keys(environment)).toEqual(expect.arrayContaining(source.match(/(?<=\$\{)\w+/g)));
  expect(environment.GF_PLUGINS_PREINSTALL_SYNC).toContain(parse(source).datasources[0].type);
});
