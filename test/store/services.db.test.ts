import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { toDatabase } from "../../src/import/scan.js";
import { openGraph } from "../support/graph.js";
import { importScan, release, scanOf, service, storeParts } from "../support/projects.js";

const graph = await openGraph();
beforeEach(graph.empty);

const store = (...parts) => storeParts(graph.session, parts);
const counts = ({ added, updated, removed }) => [added, updated, removed];
const revision = async () => (await graph.session.rows(sql`select revision from graph_state`))[0].revision;
const messages = ({ nodes }) => nodes.map(({ errorMessage }) => errorMessage).sort();
const names = ({ nodes }) => nodes.map(({ name }) => name);

const cart1 = release("cart@1.9.0", "acme/cart", ["The cart is full", "No such cart"]);
const cart2 = release("cart@1.10.0", "acme/cart", ["A coupon expired", "The cart is full"]);

async function errorsWhere(filter) {
  const query =
    "query($filter: ErrorFilter) { errors(filter: $filter, first: 100) { nodes { errorMessage } } }";
  return messages((await graph.ask(query, { filter })).errors);
}

async function coverageOf(name) {
  const { service } = await graph.ask(
    `{ service(name: "${name}") { dependencies { edges { coverage node { purl errorCount } } } } }`,
  );
  return service.dependencies.edges.map(
    ({ coverage, node }) => `${node.purl.slice(8)} ${coverage} ${node.errorCount}`,
  );
}

describe("releases", () => {
  it("share one error for a message, which the newest describes", async () => {
    expect(counts(await store(cart2))).toEqual([2, 0, 0]);
    expect(counts(await store(cart1))).toEqual([1, 1, 0]);
    const { errors, package: found } = await graph.ask(`{
      errors(filter: { messageContains: "full" }) { nodes { lineNumber sites { lineNumber sourceCode release { version } } } }
      package(purl: "pkg:npm/cart@7") { id repo { packages { name } } releases { version errors { nodes { errorMessage } } } } }`);
    expect(errors.nodes).toHaveLength(1);
    expect(errors.nodes[0].lineNumber).toBe(20);
    expect(errors.nodes[0].sites).toContainEqual({
      lineNumber: 10,
      sourceCode: "the source",
      release: { version: "1.9.0" },
    });
    expect(found).toMatchObject({ id: "package:pkg:npm/cart", repo: { packages: [{ name: "cart" }] } });
    expect(found.releases.map(({ version, errors }) => [version, ...messages(errors)])).toEqual([
      ["1.10.0", "A coupon expired", "The cart is full"],
      ["1.9.0", "No such cart", "The cart is full"],
    ]);
  });

  it("change nothing when they come again, and are then not asked for", async () => {
    const parts = [
      cart1,
      release("quiet@1.0.0", "pkg.npm/quiet", []),
      service("shop", ["cart@1.9.0", "x@1.0.0"]),
    ];
    await store(...parts);
    const before = await revision();
    expect(await store(...parts)).toMatchObject({ added: 0, updated: 0, unchanged: 2 });
    expect(await revision()).toBe(before);
    const purls = ["pkg:NPM/cart@1.9.0", "pkg:npm/quiet@1.0.0", "pkg:npm/x@1.0.0", "no purl"];
    expect(
      await graph.ask("query($purls: [String!]!) { unscannedReleases(purls: $purls) }", { purls }),
    ).toEqual({
      unscannedReleases: purls.slice(2),
    });
  });

  it("are stored together, with a statement or two for each", async () => {
    const many = Array.from({ length: 120 }, (_, n) => release(`p${n}@1.0.0`, `acme/p${n}`, ["It broke"]));
    const start = graph.statements.length;
    await toDatabase(graph.session, {}).store(many);
    expect(graph.statements.length - start).toBeLessThan(2 * many.length);
    expect(await errorsWhere({ packages: ["pkg:npm/p0", "pkg:npm/p99"] })).toEqual(["It broke", "It broke"]);
  });

  it("keep their errors when a richer record comes, is replaced, or the repo's own scan changes", async () => {
    await store(cart1, service("shop", ["cart@1.9.0"]));
    for (const documentation of ["Empty it.", "Empty it first."])
      await graph.load({ repo: "acme/cart", errorMessage: "The cart is full!", documentation });
    await importScan(graph.session, scanOf(["No such cart", "Not yet released"], { repo: "acme/cart" }), {});
    await importScan(graph.session, scanOf([], { repo: "acme/cart" }), { prune: true });
    expect(await errorsWhere({ services: ["shop"] })).toEqual(["No such cart", "The cart is full!"]);
  });

  it("are removed by a command once no service runs them, and their notes wait", async () => {
    await store(
      cart1,
      cart2,
      service("shop", ["cart@1.10.0", "x@1.0.0"]),
      service("old", ["cart@1.9.0", "y@1.0.0"]),
    );
    const [{ id }] = (await graph.ask('{ errors(filter: { messageContains: "such" }) { nodes { id } } }'))
      .errors.nodes;
    const outcome = await graph.ask(`mutation {
      addNote(error: "${id}", text: "Seen once") { problems { code } }
      early: removeUnusedReleases { removed }
      removeService(name: "OLD") { problems { code } }
      again: removeService(name: "old") { problems { code } }
      removeUnusedReleases { removed } }`);
    expect(outcome).toMatchObject({
      early: { removed: 0 },
      again: { problems: [{ code: "NOT_FOUND" }] },
      removeUnusedReleases: { removed: 1 },
    });
    expect(
      await graph.session.rows(sql`select purl from releases union all select purl from packages order by 1`),
    ).toEqual(["cart", "cart@1.10.0", "x", "x@1.0.0"].map((name) => ({ purl: `pkg:npm/${name}` })));
    await store(cart1);
    expect((await graph.ask(`{ error(id: "${id}") { notes { text } } }`)).error.notes).toHaveLength(1);
  });

  it("count as never scanned once their repo is removed", async () => {
    await store(cart1, service("shop", ["cart@1.9.0"]));
    await graph.ask('mutation { removeRepo(name: "acme/cart") { removed } }');
    expect(await coverageOf("shop")).toEqual(["cart@1.9.0 NONE 0"]);
  });

  it("are compared by their messages, even across repos", async () => {
    const site = { function: "total", condition: "sum > max" };
    await store(
      release("cart@1.0.0", "old/cart", ["Stays ${a}", "Goes away", { ...site, message: "Sum too large" }]),
      release("cart@2.0.0", "new/cart", [
        { ...site, message: "The sum is too large" },
        "Stays ${b}",
        "x",
        "Fresh",
      ]),
    );
    const compare = (to, top) =>
      graph.ask(`{ compareReleases(from: "pkg:npm/cart@1.0.0", to: "pkg:npm/cart@${to}", top: ${top}) {
        added { errorMessage } removed { errorMessage } reworded { from { errorMessage } toMessage } unchangedCount truncated } }`);
    expect((await compare("2.0.0", 1)).compareReleases).toEqual({
      added: [{ errorMessage: "Fresh" }],
      removed: [{ errorMessage: "Goes away" }],
      reworded: [{ from: { errorMessage: "Sum too large" }, toMessage: "The sum is too large" }],
      unchangedCount: 1,
      truncated: true,
    });
    expect((await compare("3.0.0", 1)).compareReleases).toBeNull();
  });
});

