import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, beforeEach, expect, it } from "vitest";
import { addCounts, DAY, HOUR } from "../../src/sightings/counts.js";
import { serve } from "../server/serving.js";
import { onPostgres } from "../support/database.js";
import { openGraph } from "../support/graph.js";
import { importScan, scanOf } from "../support/projects.js";

const RECORDS = [
  {
    repo: "acme/till",
    errorMessage: "drawer %d jammed while counting",
    backgroundTag: "jam",
    owners: ["@a", "@b"],
  },
  { repo: "acme/till", errorMessage: "printer %d ran out of paper" },
  {
    repo: "acme/vault",
    errorMessage: "vault door %d is stuck halfway",
    backgroundTag: "jam",
    owners: ["@a"],
  },
].map((record, n) => ({ ...record, id: `${n}`.repeat(16), slug: ["drawer", "printer", "door"][n] }));
const [DRAWER, PRINTER, DOOR] = RECORDS.map(({ errorMessage }) => errorMessage.replace("%d", "4"));

const graph = await openGraph();
beforeAll(() => graph.load(RECORDS));
beforeEach(() => graph.session.rows(sql`truncate sightings, recorded_logs`));

/** Three days ago, at midnight. */
const START = (Math.floor(Date.now() / DAY) - 3) * DAY;
const at = (hours) => new Date(START + hours * HOUR).toISOString();
const line = (hours, message) => `${at(hours)} ERROR ${message}`;

const RECORD = `mutation ($service: String!, $text: String!) {
  recordLog(service: $service, text: $text) {
    recordedCount repeatedCount expiredCount triage { failureCount } problems { code path }
  }
}`;
const record = async (service, ...lines) =>
  (await graph.ask(RECORD, { service, text: lines.join("\n") })).recordLog;
const ask = async (args) =>
  (
    await graph.ask(
      `{ sightings(${args}) { truncated rows { time error { slug } service family repo owner count } } }`,
    )
  ).sightings;
/** Each row's values that are not null. */
const rows = async (args = "top: 100") =>
  (await ask(args)).rows.map((row) =>
    Object.values({ ...row, error: row.error?.slug }).filter((v) => v != null),
  );

it("counts known errors by any dimension, largest first", async () => {
  const outcome = await record("Shop", line(1, DRAWER), line(2, DRAWER), line(30, PRINTER), line(3, "what?"));
  expect(outcome).toMatchObject({ recordedCount: 3, triage: { failureCount: 4 }, problems: [] });
  await record("ledger", line(1, DRAWER), line(1, DOOR), line(1.5, DOOR));

  expect(await rows()).toEqual([
    ["drawer", 3],
    ["door", 2],
    ["printer", 1],
  ]);
  expect(await rows("groupBy: []")).toEqual([[6]]);
  expect(await rows("groupBy: [FAMILY]")).toEqual([["jam", 5], [1]]);
  expect(await rows("groupBy: [OWNER]")).toEqual([["@a", 5], ["@b", 3], [1]]);
  expect(await rows('groupBy: [SERVICE, REPO], filter: { families: ["jam"] }')).toEqual([
    ["ledger", "acme/vault", 2],
    ["shop", "acme/till", 2],
    ["ledger", "acme/till", 1],
  ]);
  expect(await rows('services: ["SHOP", ""]')).toEqual([
    ["drawer", 2],
    ["printer", 1],
  ]);
  expect(await ask("top: 2")).toMatchObject({ truncated: true, rows: [{}, {}] });
  expect(await rows('groupBy: [], services: ["nobody"]')).toEqual([]);
});

it("gives rows in order of time, with zeros between when it has a start", async () => {
  await record("shop", line(2.5, DRAWER), line(0, PRINTER), line(2, DRAWER), line(25, DRAWER));
  expect(await rows("interval: DAY")).toEqual([
    [at(0), "drawer", 2],
    [at(0), "printer", 1],
    [at(24), "drawer", 1],
  ]);
  expect(await rows(`groupBy: [], interval: HOUR, from: "${at(0.5)}", to: "${at(3)}"`)).toEqual([
    [at(0), 1],
    [at(1), 0],
    [at(2), 2],
  ]);
});

