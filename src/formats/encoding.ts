import { isUtf8 } from "node:buffer";
import { pipeline } from "node:stream";
import iconv from "iconv-lite";
import { type Chunks, peek } from "./chunks.js";

const UTF8_MARK = "\xef\xbb\xbf";

/** Known by a byte-order mark, or by the zero bytes of the first characters. iconv finds the byte order. */
function wideEncoding(start: string): iconv.Encoding | null {
  if (/^(?:\xff\xfe\0\0|\0\0\xfe\xff|(?:[^\0]\0\0\0){2}|(?:\0\0\0[^\0]){2})/.test(start)) return "utf-32";
  return /^(?:\xff\xfe|\xfe\xff|(?:[^\0]\0){2}|(?:\0[^\0]){2})/.test(start) ? "utf-16" : null;
}

/**
 * Turns UTF-16, UTF-32 and a `named` encoding into UTF-8 and drops a byte-order mark, so that readers can cut at
 * ASCII bytes. A mark is surer than a name, which is given for many files at once.
 */
export async function toAsciiCompatible(source: Chunks, named?: string): Promise<Chunks> {
  const { head, chunksFrom } = await peek(source, 8);
  const start = head.toString("latin1");
  if (start.startsWith(UTF8_MARK)) return chunksFrom(UTF8_MARK.length);
  const encoding = wideEncoding(start) ?? named;
  if (!encoding) return chunksFrom(0);
  // A failure at any stage destroys the last, and so reaches its reader.
  return pipeline(
    chunksFrom(0),
    iconv.decodeStream(encoding as iconv.Encoding),
    iconv.encodeStream("utf-8"),
    () => {},
  ) as Chunks;
}

/** Reads UTF-8, even if damaged. Text with no valid UTF-8 beyond ASCII is Windows-1252, as Excel saves CSV. */
export function decodeText(bytes: Buffer): string {
  const text = bytes.toString();
  return isUtf8(bytes) || /[\u0080-\ufffc]/.test(text) ? text : iconv.decode(bytes, "windows-1252");
}

/** The text of a whole file, such as a log, in any of the encodings that an import reads. */
export function decodeFile(bytes: Buffer): string {
  const wide = wideEncoding(bytes.toString("latin1", 0, 8));
  return wide ? iconv.decode(bytes, wide) : decodeText(bytes).replace(/^\ufeff/, "");
}
