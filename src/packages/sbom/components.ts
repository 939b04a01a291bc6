// What the formats of SBOM share: components named by purl, and edges that are often incomplete.
import { parsePurl } from "../../record/packages.js";
import type { Listed } from "../ecosystem.js";
import { type Graph, type GraphNode, inferRoot, listGraph } from "../graph.js";
import { repoOfModule } from "../repo.js";

export interface Component {
  name: string;
  version: string | null | undefined;
  purl: string | null | undefined;
  repo: string | null;
}

/** GitHub's SBOMs give a manifest's range where no lock file pins it. */
const RANGE = /^[\^~<>=*]|[ ,|]|\.[x*]$|^(?:UNKNOWN|NOASSERTION|latest)$/;

/** One with no purl has no ecosystem, and so is passed over by name. */
export function toRelease({
  name,
  version: stated,
  purl,
  repo,
}: Component): NonNullable<GraphNode["release"]> {
  const named = parsePurl(purl ?? "");
  const version = named?.version ?? stated;
  return {
    ecosystem: named?.ecosystem ?? "",
    name: named?.name ?? name,
    version: version && !RANGE.test(version) ? version : null,
    repo: repo ?? (named?.ecosystem === "golang" ? repoOfModule(named.name) : null),
  };
}

/** Every component is listed, also one that no edge leads to. */
export function listComponents(graph: Graph, roots: GraphNode[]): Listed[] {
  const reached = listGraph(graph, roots);
  const known = new Set(reached.map(({ ecosystem, name, version }) => `${ecosystem} ${name} ${version}`));
  const rest = listGraph(graph, [inferRoot(new Map([...graph].filter(([, node]) => node.release)))])
    .filter(({ ecosystem, name, version }) => !known.has(`${ecosystem} ${name} ${version}`))
    .map((one) => ({ ...one, direct: one.direct && reached.length === 0 }));
  // The actions of a repo's workflows are no part of the service.
  return [...reached, ...rest].map((one) =>
    /^github(?:actions)?$/.test(one.ecosystem) ? { ...one, development: true } : one,
  );
}
