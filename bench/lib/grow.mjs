// Grows a seed dataset to any size, in the shape of the public one: about 4 KB a record, 1,500 repos of
// very unequal sizes, hub tags, and a long tail of families.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileSources, starterSources } from "../../dist/import/files.js";
import { toPublishedRecord } from "../../dist/record/error-record.js";
import { deriveId, deriveSlug, toTagName } from "../../dist/record/names.js";
import { createFiller, wordsOf } from "./filler.mjs";
import { createRandom } from "./random.mjs";

const MAX_REPOS = 1_500;
const SMALLEST_MEAN_REPO = 20;
/** The seed's own records keep their ids and messages, so that labelled traces still find them. */
const MAX_SEED_SHARE = 0.35;
const SAME_MESSAGE_SHARE = 0.05;
const NO_FAMILY_SHARE = 1 / 3;
const TAIL_FAMILY_SHARE = 0.25;
const TAIL_SIZE = 1_000_000;
const DAY = 86_400_000;
const LAST_DAY = Date.parse("2026-09-20");

async function readSeed(from) {
  const byRepo = new Map();
  for (const source of from ? await fileSources(from) : await starterSources()) {
    try {
      for await (const { kind, record } of source.read(() => {})) {
        if (kind !== "record") continue;
        if (!byRepo.has(record.repo)) byRepo.set(record.repo, []);
        byRepo.get(record.repo).push(toPublishedRecord(record));
      }
    } catch (error) {
      if (error.name !== "UnknownFormat") throw error;
    }
  }
  if (byRepo.size === 0) throw new Error(`${from} holds no records.`);
  return [...byRepo.values()];
}

/** Each word as often as the messages have it. Equal words are one string, which keeps picking quick. */
function vocabularyOf(records) {
  const distinct = new Map();
  const shared = (word) => distinct.get(word) ?? distinct.set(word, word).get(word);
  return records.flatMap((record) => wordsOf(record.errorMessage.toLowerCase()).map(shared));
}

/** `count` sizes that sum to `total`, the largest some 60 times the smallest. */
function repoSizes(count, total) {
  const weights = Array.from({ length: count }, (_, rank) => 1 / (rank + 25));
  const scale = (total - count) / weights.reduce((sum, weight) => sum + weight);
  const sizes = weights.map((weight) => 1 + Math.floor(weight * scale));
  sizes[0] += total - sizes.reduce((sum, size) => sum + size);
  return sizes;
}

function createInventor(random, filler, vocabulary) {
  const nameOfRank = (rank) => {
    const { pick } = createRandom(rank);
    return toTagName(`${pick(vocabulary)} ${pick(vocabulary)}`);
  };

  function reword(message) {
    const share = Math.max(0.3, 1.5 / (wordsOf(message).length || 1));
    return message.replace(/(?<![%{$\w])[A-Za-z]{3,}/g, (word) =>
      random.chance(share) ? filler.word() : word,
    );
  }

  function familyLike(model) {
    if (random.chance(NO_FAMILY_SHARE)) return null;
    const fromTail = !model.backgroundTag || random.chance(TAIL_FAMILY_SHARE);
    return fromTail ? nameOfRank(random.zipf(TAIL_SIZE)) : model.backgroundTag;
  }

  return function* invent(repo, models, count) {
    const ownTags = Array.from({ length: 12 }, () => nameOfRank(random.zipf(TAIL_SIZE / 20)));
    const files = Array.from(
      { length: Math.ceil(count / 5) },
      () => `${filler.word()}/${filler.word()}_${filler.word()}`,
    );
    const analyzedAt = new Date(LAST_DAY - random.below(90 * DAY)).toISOString();
    const [ids, slugs] = [new Set(), new Set()];
    while (ids.size < count) {
      const model = random.pick(models);
      const record = {
        ...model,
        repo,
        errorMessage: random.chance(SAME_MESSAGE_SHARE) ? model.errorMessage : reword(model.errorMessage),
        errorCode:
          model.errorCode && (random.chance(0.2) ? model.errorCode : `${model.errorCode}_${ids.size}`),
        filePath: `src/${random.pick(files)}.${model.filePath?.split(".").at(-1) ?? "txt"}`,
        tags: [...new Set([...model.tags.slice(-3), random.pick(ownTags), ownTags[0]])],
        backgroundTag: familyLike(model),
        analyzedAt,
        contentChangedAt: analyzedAt,
      };
      const id = deriveId(record);
      if (ids.has(id)) continue;
      const slug = slugs.has(deriveSlug(record))
        ? `${deriveSlug(record)}-${id.slice(0, 6)}`
        : deriveSlug(record);
      ids.add(id);
      slugs.add(slug);
      yield { ...record, id, slug };
    }
  };
}

/** Writes one JSON Lines file a repo. */
export async function grow({ from, size, seed, folder }) {
  const random = createRandom(seed);
  const seedRepos = await readSeed(from);
  const vocabulary = vocabularyOf(seedRepos.flat());
  const filler = createFiller(random, vocabulary);
  const invent = createInventor(random, filler, vocabulary);

  mkdirSync(folder, { recursive: true });
  const write = (records) => {
    const lines = records.map((record) => `${JSON.stringify({ ...record, ...filler.bodyFor(record) })}\n`);
    writeFileSync(join(folder, `${records[0].repo.replace("/", "__")}.ndjson`), lines.join(""));
  };

  const keptShare = Math.min(1, (size * MAX_SEED_SHARE) / seedRepos.flat().length);
  const kept = seedRepos
    .map((records) => records.filter(() => random.chance(keptShare)))
    .filter(({ length }) => length > 0);
  kept.forEach(write);

  const repoCount = Math.max(1, Math.min(MAX_REPOS, Math.floor(size / SMALLEST_MEAN_REPO)) - kept.length);
  repoSizes(repoCount, size - kept.flat().length).forEach((count, rank) => {
    const repo = `${filler.word()}/${filler.word()}-${rank}`;
    write([...invent(repo, random.pick(seedRepos), count)]);
  });
}
