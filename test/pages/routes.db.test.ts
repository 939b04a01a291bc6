import { beforeAll, describe, expect, test } from "vitest";
import { FULL, KIN, linkOf, openSite, textOf } from "./site.js";

const AWKWARD_REPOS = [
  "info/lock-held",
  "API/search",
  "api/errors",
  "-/tags",
  "graphql/graphql-js",
  "healthz/x",
];
const PAGES = [
  "/",
  "/-/errors/",
  "/-/repos/",
  "/-/families/",
  "/-/tags/",
  "/-/tags/c%23/",
  "/info/lock-held/",
];

let site: Awaited<ReturnType<typeof openSite>>;
let emptyHome: string;

beforeAll(async () => {
  site = await openSite();
  emptyHome = await site.html("/");
  const many = Array.from({ length: 45 }, (_, index) => ({
    repo: "acme/many",
    errorMessage: `widget ${String(index).padStart(2, "0")} broke`,
    severity: index % 3 === 0 ? "warning" : "error",
    backgroundTag: "old-name",
  }));
  const awkward = AWKWARD_REPOS.map((repo) => ({
    repo,
    slug: "50% of a?b#c\\é",
    errorMessage: `odd ${repo}`,
  }));
  await site.load([FULL, ...KIN, ...many, ...awkward]);
  await site.ask('mutation { mergeFamilies(from: ["old-name"], into: "new-name") { family { slug } } }');
});

const titleOf = (html) => textOf(html.match(/<h1>(.*?)<\/h1>/)[1]);
const widgetsIn = (html) =>
  [...textOf(html).matchAll(/widget (\d\d) broke/g)].map(([, number]) => Number(number));

test("an empty database says how to fill it", () => {
  expect(textOf(emptyHome)).toMatch(/errgraph seed.*errgraph import/s);
});

describe("addresses", () => {
  test.each(AWKWARD_REPOS)("the urls of %s and of its error open them", async (name) => {
    const { repo } = await site.ask(`{ repo(name: "${name}") { url errors { nodes { url } } } }`);
    expect(titleOf(await site.html(repo.url))).toBe(name);
    expect(titleOf(await site.html(repo.errors.nodes[0].url))).toBe(`odd ${name}`);
  });

  test.each([
    ["/Acme/Billing?tag=locking", "/Acme/Billing/?tag=locking"],
    ["/acme/billing/ledger-locked/", "/Acme/Billing/ledger-locked/"],
    ["/info/old-name/?severity=error", "/info/new-name/?severity=error"],
    ["/-/tags/Locking/", "/-/tags/locking/"],
    ["//elsewhere.example/x", "/elsewhere.example/x/"],
  ])("%s leads to %s", async (from, to) => {
    const response = await site.request(from);
    expect([response.status, response.headers.get("location")]).toEqual([301, to]);
  });

  test.each([
    ["/Acme/Billing/ledger-is-lockd/", "ledger %s is locked"],
    ["/old-owner/billing/", "Acme/Billing"],
    ["/acme/biling/", "Acme/Billing"],
    ["/zeta/other/", "zeta/books"],
    ["/zeta/", "zeta/books"],
    ["/biling", "Acme/Billing"],
    ["/info/lokc-held/", "lock-held"],
    ["/Acme/Billing/ledger-locked/more/", "ledger %s is locked"],
    ["/info/lock/", "lock-held"],
    ["/-/tags/lockin/", "locking"],
    ["/old-owner/billing/ledger-locked/", "ledger %s is locked"],
  ])("the 404 at %s suggests %s", async (path, suggestion) => {
    const response = await site.request(path);
    expect(response.status).toBe(404);
    expect(linkOf(await response.text(), suggestion)).toBeDefined();
  });

  test("a 404 within a library suggests that library's errors before any other's", async () => {
    const html = await (await site.request("/zeta/books/ledger-lock/")).text();
    expect(linkOf(html, "ledger {} is locked")).toBeDefined();
    expect(linkOf(html, "ledger %s is locked")).toBeUndefined();
  });

  test.each(["/favicon.ico", "/a/b/c/d/", "/%E0%A4%A/x/", "/a/b/%00/", "/-/tags/%00/", "/-/graph/?id=none"])(
    "%s is a miss",
    async (path) => expect((await site.request(path)).status).toBe(404),
  );

  test("a public URL starts every url, and its path every link of the layout", async () => {
    const behindProxy = await openSite({
      settings: { ERRGRAPH_PUBLIC_URL: "https://portal.example/errors/" },
    });
    await behindProxy.load([FULL]);
    const ids = [FULL.id, "repo:acme/billing", "family:lock-held", "tag:c#"];
    const { nodes } = await behindProxy.ask(
      "query ($ids: [ID!]!) { nodes(ids: $ids) { ... on GraphNode { url } } }",
      { ids },
    );
    expect(nodes.map(({ url }) => url.replace("https://portal.example/errors", "…"))).toEqual([
      "…/Acme/Billing/ledger-locked/",
      "…/Acme/Billing/",
      "…/info/lock-held/",
      "…/-/tags/c%23/",
    ]);
    expect(linkOf(await behindProxy.html("/Acme/Billing/"), "Libraries")).toBe("/errors/-/repos/");
  });
});

