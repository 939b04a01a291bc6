import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type SQL, sql } from "drizzle-orm";
import { allExtraNames, allRecords } from "../catalog/records.js";
import type { Database } from "../db/database.js";
import { intArray, type Session } from "../db/session.js";
import { csvHeader, csvRow } from "../formats/csv.js";
import { holdStream } from "../formats/held-file.js";
import { toPublishedRecord } from "../record/error-record.js";
import { BadInput } from "../record/faults.js";
import { matchesRepo } from "../record/names.js";
import type { ExportFormat } from "./export-formats.js";

/** A misspelled name must not pass for a repo with no errors. */
async function inRepos(snapshot: Session, patterns: string[]): Promise<SQL> {
  if (patterns.length === 0) return sql`true`;
  const repos = await snapshot.rows<{ key: number; name: string }>(sql`select key, name from repos`);
  const keys = patterns.flatMap((pattern) => {
    const matches = repos.filter(({ name }) => matchesRepo(pattern, name));
    if (matches.length === 0) throw new BadInput(`There is no repo ${pattern}.`);
    return matches.map(({ key }) => key);
  });
  return sql`repo_key = any(${intArray(keys)})`;
}

async function* asJsonLines(snapshot: Session, selected: SQL): AsyncGenerator<string> {
  for await (const page of allRecords(snapshot, selected)) {
    yield page.map(({ shown }) => `${JSON.stringify(toPublishedRecord(shown))}\n`).join("");
  }
}

async function* asCsv(snapshot: Session, selected: SQL): AsyncGenerator<string> {
  const extraNames = await allExtraNames(snapshot, selected);
  yield csvHeader(extraNames);
  for await (const page of allRecords(snapshot, selected)) {
    yield page.map(({ shown }) => csvRow(shown, extraNames)).join("");
  }
}

/** Writes the records as they stood at one moment, no faster than `output` takes them, and leaves it open. */
export async function exportRecords(
  { kind, session }: Database,
  format: ExportFormat,
  output: Writable,
  repos: string[] = [],
): Promise<void> {
  async function* encode(snapshot: Session): AsyncGenerator<string> {
    yield* (format === "csv" ? asCsv : asJsonLines)(snapshot, await inRepos(snapshot, repos));
  }
  const send = (text: AsyncIterable<Uint8Array | string>): Promise<void> =>
    pipeline(text, output, { end: false });
  if (kind === "postgres") return session.transaction((snapshot) => send(encode(snapshot)), "snapshot");
  // A slow reader, such as `less`, must not keep the embedded database's one connection from a server.
  const file = await session.transaction((snapshot) => holdStream(encode(snapshot)), "snapshot");
  await send(file.bytes()).finally(file.release);
}
