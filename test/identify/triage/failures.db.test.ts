import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { openGraph } from "../../support/graph.js";
import { CATALOGUE } from "../catalogue.js";

const TALLY = "count firstLine example firstSeen lastSeen";
const QUERY = `query ($text: String!) {
  triage(text: $text) {
    entryCount failureCount unmatchedCount
    groups { error { slug } ${TALLY} values { position placeholder value count } }
    unknown { template place ${TALLY} suggestedFamilies { family { slug } } }
  }
}`;
const CLOSED =
  "Ledger is closed for the night.\n\nPosting resumes at six. Ask the\nfinance team if it cannot wait.";

const graph = await openGraph();
beforeAll(() =>
  graph.load([
    ...CATALOGUE,
    { repo: "acme/books", slug: "closed", errorMessage: CLOSED },
    { repo: "acme/books", slug: "audit", errorMessage: CLOSED.replace("night", "audit") },
    { repo: "acme/books", slug: "refused", errorMessage: "vault refused the login of %s" },
  ]),
);

const triage = async (...lines) => (await graph.ask(QUERY, { text: lines.flat().join("\n") })).triage;
const known = ({ groups }) => groups.map(({ error, count }) => [error.slug, count]);
const unknown = (result) => result.unknown.map(({ template, count }) => [template, count]);
const printed = (name) => readFileSync(new URL(`../logs/${name}`, import.meta.url), "utf8");

describe("what real programs printed", () => {
  const PAPER = "printer <n> is out of paper";
  const NODE = [
    ["RangeError: discount <n> is over <n>", 2],
    ["TypeError: Cannot read properties of undefined (reading 'total')", 1],
    ["Error: ENOENT: no such file or directory, open 'rates.json'", 1],
    ["AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:", 1],
    ["Error: no tape", 1],
  ];
  const PYTEST = [
    ["KeyError: 'sku'", 2],
    ["assert (<n> + <n>) == <n>", 1],
  ];
  const SAMPLES = {
    "go.log": [
      ["http: panic serving <ip>:<n>: assignment to entry in nil map", 2],
      ["panic: cannot load basket <n>", 1],
    ],
    "java.log": [
      ["java.lang.NullPointerException", 2],
      ['java.lang.NumberFormatException: For input string: "x7"', 2],
      ["java.lang.NullPointerException", 1],
      [PAPER, 1],
    ],
    "node-labelled.log": NODE,
    "node-pino.log": [...NODE, ["printer is out of paper", 1]],
    "node-test.xml": [["RangeError [Error]: discount <n> is over <n>", 1]],
    "php.log": [["DivisionByZeroError: Division by zero", 3]],
    "pytest.log": PYTEST,
    "pytest.xml": PYTEST,
    "python.log": [
      ["KeyError: 'sku'", 3],
      [expect.stringMatching(/^json.decoder.JSONDecodeError: Expecting/), 1],
      ["KeyError: 'price'", 1],
      ["ExceptionGroup: checks failed (<n> sub-exceptions)", 1],
      [PAPER, 1],
    ],
    "ruby.log": [
      ["private method `total' called for nil:NilClass", 2],
      [PAPER, 1],
      ['invalid value for Integer(): "x7" (ArgumentError)', 1],
    ],
    "rust.log": [
      ["index out of bounds: the len is <n> but the index is <n>", 2],
      ["assertion `left == right` failed: totals differ", 1],
      [expect.stringContaining("ParseIntError"), 1],
    ],
  };

  it.each(Object.entries(SAMPLES))("%s has each failure once, and nothing else", async (name, expected) => {
    const result = await triage(printed(name));
    expect(unknown(result)).toEqual(expected);
    expect(known(result)).toEqual(name === "python.log" ? [["closed", 2]] : []);
    expect(result.failureCount).toBe([...result.groups, ...result.unknown].reduce((n, g) => n + g.count, 0));
  });

  it("counts a message of several lines once, also where no line has a level", async () => {
    const bare = printed("python.log").replace(/^\S+ \S+ worker [A-Z]+ /gm, "");
    expect(known(await triage(bare))).toEqual([["closed", 2]]);
  });

  it("keeps apart the traces of containers that write between each other's lines", async () => {
    const labelled = (name, label) =>
      printed(name)
        .split("\n")
        .map((line) => `${label}  | ${line}`);
    const [java, ruby] = [labelled("java.log", "till-1"), labelled("ruby.log", "shop-1")];
    const mixed = await triage(java.flatMap((line, at) => [line, ruby[at] ?? []].flat()));
    expect(mixed.failureCount).toBe(10);
    expect(
      mixed.unknown.filter(({ template }) => template.includes("NullPointer")).map((g) => g.place),
    ).toEqual(["Worker.java:3", "Worker.java:4"]);
  });
});

it("gives each group its first and last time, and a crash the time of the line before it", async () => {
  const { groups, unknown } = await triage(
    "2031-03-04T07:00:00+02:00 ERROR Sifting batch b was abandoned",
    "2031-03-04T04:00:00Z ERROR Sifting batch c was abandoned",
    "2031-03-04T06:00:00Z INFO stopping",
    "panic: licence ended on 2020-01-01 00:00:00",
  );
  expect(groups).toMatchObject([
    { firstSeen: "2031-03-04T04:00:00.000Z", lastSeen: "2031-03-04T05:00:00.000Z" },
  ]);
  expect(unknown).toMatchObject([{ firstSeen: "2031-03-04T06:00:00.000Z" }]);
});

