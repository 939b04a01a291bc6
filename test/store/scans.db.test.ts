import { join } from "node:path";
import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { toDatabase } from "../../src/import/scan.js";
import { scanInto } from "../../src/packages/scan-service.js";
import { scanProject } from "../../src/scan/scan-project.js";
import { deleteErrors } from "../../src/store/error-rows.js";
import { reindex } from "../../src/store/indexes.js";
import { writeGraph } from "../../src/store/write-graph.js";
import { mutationsOf } from "../support/curation.js";
import { openGraph } from "../support/graph.js";
import { commitAll, git, importScan, scanOf, throwing, writeTree } from "../support/projects.js";

const graph = await openGraph();
const { addNote, linkErrors, assignFamily, removeRepo } = mutationsOf(graph);
beforeEach(graph.empty);

const scan = (sites, options = {}) => importScan(graph.session, scanOf(sites), options);
const counts = ({ added, updated, unchanged, removed }) => [added, updated, unchanged, removed];
const revision = async () => (await graph.session.rows(sql`select revision from graph_state`))[0].revision;

async function errors() {
  const { errors } = await graph.ask(`{ errors(first: 100, orderBy: ID) { nodes {
    id slug origin errorMessage owners githubUrl family { slug } notes { text } sites { filePath lineNumber }
    related { edges { link node { id } } } } } }`);
  return errors.nodes;
}
const saying = async (words) => (await errors()).find(({ errorMessage }) => errorMessage.includes(words));

function removeRecords() {
  return writeGraph(graph.session, async (write) =>
    deleteErrors(write, await write.tx.rows(sql`select key from errors where origin = 'record'`)),
  );
}

describe("a scan of a folder", () => {
  const SHARED = "The ledger is closed for today";
  async function monorepo() {
    const root = writeTree({
      CODEOWNERS: "/a/ @a\n/ab/ @ab\n",
      "a/index.js": throwing("The cart is empty") + throwing(SHARED, "pay"),
      "ab/index.js": throwing("The parcel is too heavy") + throwing(SHARED, "ship"),
    });
    commitAll(root);
    git(root, "remote", "add", "origin", "git@github.com:acme/shop.git");
    const scanFolder = async (service) =>
      counts(await scanInto(toDatabase(graph.session, {}), join(root, service), { service }));
    await scanFolder("a");
    await scanFolder("ab");
    return { root, scanFolder };
  }

  it("gives each service the errors of its own code", async () => {
    await monorepo();
    await graph.load([
      { repo: "acme/shop", errorMessage: "Listed for all" },
      { repo: "acme/shop", errorMessage: "Listed for ab", filePath: "ab/list.js" },
    ]);
    const { services, errors, identify } = await graph.ask(`{
      services { nodes { errors { nodes { errorMessage } } } }
      errors { nodes { errorMessage services { nodes { name } } } }
      identify(text: "Error: ${SHARED}", service: "ab") { matches { site { filePath } } } }`);
    const messagesOf = ({ errors }) => errors.nodes.map(({ errorMessage }) => errorMessage).sort();
    expect(services.nodes.map(messagesOf)).toEqual([
      ["Listed for all", "The cart is empty", SHARED],
      ["Listed for ab", "Listed for all", SHARED, "The parcel is too heavy"],
    ]);
    for (const { errorMessage, services: reaching } of errors.nodes) {
      const expected = ["a", "ab"].filter((_, at) => messagesOf(services.nodes[at]).includes(errorMessage));
      expect(reaching.nodes.map(({ name }) => name)).toEqual(expected);
    }
    expect(identify.matches).toEqual([{ site: { filePath: "ab/index.js" } }]);
  });

  it("replaces only the sites in it, and changes nothing when each is scanned again", async () => {
    const { root, scanFolder } = await monorepo();
    expect(await saying(SHARED)).toMatchObject({ owners: ["@a", "@ab"], sites: [{}, {}] });
    const before = await revision();
    commitAll(root);
    await scanFolder("ab");
    await scanFolder("a");
    expect(await revision()).toBe(before);

    commitAll(writeTree({ "a/index.js": throwing("The cart is empty") }, root));
    expect(await scanFolder("a")).toEqual([0, 2, 0, 0]);
    expect(await saying(SHARED)).toMatchObject({ owners: ["@ab"], sites: [{ filePath: "ab/index.js" }] });
    await scanFolder("ab");
    expect((await saying(SHARED)).githubUrl).toContain("/ab/index.js");
    expect(counts(await importScan(graph.session, (await scanProject(root)).scan))).toEqual([0, 0, 3, 0]);
  });

  it("is refused if it finds nothing, though other folders raise all that it had", async () => {
    const { root, scanFolder } = await monorepo();
    writeTree({ "a/index.js": throwing(SHARED, "pay") }, root);
    await scanFolder("a");
    writeTree({ "a/index.js": "" }, root);
    const { failures } = await scanInto(toDatabase(graph.session, {}), join(root, "a"));
    expect(failures[0]?.cause).toContain("1 of the 1 errors of the last scan of a/ in acme/shop");
    expect((await saying(SHARED)).sites).toHaveLength(2);
  });

  it("leaves another folder's error its page, when both have one code", async () => {
    function scanFolder(folder, message, month) {
      const site = { message, errorCode: "NOT_FOUND", filePath: `${folder}find.js` };
      const analyzedAt = `2026-0${month}-01T00:00:00.000Z`;
      return importScan(graph.session, { ...scanOf([site], { analyzedAt }), folder });
    }
    await scanFolder("a/", "No such cart", 1);
    await scanFolder("b/", "The parcel is unknown", 2);
    expect((await saying("No such cart")).slug).toBe("not-found");
    const before = await revision();
    await scanFolder("a/", "No such cart", 3);
    await scanFolder("b/", "The parcel is unknown", 4);
    expect(await revision()).toBe(before);
  });

  it("changes nothing at a new commit of a repo that is named blob", async () => {
    const root = writeTree({ "a/index.js": throwing(SHARED) });
    commitAll(root);
    git(root, "remote", "add", "origin", "git@github.com:acme/blob.git");
    const scanFolder = async () => counts(await scanInto(toDatabase(graph.session, {}), join(root, "a")));
    await scanFolder();
    commitAll(root);
    expect(await scanFolder()).toEqual([0, 0, 1, 0]);
  });
});