describe("lists", () => {
  test("page forwards and back, keeping their filter", async () => {
    const all = await site.html("/acme/many/");
    const first = await site.html(linkOf(all, "error 30"));
    const second = await site.html(linkOf(first, "Next"));
    const notWarnings = Array.from({ length: 45 }, (_, index) => index).filter((index) => index % 3 !== 0);
    expect([...widgetsIn(first), ...widgetsIn(second)]).toEqual(notWarnings);
    expect(linkOf(second, "Next")).toBeUndefined();
    expect(widgetsIn(await site.html(linkOf(second, "Previous")))).toEqual(widgetsIn(first));
  });

  test("a chart that is cut short leads to the rest", async () => {
    const wide = await openSite();
    const numbers = Array.from({ length: 13 }, (_, index) => index);
    await wide.load(
      numbers.flatMap((n) => [
        { repo: "acme/wide", errorMessage: `fault ${n}`, backgroundTag: `kind-${n}` },
        { repo: `acme/part-${n}`, errorMessage: "fault", backgroundTag: "common" },
      ]),
    );
    for (const path of ["/acme/wide/", "/info/common/"]) {
      const long = await wide.html(linkOf(await wide.html(path), "Show all 13"));
      expect(long.match(/<section class="chart".*?<\/section>/s)[0].match(/<li>/g)).toHaveLength(13);
      expect(linkOf(long, "Show all 13")).toBeUndefined();
    }
  });

  test("a chart of over 100 bars goes on to its end", async () => {
    const wide = await openSite();
    const repos = Array.from({ length: 105 }, (_, n) => `acme/part-${n}`);
    await wide.load(repos.map((repo) => ({ repo, errorMessage: "fault", backgroundTag: "common" })));
    const barsOf = (html) => html.match(/<section class="chart".*?<\/section>/s)[0].match(/acme\/part-\d+/g);
    const top = await wide.html(linkOf(await wide.html("/info/common/"), "Show the top 100"));
    const rest = await wide.html(linkOf(top, "Show the next"));
    expect([...barsOf(top), ...barsOf(rest)].sort()).toEqual(repos.sort());
    expect(rest).toContain("By library: 5 more of 105");
    expect(linkOf(rest, "Show the next")).toBeUndefined();
  });

  test("a library's chart counts the errors in no family, and each bar narrows the library's own list", async () => {
    await site.load([
      { repo: "acme/half", errorMessage: "widget 70 broke", backgroundTag: "half-done" },
      { repo: "acme/half", errorMessage: "widget 71 broke" },
    ]);
    const html = await site.html("/acme/half/");
    expect(textOf(html)).toContain("half-done1In no family1");
    expect(widgetsIn(await site.html(linkOf(html, "half-done")))).toEqual([70]);
    const unfiled = await site.html(linkOf(html, "In no family"));
    expect(widgetsIn(unfiled)).toEqual([71]);
    expect(widgetsIn(await site.html(linkOf(unfiled, "Family: (none) ×")))).toEqual([70, 71]);
    await site.ask('mutation { removeRepo(name: "acme/half") { __typename } }');
  });

  test("filter by message and by name", async () => {
    expect(widgetsIn(await site.html("/info/new-name/?q=WIDGET+4&severity=warning"))).toEqual([42]);
    const repos = await site.html("/-/repos/?q=acme&sort=name");
    expect(textOf(repos)).toMatch(/2 libraries.*Acme\/Billing[\d-]*2acme\/many45/);
    expect(textOf(await site.html(linkOf(repos, "Name")))).toMatch(/acme\/many.*Acme\/Billing/);
  });

  test("take an owner's errors, and only those of a kind", async () => {
    expect(textOf(await site.html("/-/repos/?repo=zeta/*"))).toMatch(/1 library.*zeta\/books/);
    const all = await site.html("/acme/many/");
    expect(textOf(await site.html(linkOf(all, "Undocumented")))).toContain("45 errors");
    const none = await site.html(linkOf(all, "HTTP 5xx"));
    expect(textOf(none)).toContain("No error matches");
    expect(textOf(await site.html(linkOf(none, "HTTP 5xx ×")))).toContain("45 errors");
  });

  test.each([
    ["/-/errors/?severity=dire", "critical, error, warning, info"],
    ["/-/errors/?only=good", "4xx, 5xx, notes"],
    ["/-/tags/?sort=stars", "name, libraries, errors"],
    ["/acme/many/?after=nonsense", "cursor"],
  ])("%s is refused with the reason", async (path, reason) => {
    const response = await site.request(path);
    expect(response.status).toBe(400);
    expect(await response.text()).toContain(reason);
  });
});

