import { StringDecoder } from "node:string_decoder";
import { chunksOf } from "./chunks.js";
import { toAsciiCompatible } from "./encoding.js";
import { decompress } from "./gzip.js";

/** The text of a stream such as a log, in pieces. It may be gzipped, and in UTF-8, UTF-16 or UTF-32. */
export async function* readText(bytes: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  const decoder = new StringDecoder();
  const chunks = await toAsciiCompatible(await decompress(chunksOf(bytes[Symbol.asyncIterator]())));
  for await (const chunk of chunks) yield decoder.write(chunk);
  yield decoder.end();
}