describe("a scan after another", () => {
  it("replaces it, and leaves other repos alone", async () => {
    await importScan(graph.session, scanOf(["Stays"], { repo: "acme/other" }), {});
    await scan(["Stays", "Moves", "Goes"]);
    const next = ["Stays", { message: "Moves", filePath: "b.ts" }, { message: "Comes", filePath: "c.ts" }];
    expect(counts(await scan(next, { dryRun: true }))).toEqual([1, 1, 1, 1]);
    expect(counts(await scan(next))).toEqual([1, 1, 1, 1]);
    expect((await errors()).map(({ errorMessage }) => errorMessage).sort()).toEqual([
      "Comes",
      "Moves",
      "Stays",
      "Stays",
    ]);
  });

  it("changes nothing at a new commit, and renews the permalinks of only what changed", async () => {
    const root = writeTree({ "a.js": throwing("The order is late"), "b.js": throwing("The cart is empty") });
    const first = commitAll(root);
    git(root, "remote", "add", "origin", "git@github.com:acme/shop.git");
    const rescan = async () => counts(await importScan(graph.session, (await scanProject(root)).scan, {}));
    await rescan();
    const before = await revision();
    commitAll(root);
    expect([await rescan(), await revision()]).toEqual([[0, 0, 2, 0], before]);

    const last = commitAll(writeTree({ "b.js": `\n${throwing("The cart is empty")}` }, root));
    expect(await rescan()).toEqual([0, 1, 1, 0]);
    expect((await saying("order")).githubUrl).toContain(first);
    expect((await saying("cart")).githubUrl).toContain(last);
  });

  it("removes nothing unasked when it finds nothing, or little of much", async () => {
    const many = Array.from({ length: 30 }, (_, number) => `Failure ${number}`);
    await scan(many);
    for (const few of [[], many.slice(0, 5)])
      expect((await scan(few)).failures[0].cause).toMatch(/of the 30 errors.*--prune/);
    expect(counts(await scan(many.slice(0, 16)))).toEqual([0, 0, 16, 14]);
    expect(counts(await scan([], { prune: true }))).toEqual([0, 0, 0, 16]);
    expect((await graph.ask("{ dataset { repoCount } }")).dataset.repoCount).toBe(0);
  });

  it("cannot take the id of another repo's error", async () => {
    await graph.load({
      id: scanOf(["Mine"]).errors[0].record.id,
      repo: "acme/other",
      errorMessage: "Theirs",
    });
    expect((await scan(["Mine"])).failures[0].cause).toContain("belongs to an error of acme/other");
  });
});

