// What assets/scripts/graph.js draws when a node is opened or expanded.

import { countOf } from "../../record/text.js";
import { headline } from "../error-page/wording.js";
import { textResponse } from "../respond.js";
import { ask, type Visit } from "../visit.js";

/** As many errors as can be read at once. */
const MAX_BRANCHES = 12;

// A hub's nearest errors would all be of one library. One from each of its libraries or families says more.
const sampleQuery = `
  query Sample($id: ID!) {
    node(id: $id) {
      ... on ErrorRecord {
        library: repo { id } family { id } tags { id }
        related(first: ${MAX_BRANCHES}) { totalCount nodes { id } }
      }
      ... on Family {
        errorCount
        repos(first: ${MAX_BRANCHES}) { edges { node { id } errors(first: 1) { nodes { id } } } }
      }
      ... on Service {
        repo { id }
        dependencies { totalCount }
        direct: dependencies(direct: true, first: 100) { nodes { errorCount package { id } } }
      }
      ... on Package { repo { id } services(first: ${MAX_BRANCHES}) { totalCount nodes { id } } }
      ... on Repo {
        errorCount packages { id }
        families(first: ${MAX_BRANCHES}) { edges { node { id } errors(first: 1) { nodes { id } } } }
        errors(first: ${MAX_BRANCHES}, orderBy: ID) { nodes { id } }
      }
      ... on Tag { errorCount errors(first: ${MAX_BRANCHES}, orderBy: ID) { nodes { id } } }
    }
  }`;

const subgraphQuery = `
  query Neighbourhood($roots: [ID!]!, $maxNodes: Int!) {
    subgraph(roots: $roots, maxNodes: $maxNodes) {
      nodes { id kind label url ... on ErrorRecord { errorMessage errorCode repo { name } } }
      edges { id source target kind }
    }
  }`;

interface Ids {
  nodes: { id: string }[];
}

interface Branches {
  edges: { node: { id: string }; errors: Ids }[];
}

interface AroundError {
  library: { id: string };
  family: { id: string } | null;
  tags: { id: string }[];
  related: Ids & { totalCount: number };
}

interface AroundHub {
  errorCount: number;
  repos?: Branches;
  families?: Branches;
  errors?: Ids;
  packages?: Ids["nodes"];
}

interface AroundService {
  repo: { id: string } | null;
  dependencies: { totalCount: number };
  direct: { nodes: { errorCount: number; package: { id: string } }[] };
}

interface AroundPackage {
  repo: { id: string } | null;
  services: Ids & { totalCount: number };
}

type Around = AroundError | AroundHub | AroundService | AroundPackage;

interface Sample {
  ids: string[];
  /** Says what was left out, if anything was. */
  note: string | null;
}

interface DrawnNode {
  id: string;
  kind: string;
  label: string;
  url: string;
  errorMessage?: string;
  errorCode?: string | null;
  repo?: { name: string };
}

interface Subgraph {
  nodes: DrawnNode[];
  edges: unknown[];
}

function sampleOfError({ library, family, tags, related }: AroundError): Sample {
  const { nodes, totalCount } = related;
  return {
    ids: [library, ...(family ? [family] : []), ...tags, ...nodes].map(({ id }) => id),
    note: nodes.length < totalCount ? `Showing ${nodes.length} of its ${totalCount} related errors.` : null,
  };
}

function sampleOfHub({ repos, families, errors, packages = [], errorCount }: AroundHub): Sample {
  const branches = (repos ?? families)?.edges ?? [];
  const members = [...branches.flatMap((branch) => branch.errors.nodes), ...(errors?.nodes ?? [])];
  const shown = [...new Set(members.map(({ id }) => id))].slice(0, MAX_BRANCHES);
  return {
    ids: [
      ...shown,
      ...branches.map(({ node }) => node.id),
      ...packages.slice(0, MAX_BRANCHES).map(({ id }) => id),
    ],
    note:
      shown.length < errorCount ? `Showing ${shown.length} of its ${countOf(errorCount, "error")}.` : null,
  };
}

/** Its direct dependencies with the most errors. */
function sampleOfService({ repo, direct, dependencies: { totalCount } }: AroundService): Sample {
  const shown = direct.nodes.toSorted((a, b) => b.errorCount - a.errorCount).slice(0, MAX_BRANCHES);
  return {
    ids: [repo ?? [], ...shown.map((release) => release.package)].flat().map(({ id }) => id),
    note:
      shown.length < totalCount
        ? `Showing ${shown.length} of its ${countOf(totalCount, "dependency")}.`
        : null,
  };
}

function sampleOfPackage({ repo, services: { nodes, totalCount } }: AroundPackage): Sample {
  return {
    ids: [repo ?? [], ...nodes].flat().map(({ id }) => id),
    note: nodes.length < totalCount ? `Showing ${nodes.length} of its ${totalCount} services.` : null,
  };
}

function sampleOf(node: Around): Sample {
  if ("related" in node) return sampleOfError(node);
  if ("direct" in node) return sampleOfService(node);
  return "services" in node ? sampleOfPackage(node) : sampleOfHub(node);
}

function toCard({ id, kind, url, label, errorMessage, errorCode, repo }: DrawnNode): Record<string, string> {
  return {
    id,
    url,
    kind: kind.toLowerCase(),
    label: errorMessage === undefined ? label : headline(errorMessage),
    caption: [repo?.name, errorCode].filter(Boolean).join(" · "),
  };
}

function jsonResponse(value: unknown, status?: number): Response {
  return textResponse("application/json", JSON.stringify(value), status);
}

export async function graphData(visit: Visit): Promise<Response> {
  const id = visit.params.get("id") ?? "";
  const sampling = { query: sampleQuery, variables: { id } };
  const { node } = await ask<{ node: Around | null }>(visit, sampling);
  if (!node) return jsonResponse({ error: "No node has this id." }, 404);

  const { ids, note } = sampleOf(node);
  const variables = { roots: [id, ...ids], maxNodes: ids.length + 1 };
  const { subgraph } = await ask<{ subgraph: Subgraph }>(visit, { query: subgraphQuery, variables });
  return jsonResponse({ nodes: subgraph.nodes.map(toCard), edges: subgraph.edges, note });
}
