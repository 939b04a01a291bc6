// The steps among services, packages and repos. No error lies on them, so they are read in full.
import { sql } from "drizzle-orm";
import { intArray } from "../../db/session.js";
import type { Step } from "./steps.js";
import {
  byId,
  type EdgeKind,
  type GraphNode,
  type HubKind,
  keysOfKind,
  loadNodes,
  type Walk,
} from "./walk.js";

interface Link {
  kind: EdgeKind;
  sourceKind: HubKind;
  sourceKey: number;
  targetKind: HubKind;
  targetKey: number;
  direct: boolean;
}

/** Every step from one of these nodes, in either direction: first to repos, then along direct dependencies. */
export async function linksFrom(walk: Walk, nodes: GraphNode[]): Promise<Step[]> {
  const [depends, published] = [walk.via.has("DEPENDS_ON"), walk.via.has("PUBLISHED_FROM")];
  if (!depends && !published) return [];
  const keys = (kind: HubKind): ReturnType<typeof intArray> => intArray(keysOfKind(nodes, kind));
  const names = sql`array(select folded_name from repos where key = any(${keys("REPO")}))`;
  const links = await walk.tx.rows<Link>(sql`
    select 'DEPENDS_ON' as kind, 'SERVICE' as "sourceKind", service_key as "sourceKey",
           'PACKAGE' as "targetKind", package_key as "targetKey", bool_or(direct) as direct
    from (
      select service_key, package_key, direct from dependencies join releases on key = release_key
      where service_key = any(${keys("SERVICE")})
      union all
      select service_key, package_key, direct from dependencies join releases on key = release_key
      where package_key = any(${keys("PACKAGE")})
    ) runs where ${depends}::boolean group by service_key, package_key
    union all
    select 'PUBLISHED_FROM', kind, published.key, 'REPO', repos.key, true
    from (
      select 'PACKAGE' as kind, key, repo_name from packages where key = any(${keys("PACKAGE")}) or repo_name = any(${names})
      union all
      select 'SERVICE', key, repo_name from services where key = any(${keys("SERVICE")}) or repo_name = any(${names})
    ) published join repos on folded_name = repo_name where ${published}::boolean`);
  await loadNodes(
    walk,
    links.flatMap((link) => [
      { kind: link.sourceKind, key: link.sourceKey },
      { kind: link.targetKind, key: link.targetKey },
    ]),
  );

  const starts = new Set(nodes);
  const steps = links.flatMap(({ kind, sourceKind, sourceKey, targetKind, targetKey, direct }) => {
    const [source, target] = [walk.hubs[sourceKind].get(sourceKey), walk.hubs[targetKind].get(targetKey)];
    if (!source || !target) return [];
    const edge = { source: source.id, target: target.id, kind, score: null };
    const rank = kind === "PUBLISHED_FROM" ? 0 : direct ? 1 : 2;
    return [
      { from: source, to: target, edge, rank },
      { from: target, to: source, edge, rank },
    ].filter(({ from }) => starts.has(from));
  });
  return steps.sort((a, b) => a.rank - b.rank || byId(a.to, b.to) || byId(a.from, b.from));
}
