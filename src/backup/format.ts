// A backup is one file of JSON Lines: a header, the items, and a checksum of all that. docs/backup.md has more.
import { createHash } from "node:crypto";
import type { Chunks } from "../formats/chunks.js";
import { decodeText } from "../formats/encoding.js";
import { parseJson } from "../formats/json.js";
import { cutLines } from "../formats/json-lines.js";
import type { Format } from "../formats/read-entries.js";
import { UnreadableInput } from "../formats/unreadable-input.js";
import type { Entry } from "../record/entry.js";
import { isObject } from "../record/fields.js";
import { type BackupEntry, type BackupItem, decodeItem, encodeItem } from "./items.js";

const FORMAT_VERSION = 2;

/** What the names of a backup's file, and of an unfinished one, start with. */
export const BACKUP_NAME = "errgraph-backup";

export function looksLikeBackup(head: string): boolean {
  return /^\s*\{\s*"errgraphBackup"\s*:/.test(head);
}

/** The text of the file, in pieces. */
export async function* writeBackup(pages: AsyncIterable<BackupItem[]>): AsyncGenerator<string> {
  const hash = createHash("sha256");
  const hashed = (lines: object[]): string => {
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
    hash.update(text);
    return text;
  };
  yield hashed([{ errgraphBackup: FORMAT_VERSION, createdAt: new Date().toISOString() }]);
  for await (const items of pages) yield hashed(items.map(encodeItem));
  yield `${JSON.stringify({ sha256: hash.digest("hex") })}\n`;
}

function damaged(line: number, cause: string): UnreadableInput {
  return new UnreadableInput(`line ${line}: the backup is damaged: ${cause}; restore another copy`);
}

function unfinished(): UnreadableInput {
  return new UnreadableInput("the backup ends before its checksum: it was never finished, or was cut short");
}

function checkVersion(version: unknown): void {
  if (typeof version !== "number") throw damaged(1, "it has no format version");
  if (version <= FORMAT_VERSION) return;
  throw new UnreadableInput(
    `the backup's format ${version} is newer than this errgraph reads (${FORMAT_VERSION}); upgrade errgraph`,
  );
}

/** Damage may show only at the end, so nothing that this yields may be committed before then. */
async function* readBackup(chunks: Chunks): AsyncIterable<Entry | BackupEntry> {
  const hash = createHash("sha256");
  let expecting: "header" | "item" | "nothing" = "header";
  for await (const { bytes, line, endsFile } of cutLines(chunks)) {
    // Trimmed, so that a copy with other line endings is still sound.
    const text = decodeText(bytes).trim();
    if (text === "") continue;
    if (expecting === "nothing") throw damaged(line, "it goes on after its checksum");
    const value = parseJson(text);
    if (value instanceof SyntaxError || !isObject(value))
      throw endsFile ? unfinished() : damaged(line, "this is no JSON object");

    if (expecting === "header") {
      checkVersion(value.errgraphBackup);
      expecting = "item";
    } else if ("sha256" in value) {
      if (value.sha256 !== hash.copy().digest("hex")) throw damaged(line, "its checksum does not match");
      expecting = "nothing";
    } else {
      yield decodeItem(value, { line });
    }
    hash.update(`${text}\n`);
  }
  if (expecting !== "nothing") throw unfinished();
}

export const backupFormat: Format<Entry | BackupEntry> = { recognises: looksLikeBackup, read: readBackup };