describe("a service", () => {
  it("says how well each dependency is covered", async () => {
    await graph.load({ repo: "acme/web", errorMessage: "From the dataset" });
    await store(cart1, release("quiet@1.0.0", "pkg.npm/quiet", []));
    const [web, sibling] = [
      { name: "web@1.0.0", repo: "Acme/Web" },
      { name: "cart-arm64@1.9.0", repo: "acme/cart" },
    ];
    await store(service("shop", ["cart@1.9.0", "cart@0.1.0", "quiet@1.0.0", "quiet@2.0.0", web, sibling]));
    expect(await coverageOf("shop")).toEqual([
      "cart-arm64@1.9.0 NONE 0",
      "cart@0.1.0 OTHER_VERSION 2",
      "cart@1.9.0 EXACT 2",
      "quiet@1.0.0 EXACT 0",
      "quiet@2.0.0 NONE 0",
      "web@1.0.0 OTHER_VERSION 1",
    ]);
  });

  it("has its list replaced, and keeps what a part does not say", async () => {
    await graph.load({ repo: "acme/shop", errorMessage: "Its own" });
    await store(service("Shop", ["a@1.0.0", "b@1.0.0"], "acme/shop"));
    await store(service("shop", [{ name: "b@1.0.0", direct: false }, "c@1.0.0", "d@1.0.0"]));
    await store(service("shop", null));
    const query = `query($after: String) { a: package(purl: "pkg:npm/a") { id } service(name: "SHOP") { name repo { name }
      dependencies(direct: true, first: 1, after: $after) { totalCount nodes { purl } pageInfo { endCursor } } } }`;
    const first = await graph.ask(query);
    expect(first).toMatchObject({ a: null, service: { name: "Shop", repo: { name: "acme/shop" } } });
    const { service: next } = await graph.ask(query, {
      after: first.service.dependencies.pageInfo.endCursor,
    });
    expect(next.dependencies).toMatchObject({ totalCount: 2, nodes: [{ purl: "pkg:npm/d@1.0.0" }] });
  });

  it("has an error exactly when that error lists it, and as its dependencies say", async () => {
    const releases = ["a@1.0.0", "a@2.0.0", "b@1.0.0", "c@1.0.0"];
    const repoOf = (name) => (name.startsWith("c") ? "acme/c" : "acme/ab");
    const some = fc.subarray(["One thing", "Two things", "Three more"]);
    const world = fc.record({
      scans: fc.tuple(...releases.map(() => fc.option(some, { freq: 3 }))),
      imported: some,
      runs: fc.tuple(fc.subarray(releases), fc.subarray(releases)),
    });
    await fc.assert(
      fc.asyncProperty(world, async ({ scans, imported, runs }) => {
        await graph.empty();
        const listed = (list) => list.map((name) => ({ name, repo: repoOf(name) }));
        await store(
          ...runs.map((list, index) => service(`s${index}`, listed(list))),
          ...releases.flatMap((name, index) =>
            scans[index] ? release(name, repoOf(name), scans[index]) : [],
          ),
        );
        await graph.load(imported.map((errorMessage) => ({ repo: "acme/ab", errorMessage })));

        const scanned = (name) => scans[releases.indexOf(name)];
        const raisedBy = (name) =>
          scanned(name) ?? [
            ...releases.filter((other) => other[0] === name[0]).flatMap((other) => scanned(other) ?? []),
            ...(repoOf(name) === "acme/ab" ? imported : []),
          ];
        const expected = runs.map(
          (list) => new Set(list.flatMap((name) => raisedBy(name).map((text) => `${repoOf(name)} ${text}`))),
        );
        const { services, errors, filtered } = await graph.ask(`{
          services { nodes { errors { totalCount nodes { ...E } } } }
          errors { nodes { ...E services { totalCount nodes { name } } } }
          filtered: services(filter: { messageContains: "thing" }) { nodes { name } } }
          fragment E on ErrorRecord { errorMessage repo { name } }`);
        const textOf = ({ repo, errorMessage }) => `${repo.name} ${errorMessage}`;
        const having = (test) => ["s0", "s1"].filter((_, index) => [...expected[index]].some(test));
        expect(services.nodes.map(({ errors }) => new Set(errors.nodes.map(textOf)))).toEqual(expected);
        expect(services.nodes.map(({ errors }) => errors.totalCount)).toEqual(
          expected.map(({ size }) => size),
        );
        for (const error of errors.nodes)
          expect(names(error.services)).toEqual(having((text) => text === textOf(error)));
        expect(names(filtered)).toEqual(having((text) => text.includes("thing")));
      }),
      { numRuns: 12 },
    );
  });

  it("is a filter like any other, and so is a package", async () => {
    await graph.load({ repo: "acme/shop", errorMessage: "Its own", severity: "critical" });
    await store(cart1, cart2, service("shop", ["cart@1.10.0"], "acme/shop"));
    expect(await errorsWhere({ not: { services: ["Shop"] } })).toEqual(["No such cart"]);
    expect(await errorsWhere({ services: ["none"] })).toEqual([]);
    expect(await errorsWhere({ packages: ["pkg:npm/cart"] })).toHaveLength(3);
    expect(await errorsWhere({ services: ["shop"], packages: ["pkg:npm/cart@1.9.0", "\0"] })).toEqual([
      "The cart is full",
    ]);
    const { errorStats, service: found } = await graph.ask(`{
      errorStats(groupBy: [REPO], filter: { services: ["shop"] }) { rows { repo count } }
      service(name: "shop") { errors(filter: { severities: [CRITICAL] }) { nodes { errorMessage } } } }`);
    expect(errorStats.rows).toEqual([
      { repo: "acme/cart", count: 2 },
      { repo: "acme/shop", count: 1 },
    ]);
    expect(messages(found.errors)).toEqual(["Its own"]);
  });

  it("counts its errors under each package whose filter selects them", async () => {
    await graph.load({ repo: "acme/cart", errorMessage: "Imported for the whole repo" });
    await graph.load({ repo: "acme/shop", errorMessage: "Its own" });
    await store(cart1, cart2, release("coupons@1.0.0", "acme/cart", ["A coupon expired"]));
    const { errorStats } = await graph.ask("{ errorStats(groupBy: [PACKAGE]) { rows { package count } } }");
    expect(errorStats.rows.map(Object.values)).toEqual([
      ["pkg:npm/cart", 4],
      ["pkg:npm/coupons", 2],
      [null, 1],
    ]);
    for (const row of errorStats.rows.slice(0, 2))
      expect(await errorsWhere({ packages: [row.package] })).toHaveLength(row.count);
  });

  it("lies in subgraphs and paths that ask for it", async () => {
    await graph.load({ repo: "acme/shop", errorMessage: "Its own" });
    await store(cart1, service("shop", ["cart@1.9.0"], "acme/shop"), service("till", ["cart@1.10.0"]));
    const [{ id }] = (await graph.ask('{ errors(filter: { repos: ["acme/cart"] }) { nodes { id } } }')).errors
      .nodes;
    const { around, plain, asked, path, apart } = await graph.ask(`{
      around: subgraph(roots: ["service:shop"], depth: 2, maxNodes: 5) { nodes { id } edges { id kind } }
      plain: subgraph(roots: ["repo:acme/cart"], depth: 3) { nodes { kind } }
      asked: subgraph(roots: ["repo:acme/cart"], depth: 2, via: [PUBLISHED_FROM, DEPENDS_ON]) { nodes { label } }
      path(from: "${id}", to: "service:till") { nodes { id } }
      apart: path(from: "repo:acme/shop", to: "repo:acme/cart") { found } }`);
    expect(around.edges).toEqual([
      { id: "package:pkg:npm/cart->repo:acme/cart", kind: "PUBLISHED_FROM" },
      { id: "service:shop->repo:acme/shop", kind: "PUBLISHED_FROM" },
      { id: "service:shop->package:pkg:npm/cart", kind: "DEPENDS_ON" },
      { id: "service:till->package:pkg:npm/cart", kind: "DEPENDS_ON" },
    ]);
    expect(plain.nodes.filter(({ kind }) => kind === "PACKAGE")).toEqual([]);
    expect(asked.nodes.map(({ label }) => label)).toEqual(["acme/cart", "cart", "shop", "till"]);
    expect(path.nodes.map(({ id }) => id)).toEqual([
      id,
      "repo:acme/cart",
      "package:pkg:npm/cart",
      "service:till",
    ]);
    expect(apart.found).toBe(false);
  });
});

