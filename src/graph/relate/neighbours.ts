// An error is compared only with its neighbours in a few orderings, so the work for each is bounded.
// An ordering sorts by position: a number built from hashes, the weightiest in its leading bits. As with words in
// a dictionary, the more leading parts two errors share, the closer they lie.
import type { Ordering } from "../../db/tables/relations.js";
import { scatter } from "./hash.js";
import { type Profile, type Trait, type Traits, tagKeysOf } from "./profiles.js";
import { weightOf } from "./wording.js";

/** Null where the error has no place in the ordering. */
type Positioner = (profile: Profile, traits: Traits) => number | null;

/** A position has at most 53 bits in all, so that it stays an exact number. */
function append(position: number, hash: number, bits: number): number {
  const size = 1 << bits;
  return position * size + (hash & (size - 1));
}

/**
 * A weighted MinHash: the seed draws lots for all words, the telling ones at better odds, and the message's
 * first three are its sample. Two messages are as likely to draw the same word as their words overlap.
 */
function sampleWords({ block, termsStart, tagsStart }: Profile, seed: number): [number, number, number] {
  let [first, second, third] = [0, 0, 0];
  let [firstLot, secondLot, thirdLot] = [Infinity, Infinity, Infinity];
  for (let index = termsStart; index < tagsStart; index++) {
    const term = block[index] ?? 0;
    const weight = weightOf(term);
    const lot = scatter(term, seed) / (weight * weight);
    if (lot >= thirdLot) continue;
    [third, thirdLot] = lot < secondLot ? [second, secondLot] : [term >> 2, lot];
    if (lot >= secondLot) continue;
    [second, secondLot] = lot < firstLot ? [first, firstLot] : [term >> 2, lot];
    if (lot < firstLot) [first, firstLot] = [term >> 2, lot];
  }
  return [first, second, third];
}

function byWords(seed: number): Positioner {
  return (profile) => {
    if (profile.fingerprint === null) return null;
    const [first, second, third] = sampleWords(profile, seed);
    const words = append(append(append(0, first, 18), second, 12), third, 10);
    return append(append(words, profile.fingerprint, 9), profile.spelling, 4);
  };
}

/** Rarest first. A tag that only one repo uses cannot lead to another. */
function widespreadTags(profile: Profile, traits: Traits): Trait[] {
  const tags: Trait[] = [];
  for (const key of tagKeysOf(profile)) {
    const tag = traits.tags.get(key);
    if (tag && tag.repoCount > 1) tags.push(tag);
  }
  return tags.sort((a, b) => b.rarity - a.rarity || a.hash - b.hash);
}

const byFamily: Positioner = (profile, traits) => {
  const family = profile.familyKey === null ? undefined : traits.families.get(profile.familyKey);
  if (!family) return null;
  const [first, second] = sampleWords(profile, 5);
  const [tag] = widespreadTags(profile, traits);
  return append(append(append(append(0, family.hash, 20), first, 13), second, 10), tag?.hash ?? 0, 10);
};

const byTags: Positioner = (profile, traits) => {
  const [rarest, next] = widespreadTags(profile, traits);
  if (!rarest) return null;
  const family = profile.familyKey === null ? undefined : traits.families.get(profile.familyKey);
  const [word] = sampleWords(profile, 6);
  return append(
    append(append(append(0, rarest.hash, 20), family?.hash ?? 0, 11), next?.hash ?? 0, 11),
    word,
    11,
  );
};

const byCode: Positioner = (profile) => {
  if (profile.code === null) return null;
  const [first, second] = sampleWords(profile, 7);
  return append(append(append(0, profile.code, 26), first, 14), second, 13);
};

/** Only of use inside a repo, so it is never stored. */
export const byFileAndLine: Positioner = ({ file, line }) =>
  file === null ? null : append(append(0, file, 30), line ?? 0, 23);

export const POSITIONERS: Record<Ordering, Positioner> = {
  words1: byWords(1),
  words2: byWords(2),
  words3: byWords(3),
  words4: byWords(4),
  family: byFamily,
  tags: byTags,
  code: byCode,
};

/** How many neighbours are taken on each side, in each ordering. */
export const NEIGHBOURS_A_SIDE = 3;
/** How far to look for them, past the errors that will not do. */
export const REACH = 200;

/** Both arrays hold indexes into the profiles that were sorted. */
interface Sorted {
  order: Int32Array;
  /** Where each profile stands in `order`; -1 if nowhere. */
  places: Int32Array;
}

function sortBy(profiles: Profile[], positioner: Positioner, traits: Traits): Sorted {
  const positions = new Float64Array(profiles.length);
  const placed: number[] = [];
  profiles.forEach((profile, index) => {
    const position = positioner(profile, traits);
    if (position === null) return;
    positions[index] = position;
    placed.push(index);
  });
  const order = Int32Array.from(placed.sort((a, b) => (positions[a] ?? 0) - (positions[b] ?? 0)));
  const places = new Int32Array(profiles.length).fill(-1);
  order.forEach((index, place) => {
    places[index] = place;
  });
  return { order, places };
}

/**
 * Sorts profiles, which are in id order, in each of the given ways. The result gives the neighbours of the
 * profile at an index: those of its own repo, or those of others.
 */
export function indexNeighbours(
  profiles: Profile[],
  positioners: Positioner[],
  traits: Traits,
  sameRepo: boolean,
): (index: number) => Set<Profile> {
  const orderings = positioners.map((positioner) => sortBy(profiles, positioner, traits));
  const repoKeys = Int32Array.from(profiles, (profile) => profile.repoKey);

  function walk(order: Int32Array, start: number, step: number, found: Set<Profile>): void {
    const ownRepoKey = repoKeys[order[start] ?? 0];
    let previous: Profile | undefined;
    for (let distance = 1, taken = 0; distance <= REACH && taken < NEIGHBOURS_A_SIDE; distance++) {
      const index = order[start + distance * step];
      if (index === undefined) return;
      const neighbour = (repoKeys[index] === ownRepoKey) === sameRepo ? profiles[index] : undefined;
      if (!neighbour || (previous && isCopy(previous, neighbour))) continue;
      found.add(neighbour);
      previous = neighbour;
      taken++;
    }
  }

  return (index) => {
    const found = new Set<Profile>();
    for (const { order, places } of orderings) {
      const place = places[index] ?? -1;
      if (place < 0) continue;
      walk(order, place, -1, found);
      walk(order, place, 1, found);
    }
    return found;
  };
}

/** A run of copies counts as one neighbour, or it would hide all that lies behind it. */
function isCopy(a: Profile, b: Profile): boolean {
  return a.spelling === b.spelling && a.repoKey === b.repoKey;
}
