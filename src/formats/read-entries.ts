import type { Entry } from "../record/entry.js";
import { readCatalogue } from "./catalogue/read-catalogue.js";
import { type Chunks, chunksOf, peek } from "./chunks.js";
import { findCsvDialect, readRows } from "./csv.js";
import { decodeText, toAsciiCompatible } from "./encoding.js";
import { explainUnknown, refuseForeignFile } from "./foreign.js";
import { decompress } from "./gzip.js";
import { looksLikeJson, readJson } from "./json.js";
import { looksLikeJsonLines, readJsonLines } from "./json-lines.js";
import { looksLikePage, readPage } from "./page.js";
import type { Reading } from "./read-options.js";
import { looksLikeScan, readScans } from "./scan-file.js";
import { readTable } from "./table.js";
import { readWorkbook, ZIP_SIGNATURE } from "./workbook.js";
import { looksLikeYaml, readYaml } from "./yaml.js";

/** How much of the input decides its format. */
const HEAD_BYTES = 64 * 1024;

/** A format that another folder owns. It is tried first. */
export interface Format<Item> {
  recognises(head: string): boolean;
  read(chunks: Chunks): AsyncIterable<Item>;
}

function readByFormat<Item>(
  head: Buffer,
  chunks: Chunks,
  other: Format<Item> | undefined,
  reading: Reading,
): AsyncIterable<Entry | Item> {
  refuseForeignFile(head);
  const text = decodeText(head);
  if (text !== head.toString())
    reading.note(
      "is not UTF-8, and was read as Windows-1252; if letters came out wrong, add --encoding NAME",
    );
  if (reading.asRepo || reading.map) return readCatalogue(text, chunks, reading);
  if (other?.recognises(text)) return other.read(chunks);
  if (looksLikeScan(text)) return readScans(chunks);
  if (looksLikePage(text)) return readPage(chunks);
  const startsAsJson = looksLikeJson(text);
  // Before JSON Lines, whose first lines may be broken: a cell can hold lines of JSON.
  const dialect = startsAsJson ? null : findCsvDialect(text);
  if (dialect) return readTable(readRows(chunks, dialect), reading.note);
  if (text.trim() === "" || looksLikeJsonLines(text)) return readJsonLines(chunks);
  if (startsAsJson) return readJson(chunks);
  if (looksLikeYaml(text)) return readYaml(chunks, reading.note);
  throw explainUnknown(head);
}

/**
 * Reads a file in any of our formats, which it tells from the content. A bad record becomes a
 * `rejected` entry. Throws UnreadableInput if the file cannot be read to its end, possibly after
 * some entries, and passes on any error of `bytes` itself. However it ends, it closes `bytes`.
 */
export async function* readEntries<Item = never>(
  bytes: AsyncIterable<Uint8Array>,
  other?: Format<Item>,
  reading: Reading = { name: "", note: () => {} },
): AsyncIterable<Entry | Item> {
  const source = bytes[Symbol.asyncIterator]();
  try {
    const start = await peek(await decompress(chunksOf(source)), ZIP_SIGNATURE.length);
    if (start.head.equals(ZIP_SIGNATURE)) return yield* readWorkbook(start.chunksFrom(0), reading);
    const text = await toAsciiCompatible(start.chunksFrom(0), reading.encoding);
    const { head, chunksFrom } = await peek(text, HEAD_BYTES);
    yield* readByFormat(head, chunksFrom(0), other, reading);
  } finally {
    // Not awaited: gzip reads ahead, and a source that stalls in that read would hang the caller.
    source.return?.().catch(() => {});
  }
}
