// SPDX 2 in JSON.
import { z } from "zod";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import type { Graph, GraphNode } from "../graph.js";
import { firstRepo } from "../repo.js";
import { listComponents, toRelease } from "./components.js";

const text = z.string().nullish();
const documentShape = z.object({
  spdxVersion: z.string({ error: "it is missing; only SPDX 2 is read" }),
  documentDescribes: z.array(z.string()).default([]),
  packages: z
    .array(
      z.object({
        SPDXID: z.string(),
        name: z.string(),
        versionInfo: text,
        downloadLocation: text,
        homepage: text,
        externalRefs: z
          .array(z.object({ referenceType: z.string(), referenceLocator: z.string() }))
          .default([]),
      }),
    )
    .default([]),
  relationships: z
    .array(
      z.object({ spdxElementId: z.string(), relationshipType: z.string(), relatedSpdxElement: z.string() }),
    )
    .default([]),
});

/** These lead from the dependency to what needs it. */
const NEEDED_BY = /^(?:(?:RUNTIME_|OPTIONAL_|PROVIDED_)?DEPENDENCY_OF|PREREQUISITE_FOR)$/;
const NEEDED_FOR_DEVELOPMENT_BY = /^(?:DEV|TEST|BUILD)_(?:DEPENDENCY|TOOL)_OF$/;
const NEEDS = /^(?:DEPENDS_ON|HAS_PREREQUISITE|DYNAMIC_LINK|STATIC_LINK)$/;

function read({ text: json }: LockFile): Listed[] {
  const parsed = JSON.parse(json);
  // GitHub's API wraps the document.
  const { packages, relationships, documentDescribes } = documentShape.parse(parsed?.sbom ?? parsed);
  const described = new Set(documentDescribes);
  const graph: Graph = new Map();
  for (const { SPDXID, name, versionInfo: version, downloadLocation, homepage, externalRefs } of packages) {
    const purl = externalRefs.find(({ referenceType }) => referenceType === "purl")?.referenceLocator;
    const release = toRelease({ name, version, purl, repo: firstRepo([downloadLocation, homepage]) });
    graph.set(SPDXID, { release: purl || version ? release : null, needs: [], developmentNeeds: [] });
  }
  for (const { spdxElementId: from, relationshipType: type, relatedSpdxElement: to } of relationships) {
    if (type === "DESCRIBES") described.add(to);
    else if (NEEDS.test(type)) graph.get(from)?.needs.push(to);
    else if (NEEDED_BY.test(type)) graph.get(to)?.needs.push(from);
    else if (NEEDED_FOR_DEVELOPMENT_BY.test(type)) graph.get(to)?.developmentNeeds?.push(from);
  }
  // Some tools have the document describe every package.
  const roots =
    described.size === 1 ? [...described].flatMap((id): GraphNode | [] => graph.get(id) ?? []) : [];
  for (const root of roots) root.release = null;
  // Syft describes a folder, and lists the project again under that name.
  const folder = packages.find(({ SPDXID }) => described.has(SPDXID) && SPDXID.includes("DocumentRoot"));
  for (const { SPDXID, name } of packages) {
    const node = graph.get(SPDXID);
    if (node && name === folder?.name) node.release = null;
  }
  return listComponents(graph, roots);
}

export const spdx: LockFormat = {
  title: "an SPDX SBOM",
  fileName: /\.spdx\.json$/,
  signature: /"(?:spdxVersion"\s*:\s*"SPDX-|SPDXID"\s*:\s*"SPDXRef-|@context"\s*:\s*"https:\/\/spdx\.org\/)/,
  read,
};
