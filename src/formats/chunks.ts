import { MEGABYTE } from "./limits.js";
import { UnreadableInput } from "./unreadable-input.js";

/** A stream of bytes, cut anywhere. */
export type Chunks = AsyncIterable<Buffer>;

export const LINE_FEED = 0x0a;

/** Bounds how many entries one chunk can hold, should a caller hand over a whole file at once. */
const MAX_CHUNK_BYTES = 256 * 1024;

/** Never closes `source`: that is left to whoever opened it. */
export async function* chunksOf(source: AsyncIterator<Uint8Array>): Chunks {
  for (let next = await source.next(); !next.done; next = await source.next()) {
    const bytes = Buffer.from(next.value.buffer, next.value.byteOffset, next.value.byteLength);
    for (let at = 0; at < bytes.length; at += MAX_CHUNK_BYTES) yield bytes.subarray(at, at + MAX_CHUNK_BYTES);
  }
}

/** Looks at the first `length` bytes without using them up. `chunksFrom` goes on from any offset within them. */
export async function peek(
  source: Chunks,
  length: number,
): Promise<{ head: Buffer; chunksFrom(offset: number): Chunks }> {
  const iterator = source[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  async function* chunksFrom(offset: number): Chunks {
    yield start.subarray(offset);
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head: start.subarray(0, length), chunksFrom };
}

/** `what` names the input in the refusal, as in "a YAML file". */
export async function readWhole(chunks: Chunks, maxBytes: number, what: string): Promise<Buffer> {
  const taken: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) {
      throw new UnreadableInput(
        `${what} may have at most ${maxBytes / MEGABYTE} MB; split it, or use JSON Lines, which has no limit`,
      );
    }
    taken.push(chunk);
  }
  return Buffer.concat(taken);
}
