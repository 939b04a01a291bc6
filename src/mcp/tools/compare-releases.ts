import { z } from "zod";
import { headed, paragraph } from "../../pages/error-page/blocks.js";
import { UserFault } from "../../record/faults.js";
import { formatCount } from "../../record/text.js";
import { ask } from "../ask.js";
import { BRIEF_FIELDS, briefShape, bullets, code, describeBrief, labelled } from "../error-text.js";
import { defineTool, type Tool } from "../tool.js";

const TOP = 100;

const QUERY = `query McpCompare($from: String!, $to: String!) {
  unscannedReleases(purls: [$from, $to])
  package(purl: $from) { releases(first: 30) { purl scanned } }
  compareReleases(from: $from, to: $to, top: ${TOP}) {
    reworded { fromMessage toMessage to { id } }
    added { ${BRIEF_FIELDS} }
    removed { ${BRIEF_FIELDS} }
    unchangedCount truncated
  }
}`;

const output = z.object({
  reworded: z.array(
    z.object({ fromMessage: z.string(), toMessage: z.string(), to: z.object({ id: z.string() }) }),
  ),
  added: z.array(briefShape),
  removed: z.array(briefShape),
  unchangedCount: z.number(),
});

interface Found {
  unscannedReleases: string[];
  package: { releases: { purl: string; scanned: boolean }[] } | null;
  compareReleases: (z.output<typeof output> & { truncated: boolean }) | null;
}

function notScanned({ unscannedReleases, package: known }: Found): UserFault {
  const scanned = known?.releases.filter((release) => release.scanned).map(({ purl }) => purl) ?? [];
  return new UserFault(
    `There is no scan of ${JSON.stringify(unscannedReleases)}. Install it, and run errgraph scan --dependencies there.` +
      (scanned.length > 0 ? ` These are scanned: ${JSON.stringify(scanned)}.` : ""),
  );
}

export const compareReleases: Tool = defineTool({
  name: "compare_releases",
  title: "See what an upgrade changes",
  description:
    "Lists the errors that an upgrade of a package rewords, adds and removes, so that code which matches on messages can be checked. Both releases must have been scanned.",
  input: z.object({
    from: z.string().trim().describe("A package URL with a version, such as pkg:npm/jose@4.15.9."),
    to: z.string().trim().describe("The same for the other release."),
  }),
  output,

  async run(graph, { from, to }) {
    const found = await ask<Found>(graph, QUERY, { from, to });
    const comparison = found.compareReleases;
    if (!comparison) throw notScanned(found);
    const more = `Each list stops at ${TOP}. \`errgraph diff\` goes further.`;
    return { ...comparison, leftOut: comparison.truncated ? [more] : [] };
  },

  describe: ({ reworded, added, removed, unchangedCount }) => [
    ...headed(
      "Reworded: code that matches on these will break",
      bullets(
        reworded.map((one) => [
          code(one.fromMessage),
          " became ",
          code(one.toMessage),
          ...labelled(", id ", one.to.id),
        ]),
      ),
    ),
    ...headed("Added", bullets(added.map(describeBrief))),
    ...headed("Removed", bullets(removed.map(describeBrief))),
    paragraph(`Unchanged errors: ${formatCount(unchangedCount)}.`),
  ],
});
