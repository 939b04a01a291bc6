import { sql } from "drizzle-orm";
import { storeExplanation } from "../../src/explain/store.js";
import { parseProse } from "../../src/record/explanation.js";
import { rebuildEdges } from "../../src/store/indexes.js";
import { mutationsOf, numbered } from "./curation.js";
import { importScan, release, scanOf, service, storeParts } from "./projects.js";
import { DATES, idOf, sampleRecords } from "./records.js";

export const PAGE_ID = idOf(5);
export const PAGE_TITLE = "Printers that run dry";

const PAGE = [
  ...["acme/web · error", "out of ink", "Error message", "out of ink", "Understand the failure class"],
  `Background: ${PAGE_TITLE} — this error's family across 7 libraries.`,
  ...["Related errors", "• failure 1\n• not yet known"],
  `AI-assisted analysis of acme/web@0123456789 (2026-05-01). Data as JSON: /api/errors/${PAGE_ID}. Report an issue: GitHub.`,
].join("\n\n");

/** Gives a graph something of every kind and origin, with curation on errors that are there and gone. */
export async function fillEveryTable(graph) {
  await graph.seed();
  await graph.load(sampleRecords(40));
  await graph.load([
    {
      record: numbered(1, { team: { on: "call\0" }, analyzedAt: "2026-01-01" }),
      datasetVersion: "2026-02-02",
    },
    numbered(2, { errorCode: "E9", analyzedAt: "2026-01-01" }),
    { record: numbered(3, { repo: "gone/repo" }), datasetVersion: "2026-03-03" },
    { repo: "ACME/billing", stars: 4, owner: "payments" },
    { repo: "acme/no-errors", description: "Sound." },
    { slug: "timeout", title: "Too slow", commonCauses: [{ cause: "a", detail: "b" }], editor: "x" },
    { slug: "e9", clusterKey: "code:E9", title: "Nine" },
  ]);
  await graph.load(PAGE);
  for (const message of ["The shelf is empty", "The shelf was empty"]) {
    const sites = [message, { message: "failure 2", owners: ["@acme/web"] }, message];
    await importScan(graph.session, scanOf(sites, { repo: numbered(2).repo }), {});
  }
  await storeParts(graph.session, [
    release("cart@1.0.0", "acme/cart", ["The cart is full", "No cart"]),
    release("cart@2.0.0", "acme/cart", ["The cart is full"]),
    release("quiet@1.0.0", "pkg.npm/quiet", []),
    service("Shop", ["cart@2.0.0", { name: "web@1.0.0", repo: "acme/web", direct: false }], "acme/billing"),
  ]);
  await graph.session.rows(sql`update error_provenance set from_dataset = dataset_version is not null`);

  const { addNote, editError, linkErrors, assignFamily, mergeFamilies, removeRepo } = mutationsOf(graph);
  await editError({
    error: idOf(1),
    patch: { solutions: ["Wait."], tags: ["edited"], owners: ["@acme/ops"] },
  });
  await editError({ error: idOf(3), patch: { documentation: "Waits too." }, byAgent: true });
  const prose = parseProse({ documentation: "By a model.", solutions: ["Try it."] }).value;
  for (const errorId of [idOf(1), idOf(3)])
    await storeExplanation(graph.session, {
      errorId,
      model: "small",
      writtenAt: DATES[0],
      codeHash: null,
      prose,
    });
  await addNote({ error: idOf(1), text: "first", url: "https://wiki.example/1" });
  await addNote({ error: idOf(1), text: "second" });
  await addNote({ error: idOf(3), text: "waits" });
  await linkErrors({ from: idOf(1), to: idOf(2), link: "CAUSES" });
  await linkErrors({ from: idOf(3), to: idOf(2), link: "DUPLICATE_OF" });
  await assignFamily({ error: idOf(1), family: "timeout" });
  await assignFamily({ error: idOf(3), family: "waiting" });
  await mergeFamilies({ from: ["timeout", "not-found"], into: "slow" });
  await mergeFamilies({ from: ["waiting"], into: "empty" });
  await removeRepo({ name: "gone/repo" });
  await graph.ask(`mutation {
    recordLog(service: "till", text: "ERROR AxiosError: timeout of 50ms exceeded") { recordedCount } }`);
}

const TABLES = {
  errors: `(
    select * from errors join error_details on error_key = key join error_provenance using (error_key)
  )`,
  releases: "(select *, cardinality(error_keys) as error_count from releases)",
  dependencies: "(select * from dependencies join releases on key = release_key)",
  ...Object.fromEntries(
    [
      "repos",
      "tags",
      "families",
      "articles",
      "saved_pages",
      "scanned_errors",
      "sites",
      "redirects",
      "sightings",
      "recorded_logs",
      "services",
      "packages",
      "notes",
      "error_edits",
      "explanations",
      "audit_entries",
      "error_links",
      "family_aliases",
      "family_overrides",
    ].map((name) => [name, name]),
  ),
};

/** The rows without their keys, which differ between databases, and the API's view of what the keys join. */
export async function wholeGraph(graph) {
  // Edges that were updated step by step may differ from those made at once.
  await rebuildEdges(graph.session);
  const tables = {};
  for (const [name, rows] of Object.entries(TABLES)) {
    const found = await graph.session.rows(
      sql.raw(
        `select (to_jsonb(row) - '{key,error_key,repo_key,family_key,tag_keys,error_keys,package_key,release_key,service_key}'::text[])::text as json from ${rows} row`,
      ),
    );
    tables[name] = found.map(({ json }) => json).sort();
  }
  const { dataset } = await graph.ask(
    "{ dataset { datasetVersion errorCount repoCount tagCount familyCount relationCount } }",
  );
  const errors = [];
  while (errors.length < dataset.errorCount) {
    const page = await graph.ask(
      `query($after: String) { errors(first: 100, after: $after, orderBy: ID) { edges { cursor node {
        id repo { name } family { slug } tags { name } related { edges { score reasons link node { id } } } } } } }`,
      { after: errors.at(-1)?.cursor },
    );
    errors.push(...page.errors.edges);
  }
  return { tables, dataset, errors: errors.map(({ node }) => node) };
}
