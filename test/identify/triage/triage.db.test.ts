import { beforeAll, expect, it } from "vitest";
import { openGraph } from "../../support/graph.js";
import { CATALOGUE } from "../catalogue.js";

const QUERY = `query ($text: String!, $repos: [String!]) {
  triage(text: $text, repos: $repos) { entryCount unmatchedCount groups { error { slug } count firstLine example } }
}`;

const graph = await openGraph();
beforeAll(() => graph.load(CATALOGUE));

const triage = async (lines, repos) => (await graph.ask(QUERY, { text: lines.join("\n"), repos })).triage;
const summary = ({ groups }) => groups.map(({ error, count, firstLine }) => [error.slug, count, firstLine]);

it("groups entries by root cause, most frequent first", async () => {
  const trace = [
    "10:00:01 ERROR io.tally.PostingException: Could not post journal entry 9",
    "\tat io.tally.ledger.Journal.post(Journal.java:88)",
    "Caused by: java.lang.IllegalStateException: Account 7 is frozen pending review",
    "\tat io.tally.ledger.Credit.apply(Credit.java:52)",
  ];
  const log = [
    ...trace,
    "",
    "10:00:02 INFO tick",
    '10:00:03 ERROR replica count 3 exceeds the quota of region "a"',
    '10:00:04 ERROR loading manifest m.yml: replica count 9 exceeds the quota of region "b"',
  ];
  const result = await triage(log);
  expect(result).toMatchObject({ entryCount: 4, unmatchedCount: 1 });
  expect(summary(result)).toEqual([
    ["bad-replicas", 2, 7],
    ["frozen-credit", 1, 1],
  ]);
  expect(result.groups[1].example).toBe(trace.join("\n"));
  expect(summary(await triage(log, ["acme/tally"]))).toEqual([["frozen-credit", 1, 1]]);
});

it("keeps apart errors that differ only in a number", async () => {
  const log = [503, 410, 503].map((status) => `ERROR registry answered with status ${status}`);
  expect(summary(await triage(log))).toEqual([
    ["busy", 2, 1],
    ["gone", 1, 2],
  ]);
});

it("asks once for lines that differ only in their numbers, and lets other work run", async () => {
  const log = Array.from({ length: 30_000 }, (_, n) => `rollout stalled for ${n}ms waiting on job${n}`);
  const before = graph.statements.length;
  let turnsBeforeLookUp = 0;
  const lookUps = () => graph.statements.slice(before).filter((text) => text.includes("match_keys"));
  const ticker = setInterval(() => {
    if (lookUps().length === 0) turnsBeforeLookUp++;
  });
  const result = await triage(log).finally(() => clearInterval(ticker));

  expect(summary(result)).toEqual([["slow", 30_000, 1]]);
  expect(lookUps()).toHaveLength(1);
  expect(turnsBeforeLookUp).toBeGreaterThan(3);
});

it("finds an error among more different lines than one look-up takes", async () => {
  const word = (n) => [...String(n)].map((digit) => "bcdfghjklm"[digit]).join("");
  const noise = Array.from({ length: 600 }, (_, n) => `visited ${word(n)} today`);
  const result = await triage([...noise, "Sifting batch b was abandoned", ...noise]);
  expect([result.unmatchedCount, summary(result)]).toEqual([1200, [["sifting-failed", 1, 601]]]);
});

it("gives zeros for an empty log", async () => {
  expect(await triage(["", " "])).toEqual({ entryCount: 0, unmatchedCount: 0, groups: [] });
});

it.each([
  ["5 MB", "é".repeat(2_700_000)],
  ["250000 lines", "a\n".repeat(250_001)],
])("refuses more than %s, and names the limit", async (limit, text) => {
  const { errors } = await graph.execute(QUERY, { text });
  expect(errors[0]).toMatchObject({
    message: expect.stringContaining(limit),
    extensions: { code: "BAD_USER_INPUT" },
  });
});