it("counts the values of each placeholder in every entry", async () => {
  const waits = [
    [5, "job7"],
    [12000, "job1234"],
    [12000, "job7"],
    [12000, "/srv/queue"],
  ];
  const { groups } = await triage(
    waits.map(([ms, on], n) => `ERROR try ${n ** 4}: rollout stalled for ${ms}ms waiting on ${on}`),
  );
  expect(groups[0].values.map(({ position, value, count }) => [position, value, count])).toEqual([
    [0, "12000", 3],
    [0, "5", 1],
    [1, "job7", 2],
    [1, "job1234", 1],
    [1, "/srv/queue", 1],
  ]);
});

it("suggests a family for an unknown failure, and counts no progress line as one", async () => {
  const result = await triage("INFO up", "WARN slow", "ERROR write /data/7.db: no space left on device");
  expect(result).toMatchObject({ entryCount: 3, unmatchedCount: 3, failureCount: 1 });
  expect(result.unknown[0].suggestedFamilies[0].family.slug).toBe("disk-full");
});

it("counts a warning once when its trace repeats its words", async () => {
  const message = "Could not post journal entry 9";
  const trace = [`WARN ${message}`, `io.tally.PostingException: ${message}`, "\tat a.b.C.d(C.java:1)"];
  expect(known(await triage(trace))).toEqual([["post-failed", 1]]);
});

it("hands back no secret: in an example, a value or a template", async () => {
  const result = await triage(
    "ERROR vault refused the login of postgres://ann:hunter2pass@db/shop",
    "ERROR vault refused the login of user=ann password=hunter3pass",
    "ERROR call failed, Authorization: Token hunter4pass",
    JSON.stringify({ level: "error", msg: `bad body ${JSON.stringify({ api_key: "hunter5pass" })}` }),
    "ERROR no session for Cookie: sid=hunter6pass; theme=dark",
    "\x1b[31mERRO\x1b[0m[0000] login failed \x1b[31mpassword\x1b[0m=hunter7pass",
  );
  expect(result.failureCount).toBe(6);
  expect(JSON.stringify(result)).not.toContain("hunter");
  expect(result.groups[0].example).toContain("postgres://ann:****@db/shop");
});

describe("formats with structure", () => {
  const attribute = (key, stringValue) => ({ key, value: { stringValue } });
  const otlp = {
    resourceLogs: [
      {
        resource: { attributes: [attribute("service.name", "Sifting batch x was abandoned")] },
        scopeLogs: [
          {
            logRecords: [
              { severityNumber: 9, body: { stringValue: "started" } },
              {
                severityNumber: 17,
                timeUnixNano: "1930366800000000000",
                body: { stringValue: "drawer jammed" },
              },
              {
                severityText: "Error",
                body: { stringValue: "posting failed" },
                attributes: [
                  attribute("exception.type", "java.lang.IllegalStateException"),
                  attribute("exception.message", "Account 7 is frozen pending review"),
                  attribute("exception.stacktrace", "\tat io.tally.ledger.Debit.apply(Debit.java:31)"),
                ],
              },
            ],
          },
        ],
      },
    ],
  };

  it.each([
    ["on one line", JSON.stringify(otlp), 1],
    ["indented", JSON.stringify(otlp, null, 2), 1],
    ["an export to a line", `${JSON.stringify(otlp)}\n${JSON.stringify(otlp)}`, 2],
  ])("OTLP is read record by record, %s", async (_name, text, times) => {
    const result = await triage(text);
    expect([result.entryCount, known(result)]).toEqual([3 * times, [["frozen-debit", times]]]);
    expect(result.unknown).toMatchObject([
      { template: "drawer jammed", firstSeen: "2031-03-04T05:00:00.000Z" },
    ]);
  });

  const thrown = (type, value, ...frames) => ({ type, value, stacktrace: { frames } });
  it.each([
    [
      "java",
      thrown(
        "IllegalStateException",
        "Account 7 is frozen pending review",
        { module: "io.tally.ledger.Debit", filename: "Debit.java", function: "undo", lineno: 31 },
        { module: "io.tally.ledger.Credit", filename: "Credit.java", function: "apply", lineno: 52 },
      ),
      "frozen-credit",
    ],
    [
      "python",
      thrown("ValueError", "Mesh size 2 is finer than the sample allows", {
        filename: "sieve/mesh.py",
        lineno: 17,
      }),
      "bad-mesh",
    ],
  ])("a Sentry event from %s is counted under its first exception", async (platform, cause, slug) => {
    const event = {
      event_id: "1",
      platform,
      timestamp: 1930366800.5,
      breadcrumbs: { values: [{ message: "registry answered with status 503" }] },
      exception: { values: [cause, thrown("SiftError", "Sifting batch b was abandoned")] },
    };
    const { groups, failureCount } = await triage(JSON.stringify([event, event], null, 1));
    expect([failureCount, groups]).toMatchObject([
      2,
      [{ error: { slug }, lastSeen: "2031-03-04T05:00:00.500Z" }],
    ]);
  });

  it("JUnit's failures count, also in a report that is cut short, and a test's name does not", async () => {
    const result = await triage(
      '<testsuite><testcase name="registry answered with status 503"/>',
      '<testcase name="registry answered with status 410"><error message="Sifting batch &quot;b&quot; was abandoned">',
    );
    expect([result.entryCount, result.failureCount, known(result)]).toEqual([2, 1, [["sifting-failed", 1]]]);
    expect(result.groups[0]).toMatchObject({ firstLine: 2, values: [{ value: '"b"' }] });
  });
});

it("points an unknown text to a family, and to the words to search for", async () => {
  const query =
    "query ($text: String!) { identify(text: $text) { searchWords suggestedFamilies { family { slug } } } }";
  const { identify } = await graph.ask(query, {
    text: "OSError: writing '/data/a b' key=k1: no space left on device",
  });
  expect(identify.searchWords).toBe("writing no space left on device");
  expect(identify.suggestedFamilies[0].family.slug).toBe("disk-full");
});