describe("identify", () => {
  const twin = { message: "The signature of the token is not valid", filePath: "lib/verify.js" };
  async function identified(text, service) {
    const { identify } = await graph.ask(
      "query($text: String!, $service: String) { identify(text: $text, service: $service) { verdict rootCause { site { release { purl } } } } }",
      { text, service },
    );
    return identify.verdict === "IDENTIFIED" ? identify.rootCause.site.release.purl : identify.verdict;
  }
  beforeEach(() =>
    store(
      release("one@1.0.0", "acme/mono", [twin, "The old key has been revoked by its issuer"]),
      release("one@2.0.0", "acme/mono", [twin]),
      release("two@1.0.0", "other/repo", [twin]),
      service("shop", ["one@2.0.0"]),
    ),
  );

  it("settles twins for a service, at the versions that it runs", async () => {
    expect(await identified(`Error: ${twin.message}`)).toBe("AMBIGUOUS");
    expect(await identified(`Error: ${twin.message}`, "shop")).toBe("pkg:npm/one@2.0.0");
    expect(await identified("Error: The old key has been revoked by its issuer", "shop")).toBe("UNKNOWN");
    const { errors } = await graph.execute('{ triage(text: "x", service: "shpo") { entryCount } }');
    expect(errors[0].message).toContain('no service named "shpo"');
  });

  it("believes a message of common words only where the service is known to have it", async () => {
    await store(
      release("redis@1.0.0", "acme/redis", ["Connection is closed."]),
      service("till", ["redis@1.0.0"]),
    );
    expect(await identified("Error: Connection is closed.")).toBe("UNKNOWN");
    expect(await identified("Error: Connection is closed.", "till")).toBe("pkg:npm/redis@1.0.0");
    expect(await identified("Error: Connection is lost.", "till")).toBe("UNKNOWN");
  });

  it.each([
    ["/app/node_modules/two/lib/verify.js", "pkg:npm/two@1.0.0"],
    ["/app/node_modules/two/node_modules/one/lib/verify.js", "pkg:npm/one@"],
    ["/app/node_modules/.pnpm/one@2.0.0/node_modules/one/lib/verify.js", "pkg:npm/one@2.0.0"],
    ["C:\\app\\node_modules\\.pnpm\\one@1.0.0\\node_modules\\one\\lib\\verify.js", "pkg:npm/one@1.0.0"],
  ])("settles them without one by a frame in %s", async (file, purl) => {
    expect(await identified(`Error: ${twin.message}\n    at verify (${file}:10:5)`)).toContain(purl);
  });
});
