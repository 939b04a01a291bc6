import { checkSize, DEFAULT_PAGE_SIZE } from "../../catalog/paging.js";
import { scannedRecords, sitesOf } from "../../catalog/sites.js";
import { storeSentScan } from "../../curation/records.js";
import type { ErrorRecord } from "../../record/error-record.js";
import { MAX_SITES_OF_AN_ERROR, type StoredSite } from "../../record/scan.js";
import { builder } from "../builder.js";
import type { Context } from "../context.js";
import { defineFieldLoader } from "../loader.js";
import { mutate } from "../mutate.js";
import { ImportPayloadRef } from "../payloads.js";
import { LOOK_UP } from "../policy.js";
import { ErrorRef, SiteRef } from "../refs.js";

const loadSites = defineFieldLoader<string, number, StoredSite[]>(sitesOf);
const loadScanned = defineFieldLoader<
  { id: string; releaseKey: number },
  null,
  { record: ErrorRecord } | null
>(scannedRecords);

async function describedBy(
  { scannedId: id, releaseKey }: StoredSite,
  context: Context,
): Promise<ErrorRecord | undefined> {
  return id === null ? undefined : (await loadScanned(context, { id, releaseKey }, null))?.record;
}

SiteRef.implement({
  description: "One place where scanned code raises an error.",
  fields: (t) => ({
    filePath: t.exposeString("filePath", {
      description: "The file, as a path in the repo, or in the `release`.",
    }),
    lineNumber: t.exposeInt("lineNumber", { description: "Where the raising statement starts." }),
    function: t.exposeString("function", {
      nullable: true,
      description: "The enclosing function, as a stack frame would name it.",
    }),
    condition: t.exposeString("condition", {
      nullable: true,
      description: "The source text of the test that guards it.",
    }),
    url: t.exposeString("url", {
      nullable: true,
      description: "A permalink to the line, on GitHub or GitLab.",
    }),
    sourceCode: t.string({
      nullable: true,
      description: "The lines around it. They are kept only for the first site of a message.",
      resolve: async (site, _args, context) => (await describedBy(site, context))?.sourceCode,
    }),
    sourceCodeStart: t.int({
      nullable: true,
      description: "The number of the first line of `sourceCode`.",
      resolve: async (site, _args, context) => (await describedBy(site, context))?.sourceCodeStart,
    }),
  }),
});

builder.objectField(ErrorRef, "sites", (t) =>
  t.field({
    type: [SiteRef],
    description: "Where scanned code raises it. One message that is raised in several places is one error.",
    args: {
      first: t.arg.int({ description: `How many: ${DEFAULT_PAGE_SIZE} unless given, and 1,000 at most.` }),
    },
    extensions: { cost: LOOK_UP },
    resolve: (error, { first }, context) =>
      loadSites(context, error.id, checkSize("first", first ?? DEFAULT_PAGE_SIZE, MAX_SITES_OF_AN_ERROR)),
  }),
);

builder.mutationField("importScan", (t) =>
  t.field({
    type: ImportPayloadRef,
    description:
      "Replaces the last scan of a repo or of releases, and a service's dependencies. `errgraph scan` sends this when ERRGRAPH_SERVER is set.",
    args: {
      file: t.arg.string({
        required: true,
        description: "What `errgraph scan --to` writes, gzipped or not, in Base64.",
      }),
      prune: t.arg.boolean({
        required: true,
        defaultValue: false,
        description: "Store it even if it removes most of the last scan's errors.",
      }),
      dryRun: t.arg.boolean({
        required: true,
        defaultValue: false,
        description: "Report what would change, and change nothing.",
      }),
    },
    extensions: { scope: "write", cost: { points: 1_000 } },
    resolve: (_root, { file, ...options }, context) =>
      mutate(context, (writer) => storeSentScan(writer, file, options)),
  }),
);
