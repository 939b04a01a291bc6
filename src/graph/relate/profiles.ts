// What scoring knows of each error, and how rare its tags and family are.
import { type SQL, sql } from "drizzle-orm";
import { countAllErrors } from "../../db/error-count.js";
import { intArray, type Session } from "../../db/session.js";
import { hashText } from "./hash.js";
import { readWording, weightOf } from "./wording.js";

const BLOCK_LENGTH = 64 * 1024;

/** Where a list was put. */
interface PackedList {
  block: Int32Array;
  start: number;
}

/** Packs short lists of integers end to end: an array for each would take several times the memory. */
function createPacker(): (values: number[]) => PackedList {
  let block = new Int32Array(0);
  let used = 0;
  return (values) => {
    if (used + values.length > block.length) {
      block = new Int32Array(Math.max(BLOCK_LENGTH, values.length));
      used = 0;
    }
    const start = used;
    block.set(values, start);
    used += values.length;
    return { block, start };
  };
}

/** All that scoring needs of an error, small enough to hold for millions. Texts are kept as hashes. */
export interface Profile {
  key: number;
  id: string;
  /** Its place among the loaded profiles, which are in id order. It breaks every tie. */
  rank: number;
  repoKey: number;
  familyKey: number | null;
  code: number | null;
  file: number | null;
  line: number | null;
  /** Tells apart the spellings of one wording. */
  spelling: number;
  fingerprint: number | null;
  totalWeight: number;
  /** Its terms lie in `block` from `termsStart` to `tagsStart`, then its tag keys up to `end`. Both ascend. */
  block: Int32Array;
  termsStart: number;
  tagsStart: number;
  end: number;
}

interface Row {
  key: number;
  id: string;
  repo_key: number;
  family_key: number | null;
  tag_keys: number[];
  error_code: string | null;
  file_path: string | null;
  line_number: number | null;
  message: string;
}

const BATCH_SIZE = 5000;

function toProfile(row: Row, rank: number, pack: (values: number[]) => PackedList): Profile {
  const { fingerprint, terms } = readWording(row.message);
  const { block, start } = pack(terms.concat(row.tag_keys.sort((a, b) => a - b)));
  return {
    key: row.key,
    id: row.id,
    rank,
    repoKey: row.repo_key,
    familyKey: row.family_key,
    code: row.error_code ? hashText(row.error_code) : null,
    file: row.file_path ? hashText(row.file_path) : null,
    line: row.line_number,
    spelling: hashText(row.message) | 0,
    fingerprint,
    totalWeight: terms.reduce((sum, term) => sum + weightOf(term), 0),
    block,
    termsStart: start,
    tagsStart: start + terms.length,
    end: start + terms.length + row.tag_keys.length,
  };
}

/** The errors that a condition on `errors` selects, in id order. Call it inside a transaction. */
export async function loadProfiles(tx: Session, condition: SQL): Promise<Profile[]> {
  const pack = createPacker();
  const profiles: Profile[] = [];
  await tx.rows(sql`
    declare profiles no scroll cursor for
    select key, id, repo_key, family_key, tag_keys, error_code, file_path, line_number, message
    from errors where ${condition} order by id`);
  let rows: Row[];
  do {
    rows = await tx.rows<Row>(sql.raw(`fetch ${BATCH_SIZE} from profiles`));
    for (const row of rows) profiles.push(toProfile(row, profiles.length, pack));
  } while (rows.length === BATCH_SIZE);
  await tx.rows(sql`close profiles`);
  return profiles;
}

export function loadProfilesByKey(tx: Session, keys: Iterable<number>): Promise<Profile[]> {
  return loadProfiles(tx, sql`key = any(${intArray(new Set(keys))})`);
}

export function tagKeysOf({ block, tagsStart, end }: Profile): Int32Array {
  return block.subarray(tagsStart, end);
}

export interface Trait {
  /** Of its name. Keys depend on what was imported when, so nothing may be ordered by them. */
  hash: number;
  /** Near 0 if every error has it, 1 if only one has. */
  rarity: number;
  repoCount: number;
}

/** Tags and families, by key. */
export interface Traits {
  tags: Map<number, Trait>;
  families: Map<number, Trait>;
}

function rarityOf(count: number, total: number): number {
  return Math.log((total + 1) / Math.max(count, 1)) / Math.log(total + 1);
}

function countTags(profiles: Profile[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const profile of profiles) {
    for (const key of tagKeysOf(profile)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** The tags and families of these errors, with their rarity in the whole graph. */
export async function loadTraits(tx: Session, profiles: Profile[]): Promise<Traits> {
  const total = await countAllErrors(tx);
  const familyKeys = new Set(profiles.map((profile) => profile.familyKey));
  const rows = await tx.rows<{
    kind: keyof Traits;
    key: number;
    name: string;
    errors: number;
    repos: number;
  }>(sql`
    select 'tags' as kind, key, name, error_count as errors, repo_count as repos
    from tags where key = any(${intArray(countTags(profiles).keys())})
    union all
    select 'families', key, slug, error_count, repo_count
    from families where key = any(${intArray(familyKeys)})`);
  const traits: Traits = { tags: new Map(), families: new Map() };
  for (const { kind, key, name, errors, repos } of rows) {
    traits[kind].set(key, { hash: hashText(name), rarity: rarityOf(errors, total), repoCount: repos });
  }
  return traits;
}

/** A library's own name is a rare tag in the graph, but says nothing among that library's errors. */
export function traitsWithinRepo(traits: Traits, repoProfiles: Profile[]): Traits {
  const tags = new Map<number, Trait>();
  for (const [key, count] of countTags(repoProfiles)) {
    const tag = traits.tags.get(key);
    if (tag) tags.set(key, { ...tag, rarity: Math.min(tag.rarity, rarityOf(count, repoProfiles.length)) });
  }
  return { tags, families: traits.families };
}