test("a page that has not changed keeps its content policy", async () => {
  const { headers } = await site.request("/-/tags/");
  const again = await site.request("/-/tags/", { headers: { "if-none-match": headers.get("etag") } });
  expect(again.status).toBe(304);
  expect(again.headers.get("content-security-policy")).toBe(headers.get("content-security-policy"));
});

describe("the box", () => {
  test("words lead to a search with facets", async () => {
    const response = await site.post("ledger locked");
    expect([response.status, response.headers.get("location")]).toEqual([303, "/-/search/?q=ledger+locked"]);
    const html = await site.html(response.headers.get("location"));
    expect(html).toContain("<mark>ledger</mark>");
    expect(textOf(await site.html(linkOf(html, "zeta/books 1")))).toContain("1 error");
  });

  test("a search pages forwards and back", async () => {
    const first = await site.html("/-/search/?q=widget");
    const second = await site.html(linkOf(first, "Next"));
    expect(linkOf(first, "Previous")).toBeUndefined();
    expect(widgetsIn(second)).not.toEqual(widgetsIn(first));
    expect(widgetsIn(await site.html(linkOf(second, "Previous")))).toEqual(widgetsIn(first));
  });

  test("a search for a message with its values finds the error that prints it", async () => {
    const html = await site.html("/-/search/?q=LockError:+journal+2026q3+is+locked");
    expect(linkOf(html, "journal %s is locked")).toBe("/Acme/Billing/journal-locked/");
    expect(await site.html("/-/search/?q=zzzzzz+qqqqqq")).toContain("No error matches");
  });

  test("a search says which word it corrected", async () => {
    expect(textOf(await site.html("/-/search/?q=jurnal"))).toMatch(/“jurnal”.*results for “journal”/);
    expect(await site.html("/-/search/?q=journal")).not.toContain("results for");
  });

  test("a log with several errors has them all counted, and a lone error has no count", async () => {
    const lines = ["journal a", "ledger b", "ledger c"].map((name) => `ERROR LockError: ${name} is locked`);
    const log = textOf(await (await site.post(lines.join("\n"))).text());
    expect(log).toMatch(/3 failures in this log.*2 times, first on line 2.*Once, on line 1/s);
    expect(await (await site.post(lines[0])).text()).not.toContain("in this log");
  });

  test("an error at the start of a long log is found", async () => {
    const log = `ERROR LockError: journal a is locked\n${"ERROR nothing that is known\n".repeat(150)}`;
    const html = await (await site.post(log)).text();
    expect(titleOf(html)).toBe("151 failures in this log");
    expect(linkOf(html, "journal %s is locked")).toBe("/Acme/Billing/journal-locked/");
  });

  test("one known error among other failures is counted beside them, and is no root cause", async () => {
    const log = ["ERROR LockError: journal a is locked", "ERROR drawer 4 jammed", "ERROR drawer 7 jammed"];
    const text = textOf(await (await site.post(log.join("\n"))).text());
    expect(text).toMatch(/1 known and 2 unknown.*journal %s is locked.*Unknown failures.*drawer .+ jammed/s);
    expect(text).not.toContain("Root cause");
  });

  test("an unknown error leads to a family's fixes, a prepared search and the scan", async () => {
    const html = await (await site.post("OSError: saving '/tmp/a': no space left on device")).text();
    expect(html).toContain('href="/info/disk-full/"');
    expect(html).toContain('name="q" value="saving no space left on device"');
    expect(textOf(html)).toContain("errgraph scan .");
  });

  test("a text that was read only in part says so, though nothing fits", async () => {
    const text = Array.from({ length: 150 }, (_, n) => `step ${n} is done`).join("\n");
    expect(await (await site.post(text)).text()).toContain("only part of it was read");
  });

  test("an alert links by id or by message, and the result has the team's notes", async () => {
    await site.ask(
      'mutation { addNote(error: "00000000000000a2", text: "Page the ledger team") { error { id } } }',
    );
    const byId = await site.request("/-/errors/00000000000000a2/");
    expect([byId.status, byId.headers.get("location")]).toEqual([303, "/Acme/Billing/journal-locked/"]);
    expect(await site.html("/-/identify/?q=LockError:+journal+a+is+locked")).toContain(
      "Page the ledger team",
    );
    expect((await site.request("/-/errors/00000000000000ff/")).status).toBe(404);
    expect((await site.request(`/-/identify/?q=${"a".repeat(2_001)}`)).status).toBe(400);
  });

  test("the result says which note is an agent's", async () => {
    await site.ask(
      'mutation { addNote(error: "00000000000000a2", text: "Wait a minute", byAgent: true) { error { id } } }',
    );
    expect(await site.html("/-/identify/?q=LockError:+journal+a+is+locked")).toContain("an agent of ");
  });

  test("an error's page charts its recorded sightings as soon as there are any", async () => {
    const page = async () => textOf(await site.html("/Acme/Billing/journal-locked/"));
    expect(await page()).not.toContain("recorded logs");
    await site.ask(
      `mutation ($text: String!) { recordLog(service: "till", text: $text) { recordedCount } }`,
      {
        text: "ERROR LockError: journal a is locked\nERROR LockError: journal b is locked",
      },
    );
    expect(await page()).toMatch(/Seen 2 times in 30 days.*till/s);

    // The service was never scanned, and has a page all the same.
    for (const path of ["/Acme/Billing/journal-locked/", "/-/services/"]) {
      expect(await site.html(path)).toContain('href="/-/services/till/"');
    }
    expect(textOf(await site.html("/-/services/till/"))).toMatch(
      /1 error in its logs.*is locked.*Seen 2 times/s,
    );
    expect((await site.request("/-/services/kiosk/")).status).toBe(404);
  });

  test.each(["LockError: journal s3cret is locked", "login as s3cret failed", "widget\ns3cret"])(
    "%j reaches no address",
    async (text) => {
      const response = await site.post(text);
      expect(response.status).toBe(200);
      const html = await response.text();
      expect(html).toContain("s3cret");
      expect(html).not.toMatch(/(href|action)="[^"]*s3cret/);
    },
  );

  test("what cannot be read is refused with the reason", async () => {
    const notAForm = await site.request("/", { method: "POST", body: "ledger" });
    expect([notAForm.status, textOf(await notAForm.text())]).toEqual([
      400,
      expect.stringContaining('"text"'),
    ]);
    const tooLong = await site.post("x".repeat(6_000_000));
    expect([tooLong.status, await tooLong.text()]).toEqual([400, expect.stringContaining("limit of 5 MB")]);
    expect((await site.request("/acme/many/", { method: "POST" })).status).toBe(405);
  });
});

test.each([...PAGES, "/acme/many/?severity=warning", "/Acme/Billing/ledger-locked/", "/-/search/?q=widget"])(
  "the query that %s links to runs as it stands",
  async (path) => {
    const link = new URL(linkOf(await site.html(path), "Open this page’s query in GraphiQL"), site.origin);
    expect(link.pathname).toBe("/graphql");
    expect(Object.values(await site.ask(link.searchParams.get("query")))).not.toContain(null);
  },
);

test("assets are kept for good, but only under their own version", async () => {
  const [stylesheet] = (await site.html("/")).match(/\/-\/assets\/\w+\/site\.css/);
  const cachingOf = async (path) => (await site.request(path)).headers.get("cache-control");
  expect(await cachingOf(stylesheet)).toContain("immutable");
  expect(await cachingOf("/-/assets/older/site.css")).toBe("no-store");
});
