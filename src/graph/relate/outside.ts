// Edges between errors of different repos. An update finds an error's neighbours by their stored positions.
import { type SQL, sql } from "drizzle-orm";
import { intArray, type Session } from "../../db/session.js";
import { errorPositions, ORDERINGS, type Ordering } from "../../db/tables/relations.js";
import { type List, replaceLists } from "./lists.js";
import { indexNeighbours, NEIGHBOURS_A_SIDE, POSITIONERS, REACH } from "./neighbours.js";
import { loadProfilesByKey, loadTraits, type Profile, type Traits } from "./profiles.js";
import { type Candidate, chooseBest, LIST_LENGTH, LOWEST_SCORE, scorePair } from "./score.js";

const POSITIONS_AT_ONCE = 5000;

/** The errors must have no stored positions yet. */
export async function storePositions(tx: Session, profiles: Profile[], traits: Traits): Promise<void> {
  for (let start = 0; start < profiles.length; start += POSITIONS_AT_ONCE) {
    const rows = profiles.slice(start, start + POSITIONS_AT_ONCE).map((profile) => {
      const row: typeof errorPositions.$inferInsert = {
        errorKey: profile.key,
        repoKey: profile.repoKey,
        errorId: profile.id,
      };
      for (const ordering of ORDERINGS) row[ordering] = POSITIONERS[ordering](profile, traits);
      return row;
    });
    await tx.copy(errorPositions, rows);
  }
}

function neighboursOnOneSide(ordering: Ordering, direction: "asc" | "desc"): SQL {
  const position = sql.identifier(ordering);
  const [beyond, order] = [sql.raw(direction === "asc" ? ">" : "<"), sql.raw(direction)];
  return sql`(
    select error_key from (
      select error_key, repo_key from error_positions
      where ${position} is not null and own.${position} is not null
        and (${position}, error_id) ${beyond} (own.${position}, own.error_id)
      order by ${position} ${order}, error_id ${order} limit ${REACH}
    ) nearest where repo_key <> own.repo_key limit ${NEIGHBOURS_A_SIDE})`;
}

/** For each of these errors, the errors of other repos that lie beside it in some ordering. */
async function findStoredNeighbours(tx: Session, keys: number[]): Promise<Map<number, number[]>> {
  const sides = ORDERINGS.flatMap((ordering) => [
    neighboursOnOneSide(ordering, "asc"),
    neighboursOnOneSide(ordering, "desc"),
  ]);
  const rows = await tx.rows<{ key: number; neighbours: number[] }>(sql`
    select own.error_key as key, array(${sql.join(sides, sql` union `)}) as neighbours
    from error_positions own where own.error_key = any(${intArray(keys)})`);
  return new Map(rows.map((row) => [row.key, row.neighbours]));
}

/** Bounds the memory of an update: each error brings some forty others with it. */
const BATCH_SIZE = 2000;

/** Keys of possible targets, by the key of their source. */
type Pairs = Map<number, number[]>;

/** A list for every error, when all of them are in memory. */
export function* listsAcrossRepos(profiles: Profile[], traits: Traits): Generator<List> {
  const neighboursAt = indexNeighbours(profiles, Object.values(POSITIONERS), traits, false);
  for (const [index, source] of profiles.entries()) {
    const candidates = [...neighboursAt(index)].map((target) => scorePair(source, target, traits));
    yield { errorKey: source.key, edges: chooseBest(candidates, source.repoKey) };
  }
}

async function scorePairs(tx: Session, pairs: Pairs): Promise<Map<Profile, Candidate[]>> {
  const profiles = await loadProfilesByKey(tx, [...pairs].flat(2));
  const traits = await loadTraits(tx, profiles);
  const byKey = new Map(profiles.map((profile) => [profile.key, profile]));
  const scored = new Map<Profile, Candidate[]>();
  for (const source of profiles) {
    const targets = pairs.get(source.key)?.flatMap((key) => byKey.get(key) ?? []);
    if (targets)
      scored.set(
        source,
        targets.map((target) => scorePair(source, target, traits)),
      );
  }
  return scored;
}

async function storeBest(tx: Session, scored: Map<Profile, Candidate[]>): Promise<void> {
  const lists = [...scored].map(([source, candidates]) => ({
    errorKey: source.key,
    edges: chooseBest(candidates, source.repoKey),
  }));
  await replaceLists(tx, false, lists);
}

/** The neighbours whose lists a newcomer is good enough for, each with its present targets and the newcomers. */
async function listsWorthUpdating(
  tx: Session,
  scored: Map<Profile, Candidate[]>,
  pending: Set<number>,
): Promise<Pairs> {
  const offers = [...scored].flatMap(([newcomer, candidates]) =>
    candidates
      .filter(({ target, score }) => score >= LOWEST_SCORE && !pending.has(target.key))
      .map(({ target, score }) => ({ to: target.key, newcomer: newcomer.key, score })),
  );
  const rows = await tx.rows<{ key: number; targets: number[]; lowest: number | null }>(sql`
    select error_key as key, target_keys as targets, scores[${LIST_LENGTH}] as lowest from relations
    where not same_repo and error_key = any(${intArray(new Set(offers.map((offer) => offer.to)))})`);
  const lists = new Map(rows.map((row) => [row.key, row]));
  const pairs: Pairs = new Map();
  for (const { to, newcomer, score } of offers) {
    const list = lists.get(to);
    const targets = pairs.get(to) ?? list?.targets ?? [];
    if (score >= (list?.lowest ?? 0) && !targets.includes(newcomer)) pairs.set(to, [...targets, newcomer]);
  }
  return pairs;
}

/** Makes the pending errors' lists, and offers those errors to their neighbours. */
export async function updateAcrossRepos(tx: Session, pending: Set<number>): Promise<void> {
  const profiles = await loadProfilesByKey(tx, pending);
  await tx.rows(sql`delete from error_positions where error_key = any(${intArray(pending)})`);
  await storePositions(tx, profiles, await loadTraits(tx, profiles));
  for (let start = 0; start < profiles.length; start += BATCH_SIZE) {
    const keys = profiles.slice(start, start + BATCH_SIZE).map((profile) => profile.key);
    const scored = await scorePairs(tx, await findStoredNeighbours(tx, keys));
    await storeBest(tx, scored);
    await storeBest(tx, await scorePairs(tx, await listsWorthUpdating(tx, scored, pending)));
  }
}