describe("an error that is reworded", () => {
  const site = { function: "settle", condition: "invoice.paid" };

  it("keeps its notes, links and family, and its old addresses lead to it", async () => {
    await scan([{ ...site, message: "The invoice is paid" }, "Other"]);
    const [old, other] = [await saying("invoice"), await saying("Other")];
    await addNote({ error: old.id, text: "See the runbook" });
    await linkErrors({ from: other.id, to: old.id, link: "CAUSES" });
    await assignFamily({ error: old.id, family: "billing" });
    await scan([{ ...site, message: "That invoice was paid" }, "Other"]);
    await scan([{ ...site, message: "Nothing is owed" }, "Other"]);

    const now = await saying("owed");
    expect(now).toMatchObject({ notes: [{ text: "See the runbook" }], family: { slug: "billing" } });
    expect(now.related.edges).toContainEqual({ link: "CAUSED_BY", node: { id: other.id } });
    expect(
      await graph.ask(
        `{ a: node(id: "${old.id}") { id } b: error(repo: "Acme/Shop", slug: "${old.slug}") { id } }`,
      ),
    ).toEqual({ a: { id: now.id }, b: { id: now.id } });
  });

  it.each([
    ["moved too", { ...site }, { ...site, filePath: "b.ts", message: "The name was not given" }, true],
    [
      "has the same code",
      { errorCode: "E1" },
      { errorCode: "E1", lineNumber: 99, message: "Give a name" },
      true,
    ],
    ["gained a code", {}, { errorCode: "E1", filePath: "b.ts", message: "The name must not be empty" }, true],
    [
      "has another condition",
      site,
      { ...site, condition: "!mail", message: "The mail must not be empty" },
      false,
    ],
    ["is elsewhere", site, { function: "send", message: "The mail must not be lost" }, false],
  ])("is told from a new one that %s", async (_, before, after, follows) => {
    await scan([{ ...before, message: "The name must not be empty" }]);
    await addNote({ error: (await saying("name")).id, text: "note" });
    await scan([after]);
    expect((await errors())[0].notes).toHaveLength(Number(follows));
  });
});

