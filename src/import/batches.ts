import type { Entry } from "../record/entry.js";

const MAX_ENTRIES = 2_000;
/** Bounds a batch's memory when its records are very long. */
const MAX_CHARACTERS = 16_000_000;

function lengthOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + lengthOf(item), 0);
}

async function* cut(entries: AsyncIterable<Entry> | Iterable<Entry>): AsyncGenerator<Entry[]> {
  let batch: Entry[] = [];
  let length = 0;
  for await (const entry of entries) {
    batch.push(entry);
    length += lengthOf(entry);
    if (batch.length < MAX_ENTRIES && length < MAX_CHARACTERS) continue;
    yield batch;
    batch = [];
    length = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Reads one batch ahead, so that this process parses while the database stores. */
export async function* inBatches(entries: AsyncIterable<Entry> | Iterable<Entry>): AsyncGenerator<Entry[]> {
  const batches = cut(entries);
  try {
    for (let current = await batches.next(); !current.done; ) {
      const next = batches.next();
      // If it fails while the consumer is busy, that is no unhandled rejection: it is awaited below.
      next.catch(() => {});
      yield current.value;
      current = await next;
    }
  } finally {
    // Not awaited: the read ahead may be waiting on a pipe that never speaks again.
    batches.return(undefined).catch(() => {});
  }
}
