// The steps that lead away from errors. An error has few edges, so these are always read in full.
import { sql } from "drizzle-orm";
import { intArray } from "../../db/session.js";
import { FULL_SCORE } from "../reasons.js";
import { relationsOf } from "../related.js";
import {
  byId,
  type ErrorNode,
  type GraphEdge,
  type GraphNode,
  loadErrors,
  membership,
  type Walk,
} from "./walk.js";

export interface Step {
  from: GraphNode;
  to: GraphNode;
  edge: GraphEdge;
}

interface KeyedEdge {
  source: number;
  target: number;
  score: number;
}

async function edgesFrom(walk: Walk, errors: ErrorNode[]): Promise<KeyedEdge[]> {
  const lists = await relationsOf(walk.tx, errors);
  return lists
    .flat()
    .map(({ source, targetKey, score }) => ({ source: source.key, target: targetKey, score }));
}

/** Users' links need no search: they are read from both ends. */
function edgesTo(walk: Walk, errors: ErrorNode[]): Promise<KeyedEdge[]> {
  // One index search for each error: a single search for all of them would cost their number squared.
  return walk.tx.preparedRows<KeyedEdge>(sql`
    select source, target, score
    from unnest(${intArray(errors.map((error) => error.key))}) as target, lateral (
      select error_key as source, scores[array_position(target_keys, target)] as score
      from relations where target_keys @> array[target] offset 0
    ) holders`);
}

function relatedStep(walk: Walk, { source, target, score }: KeyedEdge, backwards: boolean): Step[] {
  const [start, end] = [walk.errors.get(source), walk.errors.get(target)];
  if (!start || !end) return [];
  const edge: GraphEdge = { source: start.id, target: end.id, kind: "RELATED", score: score / FULL_SCORE };
  return [backwards ? { from: end, to: start, edge } : { from: start, to: end, edge }];
}

function hubSteps(errors: ErrorNode[]): Step[] {
  return errors.flatMap((from) => from.hubs.map((to) => ({ from, to, edge: membership(from, to) })));
}

function strongestFirst(a: Step, b: Step): number {
  return (b.edge.score ?? 0) - (a.edge.score ?? 0) || byId(a.to, b.to) || byId(a.from, b.from);
}

/** First to their hubs, then along related edges in either direction, the strongest first. */
export async function stepsFrom(walk: Walk, errors: ErrorNode[]): Promise<Step[]> {
  if (errors.length === 0 || !walk.via.has("RELATED")) return hubSteps(errors);
  const [outgoing, incoming] = await Promise.all([edgesFrom(walk, errors), edgesTo(walk, errors)]);
  await loadErrors(walk, [...outgoing.map((edge) => edge.target), ...incoming.map((edge) => edge.source)]);
  const related = [
    ...outgoing.flatMap((edge) => relatedStep(walk, edge, false)),
    ...incoming.flatMap((edge) => relatedStep(walk, edge, true)),
  ];
  return [...hubSteps(errors), ...related.sort(strongestFirst)];
}

/** Every edge from one of these errors to a node that is among `nodes`. */
export async function edgesAmong(
  walk: Walk,
  errors: ErrorNode[],
  nodes: Set<GraphNode>,
): Promise<GraphEdge[]> {
  const related = errors.length > 0 && walk.via.has("RELATED") ? await edgesFrom(walk, errors) : [];
  return [...hubSteps(errors), ...related.flatMap((edge) => relatedStep(walk, edge, false))]
    .filter((step) => nodes.has(step.to))
    .map((step) => step.edge);
}