describe("a richer record", () => {
  const record = { repo: "acme/shop", errorMessage: "No order %s.", solutions: ["Look again."] };
  const sites = [{ message: "No order ${id}", owners: ["@acme/orders"] }];

  it("takes the sites, and hands back what users attached when it goes", async () => {
    await scan(sites);
    const scanned = await saying("order");
    await addNote({ error: scanned.id, text: "note" });
    await graph.load(record);
    const shared = { notes: [{ text: "note" }], owners: ["@acme/orders"], sites: scanned.sites };
    expect(await errors()).toMatchObject([
      { ...shared, origin: "RECORD", errorMessage: record.errorMessage },
    ]);
    expect((await graph.ask(`{ error(id: "${scanned.id}") { origin sites { sourceCode } } }`)).error).toEqual(
      { origin: "RECORD", sites: [{ sourceCode: "the source" }] },
    );
    await removeRecords();
    expect(await errors()).toMatchObject([{ ...shared, origin: "SCAN", id: scanned.id }]);
  });

  it("is never changed or removed by a scan, and keeps its own owners", async () => {
    await graph.load({ ...record, owners: "@acme/a @acme/b" });
    expect(counts(await scan(sites))).toEqual([0, 1, 0, 0]);
    expect(counts(await scan(sites))).toEqual([0, 0, 1, 0]);
    expect(counts(await scan([], { prune: true }))).toEqual([0, 1, 0, 0]);
    expect(await errors()).toMatchObject([{ sites: [], owners: ["@acme/a", "@acme/b"] }]);
  });

  it("is found by its code or its line, and each of its twins gets the sites in its file", async () => {
    await graph.load([
      { repo: "acme/shop", errorCode: "E1", errorMessage: "In the team's words" },
      { repo: "acme/shop", errorCode: "E2", errorMessage: "Names a shared code" },
      { repo: "acme/shop", errorMessage: "could not parse the", filePath: "p.ts", lineNumber: 6 },
      ...["a.ts", "b.ts"].map((filePath) => ({ ...record, filePath })),
    ]);
    const report = await scan([
      { message: "As it is printed", errorCode: "E1" },
      ...["One", "Two"].map((message) => ({ message, errorCode: "E2" })),
      { message: "could not parse the order", filePath: "p.ts", lineNumber: 5 },
      ...["a.ts", "b.ts"].map((filePath) => ({ ...sites[0], filePath })),
    ]);
    expect(counts(report)).toEqual([2, 4, 0, 0]);
  });

  it("gives the same graph whether it came before or after any scans", async () => {
    const anySite = fc.record({
      message: fc.constantFrom("No order ${id}", "No cart", "Too late"),
      errorCode: fc.constantFrom(null, "E1"),
      filePath: fc.constantFrom("a.ts", "b.ts"),
      owners: fc.subarray(["@a", "@b"]),
    });
    const anySites = fc.array(anySite, { minLength: 1, maxLength: 4 });
    async function after(...steps) {
      await graph.empty();
      for (const step of steps) await step();
      const keys = await graph.session.rows(
        sql`select keys from match_keys join errors on key = error_key order by id`,
      );
      return [keys, (await errors()).map(({ related: _, ...error }) => error)];
    }
    await fc.assert(
      fc.asyncProperty(anySites, anySites, anySites, async (earlier, last, described) => {
        const load = () =>
          graph.load(
            described.map(({ message, ...rest }) => ({ ...rest, repo: "acme/shop", errorMessage: message })),
          );
        expect(
          await after(
            () => scan(earlier),
            () => scan(last),
            load,
          ),
        ).toEqual(
          await after(
            load,
            () => scan(earlier),
            () => scan(last),
          ),
        );
      }),
      { numRuns: 12 },
    );
  });
});

it("forgets the scan of a repo that is removed", async () => {
  await scan(["No order"]);
  await removeRepo({ name: "acme/shop" });
  await graph.load({ repo: "acme/shop", errorMessage: "No cart" });
  expect(await errors()).toHaveLength(1);
});

describe("identify", () => {
  async function identified(text) {
    const { identify } = await graph.ask(
      "query($text: String!) { identify(text: $text) { verdict rootCause { site { filePath function } error { errorMessage } } } }",
      { text },
    );
    return identify.verdict === "IDENTIFIED" ? identify.rootCause : null;
  }

  it("knows an error by the file of any of its sites", async () => {
    await scan(["a/first.ts", "b/second.ts"].map((filePath) => ({ message: "Failed", filePath })));
    expect((await identified("Error: Failed\n    at run (/app/b/second.js:20:5)")).site.filePath).toBe(
      "b/second.ts",
    );
  });

  it("tells twins apart by the function, also in a bundle", async () => {
    await scan(
      ["Orders.cancelOrder", "refundOrder"].map((name) => ({
        message: "The order is already closed",
        errorCode: name,
        function: name,
      })),
    );
    const trace = (frame) => `Error: The order is already closed\n    at ${frame} (/app/main.js:9000:5)`;
    expect((await identified(trace("Orders.cancelOrder"))).site.function).toBe("Orders.cancelOrder");
    expect((await identified(trace("async refundOrder"))).site.function).toBe("refundOrder");
  });

  it("knows a record by the wording of its site, also after a reindex", async () => {
    await scan([{ message: "The issuer declined the card ending in ${last4}", errorCode: "E1" }]);
    await graph.load({ repo: "acme/shop", errorCode: "E1", errorMessage: "Payment refused" });
    const found = async () => (await identified("The issuer declined the card ending in 4242")).error;
    expect(await found()).toMatchObject({ errorMessage: "Payment refused" });
    await reindex(graph.session);
    expect(await found()).toMatchObject({ errorMessage: "Payment refused" });
  });
});