it("sums any range as its hours do, though it reads whole days where it can", async () => {
  const hours = Array.from({ length: 72 }, (_, hour) => hour);
  const counts = hours.map((hour) => ({
    start: at(hour),
    service: "shop",
    errorId: RECORDS[0].id,
    count: hour + 1,
  }));
  await addCounts(graph.session, counts);
  const bound = fc.oneof(fc.integer({ min: -2, max: 74 }), fc.constantFrom(0, 24, 48));
  await fc.assert(
    fc.asyncProperty(bound, bound, async (a, b) => {
      const [from, to] = [Math.min(a, b), Math.max(a, b)];
      const total = hours
        .filter((hour) => hour >= from && hour < to)
        .reduce((sum, hour) => sum + hour + 1, 0);
      expect(await rows(`groupBy: [], from: "${at(from)}", to: "${at(to)}"`)).toEqual(total ? [[total]] : []);
    }),
    { numRuns: 40 },
  );
});

it("counts a log once, however often it is sent, and only the new part of one that has grown", async () => {
  const log = [line(1, DRAWER), line(2, DRAWER)];
  await Promise.all([record("shop", ...log), record("shop", ...log, "")]);
  expect(await record("shop", ...log, line(3, DRAWER))).toMatchObject({ recordedCount: 1, repeatedCount: 2 });
  // Another pod, which failed in the same instant and then went its own way.
  expect(await record("shop", log[0], line(4, DRAWER))).toMatchObject({ recordedCount: 2 });
  expect(await rows()).toEqual([["drawer", 5]]);
});

it("counts a log once though it was saved again with a byte order mark and CRLF", async () => {
  await record("shop", line(1, DRAWER), line(2, DRAWER));
  const saved = [`\ufeff${line(1, DRAWER)}\r`, `${line(2, DRAWER)}\r`, `${line(3, DRAWER)}\r`];
  expect(await record("shop", ...saved)).toMatchObject({ recordedCount: 1, repeatedCount: 2 });
});

it("counts a log without times, or with a wrong clock, in the present hour", async () => {
  const before = new Date(Math.floor(Date.now() / HOUR) * HOUR).toISOString();
  await record("shop", DRAWER, line(24 * 900, DRAWER));
  expect(await rows(`from: "${before}", to: "${new Date(Date.now() + 1).toISOString()}"`)).toEqual([
    ["drawer", 2],
  ]);
});

it("neither shows nor keeps what is over 400 days old", async () => {
  await addCounts(graph.session, [
    { start: at(-24 * 400), service: "shop", errorId: RECORDS[0].id, count: 9 },
  ]);
  expect(await rows()).toEqual([]);
  const outcome = await record("shop", line(-24 * 399, DRAWER), line(-24 * 390, PRINTER));
  expect(outcome).toMatchObject({ recordedCount: 1, expiredCount: 1 });
  expect(await graph.session.rows(sql`select distinct error_id from sightings`)).toEqual([
    { error_id: RECORDS[1].id },
  ]);
});

it("keeps counts while their error is gone, and moves them when it is reworded", async () => {
  await record("shop", line(1, DOOR));
  await graph.ask('mutation { removeRepo(name: "acme/vault") { removed } }');
  expect(await rows()).toEqual([]);
  await graph.load(RECORDS);
  expect(await rows()).toEqual([["door", 1]]);

  await importScan(graph.session, scanOf(["The shelf of spices is empty today"]), {});
  await record("ledger", line(1, "The shelf of spices is empty today"));
  await importScan(graph.session, scanOf(["The shelf of spices was empty today"]), {});
  for (const interval of ["HOUR", "DAY"]) {
    expect(await rows(`services: ["ledger"], interval: ${interval}`)).toEqual([
      [expect.any(String), expect.stringContaining("was-empty"), 1],
    ]);
  }
});

it("makes no revision, spoils no cached answer, and is itself never cached", async () => {
  const server = await serve(graph);
  const state = async () => [
    (await server.ask("{ dataset { revision } }")).data.dataset.revision,
    (await server.ask("{ sightings { rows { count } } }")).data.sightings.rows,
  ];
  const [revision] = await state();
  await record("shop", line(1, DRAWER));
  expect(await state()).toEqual([revision, [{ count: 1 }]]);
  expect(server.log.map(({ cache }) => cache).filter(Boolean)).toEqual(["miss", "hit"]);
});

it.runIf(onPostgres)("records while a writer holds the graph's lock", async () => {
  await graph.session.transaction(async (tx) => {
    await tx.rows(sql`select from graph_state for update`);
    expect(await record("shop", line(1, DRAWER))).toMatchObject({ recordedCount: 1 });
  });
});

it("reports a bad name and too long a text as problems", async () => {
  expect((await record(" ", DRAWER)).problems).toEqual([{ code: "INVALID", path: ["service"] }]);
  expect(await record("shop", "é".repeat(2_700_000))).toMatchObject({
    triage: null,
    problems: [{ code: "LIMIT_EXCEEDED", path: ["text"] }],
  });
});
