// How strongly two errors are related, why, and which of them make a list. docs/relations.md explains the numbers.
import { FULL_SCORE, REASON_BITS } from "../reasons.js";
import type { Profile, Traits } from "./profiles.js";
import { weightOf } from "./wording.js";

export interface Candidate {
  target: Profile;
  /** Out of FULL_SCORE. */
  score: number;
  reasons: number;
}

/** How much each piece of evidence is worth alone, from 0 to 1. */
const STRENGTH = {
  sameMessage: 0.4,
  sameSpelling: 0.4,
  words: 0.95,
  code: 0.45,
  file: 0.24,
  nearbyLine: 0.14,
  family: 0.15,
  rareFamily: 0.3,
  rareTag: 0.22,
  listed: 0.6,
};

/** Below this there is no edge. One tag never reaches it. */
export const LOWEST_SCORE = 0.3 * FULL_SCORE;

/** Shared words that weigh this much count half: short, bland messages match by chance. */
const HALF_SUBSTANCE_WEIGHT = 4;
/** A tag that is less rare than this is a hub, and no evidence. */
const HUB_RARITY = 0.2;
const NEARBY_LINES = 40;

/** Combines strengths like independent probabilities: the score is 1 minus the product of each (1 - strength). */
class Evidence {
  doubt = 1;
  reasons = 0;

  add(strength: number, reason = 0): void {
    this.doubt *= 1 - strength;
    this.reasons |= reason;
  }
}

function sharedWeight(a: Profile, b: Profile): number {
  let weight = 0;
  for (let i = a.termsStart, j = b.termsStart; i < a.tagsStart && j < b.tagsStart; ) {
    const ours = a.block[i] ?? 0;
    const theirs = b.block[j] ?? 0;
    if (ours === theirs) weight += weightOf(ours);
    if (ours <= theirs) i++;
    if (ours >= theirs) j++;
  }
  return weight;
}

/** One telling word in common (a weight of 10) is a coincidence, unless it is nearly all that both say. */
function isSimilar(overlap: number, shared: number): boolean {
  return (overlap >= 0.5 && shared >= 14) || (overlap >= 0.75 && shared >= 10);
}

function weighMessages(a: Profile, b: Profile, evidence: Evidence): void {
  if (a.fingerprint === null || b.fingerprint === null) return;
  const shared = sharedWeight(a, b);
  const overlap = (2 * shared) / (a.totalWeight + b.totalWeight);
  const substance = shared / (shared + HALF_SUBSTANCE_WEIGHT);
  evidence.add(STRENGTH.words * overlap * Math.sqrt(overlap) * substance);
  if (a.fingerprint === b.fingerprint && overlap === 1) {
    evidence.add(STRENGTH.sameMessage, REASON_BITS.SAME_MESSAGE);
    if (a.spelling === b.spelling) evidence.add(STRENGTH.sameSpelling * substance);
  } else if (isSimilar(overlap, shared)) {
    evidence.reasons |= REASON_BITS.SIMILAR_MESSAGE;
  }
}

function weighFiles(a: Profile, b: Profile, evidence: Evidence): void {
  if (a.repoKey !== b.repoKey || a.file === null || a.file !== b.file) return;
  evidence.add(STRENGTH.file, REASON_BITS.SAME_FILE);
  if (a.line === null || b.line === null) return;
  evidence.add((STRENGTH.nearbyLine * NEARBY_LINES) / (NEARBY_LINES + Math.abs(a.line - b.line)));
}

function weighFamilies(a: Profile, b: Profile, traits: Traits, evidence: Evidence): void {
  if (a.familyKey === null || a.familyKey !== b.familyKey) return;
  const rarity = traits.families.get(a.familyKey)?.rarity ?? 0;
  evidence.add(STRENGTH.family + STRENGTH.rareFamily * rarity, REASON_BITS.SAME_FAMILY);
}

function weighTags(a: Profile, b: Profile, traits: Traits, evidence: Evidence): void {
  for (let i = a.tagsStart, j = b.tagsStart; i < a.end && j < b.end; ) {
    const ours = a.block[i] ?? 0;
    const theirs = b.block[j] ?? 0;
    const rarity = ours === theirs ? (traits.tags.get(ours)?.rarity ?? 0) : 0;
    if (rarity >= HUB_RARITY) evidence.add(STRENGTH.rareTag * rarity, REASON_BITS.SHARED_TAGS);
    if (ours <= theirs) i++;
    if (ours >= theirs) j++;
  }
}

/** The same in both directions, unless `listed`: the source's saved page names the target. */
export function scorePair(source: Profile, target: Profile, traits: Traits, listed = false): Candidate {
  const evidence = new Evidence();
  weighMessages(source, target, evidence);
  if (source.code !== null && source.code === target.code) evidence.add(STRENGTH.code, REASON_BITS.SAME_CODE);
  weighFiles(source, target, evidence);
  weighFamilies(source, target, traits, evidence);
  weighTags(source, target, traits, evidence);
  if (listed) evidence.add(STRENGTH.listed, REASON_BITS.LISTED);
  const score = evidence.reasons ? Math.round((1 - evidence.doubt) * FULL_SCORE) : 0;
  return { target, score, reasons: evidence.reasons };
}

/** For each error: this many inside its repo, and as many outside. */
export const LIST_LENGTH = 5;
const MOST_OF_ONE_MESSAGE = 2;
const MOST_OF_ONE_OTHER_REPO = 2;

export function bestFirst(a: Candidate, b: Candidate): number {
  return b.score - a.score || a.target.rank - b.target.rank;
}

function repeats({ target }: Candidate, chosen: Candidate[], ownRepoKey: number): boolean {
  let ofMessage = 0;
  let ofRepo = 0;
  for (const { target: other } of chosen) {
    if (other.fingerprint === target.fingerprint) ofMessage++;
    if (other.repoKey === target.repoKey && other.repoKey !== ownRepoKey) ofRepo++;
  }
  return ofMessage >= MOST_OF_ONE_MESSAGE || ofRepo >= MOST_OF_ONE_OTHER_REPO;
}

/** The best few, passing over any that would make the list monotonous. */
export function chooseBest(candidates: Candidate[], ownRepoKey: number): Candidate[] {
  const chosen: Candidate[] = [];
  for (const candidate of candidates.filter(({ score }) => score >= LOWEST_SCORE).sort(bestFirst)) {
    if (!repeats(candidate, chosen, ownRepoKey)) chosen.push(candidate);
    if (chosen.length === LIST_LENGTH) break;
  }
  return chosen;
}
