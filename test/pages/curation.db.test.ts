import { beforeEach, describe, expect, test } from "vitest";
import { bearer, READER, serve, WRITER } from "../server/serving.js";
import { mutationsOf, numbered, revisionOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { idOf } from "../support/records.js";
import { FULL, KIN, linkOf, MARKUP, textOf } from "./site.js";

const ZETA = "a-secret-for-one-owner";
const graph = await openGraph();
const server = await serve(graph, {
  ERRGRAPH_API_KEYS: `portal:read:${READER},ops:write:${WRITER},zeta:write=zeta/*:${ZETA}`,
});
const LEDGER = "/Acme/Billing/ledger-locked/";

beforeEach(async () => {
  await graph.empty();
  const custom = { runbook: "https://wiki.example/ledger", chat: "javascript:alert(1)", sla: { hours: 4 } };
  await graph.load([{ ...FULL, documentation: "One.\r\nTwo.", ...custom }, ...KIN]);
});

const open = async (path, key = WRITER) => (await server.get(path, bearer(key))).text();
const read = async (fields) => (await graph.ask(`{ error(id: "${FULL.id}") { ${fields} } }`)).error;

/** What a browser would send for the form with this button, after a person has changed some fields. */
function filledIn(html, button, changes = {}) {
  const form = html.split("<form").find((part) => part.split("</form>")[0].includes(`>${button}</button>`));
  const fields = [
    ...form
      .split("</form>")[0]
      .matchAll(/type="hidden" name="(.*?)"(?: value="(.*?)")?|<textarea name="(.*?)".*?>(.*?)<\//gs),
  ];
  const values = [
    ...fields.map(([, a, b, c, d]) => [a ?? c, textOf(b ?? d ?? "")]).filter(([name]) => !(name in changes)),
    ...Object.entries(changes).flatMap(([name, given]) => [given].flat().map((value) => [name, value])),
  ];
  return new URLSearchParams(values.map(([name, value]) => [name, value.replace(/\r?\n/g, "\r\n")]));
}

function post(path, body, headers = {}) {
  return fetch(server.url + path, {
    method: "POST",
    body,
    redirect: "manual",
    headers: { ...bearer(WRITER), ...headers },
  });
}

const press = async (button, changes, path = LEDGER) =>
  post(path, filledIn(await open(path), button, changes));

describe("an error's page", () => {
  test("shows custom fields, with only a web address as a link", async () => {
    const html = await open(LEDGER, READER);
    expect(linkOf(html, "https://wiki.example/ledger")).toBe("https://wiki.example/ledger");
    expect(linkOf(html, "javascript:alert(1)")).toBeUndefined();
    expect(textOf(html)).toContain('sla: {"hours":4}');
  });

  test("says who edited what, and which notes are an agent's", async () => {
    await mutationsOf(graph).editError({ error: FULL.id, patch: { solutions: ["Wait."] }, byAgent: true });
    expect((await read("markdown")).markdown).toContain("Edited: solutions by an agent of local");
  });

  test("has forms only for those who may change it, and the history for all who may write", async () => {
    const parts = async (key) => {
      const html = await open(LEDGER, key);
      return [html.includes('name="do"'), html.includes('id="history"')];
    };
    expect([await parts(READER), await parts(ZETA), await parts(WRITER)]).toEqual([
      [false, false],
      [false, true],
      [true, true],
    ]);
  });

  test("takes no form from a reader, another repo's writer or another site", async () => {
    const note = filledIn(await open(LEDGER), "Add the note", { text: "Hello" });
    const revision = await revisionOf(graph);
    const senders = [
      bearer(READER),
      bearer(ZETA),
      { origin: "https://elsewhere.example" },
      { "sec-fetch-site": "same-site" },
    ];
    const statuses = await Promise.all(
      senders.map(async (headers) => (await post(LEDGER, note, headers)).status),
    );
    expect([statuses, await revisionOf(graph)]).toEqual([[403, 422, 403, 403], revision]);
  });
});

describe("the form to edit", () => {
  test("edits only what was changed, and goes back to the imported text", async () => {
    expect((await press("Save", { solution: ["", MARKUP] })).status).toBe(303);
    expect(await read("solutions editedFields")).toEqual({
      solutions: [MARKUP],
      editedFields: ["solutions"],
    });
    expect(await open(LEDGER)).not.toContain(MARKUP);
    await press("Go back to the imported text");
    expect(await read("solutions")).toEqual({ solutions: FULL.solutions });
  });

  test("keeps the text of both people who edit at once", async () => {
    const opened = await open(LEDGER);
    const save = (changes, html = opened) => post(LEDGER, filledIn(html, "Save", changes));
    await save({ documentation: "Ana's." });
    await save({ solution: "Cy's." });
    const second = await save({ documentation: "Bo's." });
    const html = await second.text();
    expect([second.status, textOf(html)]).toEqual([409, expect.stringContaining("What is saved nowAna's.")]);
    expect(await read("documentation")).toEqual({ documentation: "Ana's." });

    await save({}, html);
    expect(await read("documentation solutions")).toEqual({ documentation: "Bo's.", solutions: ["Cy's."] });
    expect(await open(LEDGER)).toContain("<del>Ana's.</del><ins>Bo's.</ins>");
  });

  test("does not let a refusal for another cause hide the other person's edit", async () => {
    const opened = await open(LEDGER);
    await post(LEDGER, filledIn(opened, "Save", { documentation: "Ana's." }));
    const tooMany = Array.from({ length: 101 }, (_, number) => `Step ${number}`);
    const refused = await post(
      LEDGER,
      filledIn(opened, "Save", { documentation: "Bo's.", solution: tooMany }),
    );
    const mended = await post(LEDGER, filledIn(await refused.text(), "Save", { solution: "One." }));
    expect([refused.status, mended.status]).toEqual([422, 409]);
  });

  test("does not take back an edit that was made after the page was opened", async () => {
    await press("Save", { documentation: "Ana's." });
    const goBack = filledIn(await open(LEDGER), "Go back to the imported text");
    await press("Save", { documentation: "Bo's." });
    expect(await (await post(LEDGER, goBack)).text()).toContain("somebody changed the text meanwhile");
    expect(await read("documentation")).toEqual({ documentation: "Bo's." });
  });

  test("hands the text back if the error was removed meanwhile", async () => {
    const form = filledIn(await open(LEDGER), "Save", { documentation: "An hour's work." });
    await mutationsOf(graph).removeError({ error: FULL.id });
    expect(textOf(await (await post(LEDGER, form)).text())).toContain(
      "This is what you wrote.An hour's work.",
    );
  });
});

describe("the other forms", () => {
  test("a note that is refused stays in its form, and a removed one can be put back", async () => {
    const refused = await (await press("Add the note", { text: "Mine.", url: "ftp://x" })).text();
    expect(textOf(refused)).toContain("Not saved: url:");
    await post(LEDGER, filledIn(refused, "Add the note", { url: "https://wiki.example/1" }));
    await press("Remove");
    expect(await read("notes { text }")).toEqual({ notes: [] });
    await press("Put it back");
    expect(await read("notes { text url }")).toEqual({
      notes: [{ text: "Mine.", url: "https://wiki.example/1" }],
    });
    expect(await open(LEDGER)).not.toContain("Put it back");
  });

  test.each([`https://errors.example/mount/Acme/Billing/journal-locked/#source`, KIN[0].id])(
    "links %s, and unlinks it",
    async (other) => {
      const links = async () =>
        (await read("related(reasons: [CURATED]) { edges { link node { id } } }")).related.edges;
      await press("Link them", { other, kind: "CAUSED_BY" });
      expect(await links()).toEqual([{ link: "CAUSED_BY", node: { id: KIN[0].id } }]);
      await press("Unlink");
      expect(await links()).toEqual([]);
    },
  );

  test("a mistyped family is made only when asked for, and a choice can be undone", async () => {
    const typo = await press("Set the family", { family: "lock-hled" });
    expect([typo.status, await typo.text()]).toEqual([422, expect.stringContaining("There is no family")]);
    expect(await read("family { slug }")).toEqual({ family: { slug: "lock-held" } });
    await press("Set the family", { family: "Month end", create: "on" });
    expect(await read("family { slug }")).toEqual({ family: { slug: "month-end" } });
    await press("Undo");
    expect(await read("family { slug }")).toEqual({ family: { slug: "lock-held" } });
  });
});

describe("the work list", () => {
  const MESSAGES = [
    "connection refused by the bank",
    "permission denied for the vault",
    "zebra crossing was repainted",
  ];
  const listed = async (query = "", key = WRITER) =>
    [...(await open(`/-/work/${query}`, key)).matchAll(/<li><a href="[^"]*">(.*?)<\/a>/g)].map(([, title]) =>
      MESSAGES.indexOf(title),
    );

  beforeEach(async () => {
    await graph.load([
      ...["connection-refused", "permission-denied"].map((slug) => ({ slug, title: slug })),
      numbered(1, { errorMessage: MESSAGES[0], owners: ["@acme/bank"] }),
      numbered(2, { errorMessage: MESSAGES[1], repo: "zeta/core", solutions: ["Ask."] }),
      numbered(3, { errorMessage: MESSAGES[2] }),
    ]);
  });

  test("has the most sighted first, by what is missing, repo and owner", async () => {
    const text = [2, 1, 2].map((index) => `ERROR Error: ${MESSAGES[index]}`).join("\n");
    await graph.ask(
      'mutation($text: String!) { recordLog(service: "shop", text: $text) { recordedCount } }',
      { text },
    );
    expect(await listed()).toEqual([2, 1, 0]);
    expect(await listed("?lacks=solution&repo=acme/web")).toEqual([2, 0]);
    expect(await listed("?owner=@acme/bank&repo=")).toEqual([0]);
  });

  test("leaves a family that was chosen after the list was opened", async () => {
    const form = filledIn(await open("/-/work/"), "Accept the ticked", { accept: "all" });
    await mutationsOf(graph).assignFamily({ error: idOf(1), family: "bank-is-down" });
    expect((await post("/-/work/", form)).headers.get("location")).toBe("/-/work/?accepted=1");
    const { error } = await graph.ask(`{ error(id: "${idOf(1)}") { family { slug } } }`);
    expect(error.family.slug).toBe("bank-is-down");
  });

  test("accepts the ticked suggestions, or all that the writer may", async () => {
    expect(await open("/-/work/", READER)).not.toContain("Accept");
    expect(await open("/-/work/", ZETA)).toContain("Accept all 1 on");
    await press(
      "Accept the ticked",
      { accept: "ticked", ticked: `${idOf(2)} permission-denied` },
      "/-/work/",
    );
    expect(await listed()).toEqual([0, 2]);
    const done = await press("Accept the ticked", { accept: "all" }, "/-/work/");
    expect(await open(done.headers.get("location"))).toContain("1 suggestion accepted");
    expect(await listed()).toEqual([2]);
  });
});
