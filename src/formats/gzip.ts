import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, messageOf } from "../record/faults.js";
import { type Chunks, peek } from "./chunks.js";
import { GZIP_RATIO_FREE_BYTES, MAX_GZIP_RATIO } from "./limits.js";
import { UnreadableInput } from "./unreadable-input.js";

async function* gunzip(compressed: Chunks): Chunks {
  // Each chunk costs a trip to zlib's thread, so the default of 16 KB is slow.
  const inflater = createGunzip({ chunkSize: 256 * 1024 });
  let size = 0;
  try {
    for await (const chunk of pipeline(compressed, inflater, () => {}) as Chunks) {
      size += chunk.length;
      if (size > GZIP_RATIO_FREE_BYTES && size > inflater.bytesWritten * MAX_GZIP_RATIO) {
        throw new UnreadableInput(
          `the gzip data grows more than ${MAX_GZIP_RATIO} times, which is the limit; if you trust the file, unpack it first`,
        );
      }
      yield chunk;
    }
  } catch (error) {
    const code = codeOf(error);
    if (!code?.startsWith("Z_")) throw error;
    const cause = code === "Z_BUF_ERROR" ? "is cut short" : `is damaged (${messageOf(error)})`;
    throw new UnreadableInput(`the gzip data ${cause}; copy or download the file again`);
  }
}

/** Unpacks gzip, and passes anything else through. */
export async function decompress(source: Chunks): Promise<Chunks> {
  const { head, chunksFrom } = await peek(source, 2);
  return head.toString("hex") === "1f8b" ? gunzip(chunksFrom(0)) : chunksFrom(0);
}
