import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { allExtraNames, allRecords } from "../catalog/records.js";
import type { Database } from "../db/database.js";
import type { Session } from "../db/session.js";
import { csvHeader, csvRow } from "../formats/csv.js";
import { holdStream } from "../formats/held-file.js";
import { toPublishedRecord } from "../record/error-record.js";
import type { ExportFormat } from "./export-formats.js";

async function* asJsonLines(snapshot: Session): AsyncGenerator<string> {
  for await (const page of allRecords(snapshot)) {
    yield page.map(({ shown }) => `${JSON.stringify(toPublishedRecord(shown))}\n`).join("");
  }
}

async function* asCsv(snapshot: Session): AsyncGenerator<string> {
  const extraNames = await allExtraNames(snapshot);
  yield csvHeader(extraNames);
  for await (const page of allRecords(snapshot)) {
    yield page.map(({ shown }) => csvRow(shown, extraNames)).join("");
  }
}

/** Writes every record as it stood at one moment, no faster than `output` takes them, and leaves it open. */
export async function exportRecords(
  { kind, session }: Database,
  format: ExportFormat,
  output: Writable,
): Promise<void> {
  const encode = format === "csv" ? asCsv : asJsonLines;
  const send = (text: AsyncIterable<Uint8Array | string>): Promise<void> =>
    pipeline(text, output, { end: false });
  if (kind === "postgres") return session.transaction((snapshot) => send(encode(snapshot)), "snapshot");
  // A slow reader, such as `less`, must not keep the embedded database's one connection from a server.
  const file = await session.transaction((snapshot) => holdStream(encode(snapshot)), "snapshot");
  await send(file.bytes()).finally(file.release);
}
