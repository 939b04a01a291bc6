import { z } from "zod";
import type { Listed, LockFile, LockFormat } from "../ecosystem.js";
import type { Graph } from "../graph.js";
import { firstRepo, repoOfAddress } from "../repo.js";
import { listComponents, toRelease } from "./components.js";

const text = z.string().nullish();
const componentShape = z.object({
  "bom-ref": text,
  type: text,
  name: z.string(),
  version: text,
  purl: text,
  scope: text,
  properties: z.array(z.object({ name: text, value: text })).nullish(),
  externalReferences: z.array(z.object({ type: text, url: text })).nullish(),
  get components() {
    return z.array(componentShape).nullish();
  },
});
type Component = z.output<typeof componentShape>;

const bomShape = z.object({
  bomFormat: z.literal("CycloneDX"),
  metadata: z.object({ component: componentShape.nullish() }).nullish(),
  components: z.array(componentShape).nullish(),
  dependencies: z.array(z.object({ ref: z.string(), dependsOn: z.array(z.string()).nullish() })).nullish(),
});

/** The scope `optional` does not tell: Maven's plugin gives it to what runs in production. */
const DEVELOPMENT_PROPERTY =
  /^cdx:(?:npm:package:development|maven:package:test|composer:package:isDevRequirement)=true$|^cdx:pipenv:category=develop$/;

function flatten(components: Component[] | null | undefined): Component[] {
  return components?.flatMap((component) => [component, ...flatten(component.components)]) ?? [];
}

function isForDevelopment({ scope, properties }: Component): boolean {
  const groups = properties?.filter(({ name }) => name === "cdx:poetry:group") ?? [];
  if (groups.length > 0) return groups.every(({ value }) => value !== "main");
  return (
    scope === "excluded" ||
    (properties ?? []).some(({ name, value }) => DEVELOPMENT_PROPERTY.test(`${name}=${value}`))
  );
}

function read({ text: json }: LockFile): Listed[] {
  const bom = bomShape.parse(JSON.parse(json));
  const edges = new Map(bom.dependencies?.map(({ ref, dependsOn }) => [ref, dependsOn ?? []]));
  const project = bom.metadata?.component;
  const own = flatten(project && [project]).map((component) => component["bom-ref"] ?? "");
  const graph: Graph = new Map();
  // A release may stand twice, once for production.
  const inProduction = new Set<string>();

  for (const [index, component] of flatten(bom.components).entries()) {
    const { name, version, purl, type, externalReferences: links } = component;
    const key = component["bom-ref"] ?? `#${index}`;
    const urls = (kind: string): (string | null | undefined)[] =>
      links?.filter((link) => link.type === kind).map(({ url }) => url) ?? [];
    const repo = repoOfAddress(urls("vcs")[0]) ?? firstRepo([...urls("website"), ...urls("issue-tracker")]);
    // Syft lists the project again, from its manifest.
    const isOwn = own.includes(key) || (name === project?.name && !project.purl);
    // Files, and the applications under which some tools group packages.
    const isPackage = !isOwn && (purl || type === "library" || type === "framework");
    const release = isPackage ? toRelease({ name, version, purl, repo }) : null;
    graph.set(key, { release, needs: edges.get(key) ?? [] });
    if (!isForDevelopment(component)) inProduction.add(`${release?.name} ${release?.version}`);
  }
  const root = { release: null, needs: own.flatMap((key) => edges.get(key) ?? []) };
  return listComponents(graph, [root]).map((one) => ({
    ...one,
    development: one.development || !inProduction.has(`${one.name} ${one.version}`),
  }));
}

export const cycloneDx: LockFormat = {
  title: "a CycloneDX SBOM",
  fileName: /^bom\.json$|\.cdx\.json$/,
  signature: /"bomFormat"\s*:\s*"CycloneDX"/,
  read,
};
