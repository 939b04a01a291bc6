// A record's id is made from its code, so two messages with one code would pass for two versions of one error.
import { crc32 } from "node:zlib";
import { rejection } from "../formats/to-entry.js";
import { printable } from "../formats/unreadable-input.js";
import { describePosition, type Position } from "../record/entry.js";
import { changedAtOf } from "../record/error-record.js";
import { deriveId } from "../record/names.js";
import { addReports, emptyReport, type SourceRemark } from "./report.js";
import type { Source, SourceEntry } from "./source.js";

/** Small, as one is kept for each record of the import that has a code. */
interface Claim {
  source: Source;
  position: Position;
  messageSum: number;
  changedAt: string | null;
}

/**
 * Rejects the later of two such records, unless their dates make them versions. A later file may correct an earlier
 * one, with a note, unless the files are parts of `oneCatalogue`.
 */
export function guardCodes(sources: Source[], oneCatalogue: boolean): Source[] {
  const claims = new Map<string, Claim>();

  function guard(source: Source): Source {
    const notices: SourceRemark[] = [];
    function admit(entry: SourceEntry): SourceEntry {
      if (entry.kind !== "record" || entry.record.errorCode === null || entry.datasetVersion) return entry;
      const { record, position } = entry;
      const claim = {
        source,
        position,
        messageSum: crc32(record.errorMessage),
        changedAt: changedAtOf(record),
      };
      const first = claims.get(record.id);
      const isRival = first && first.messageSum !== claim.messageSum && first.changedAt === claim.changedAt;
      if (isRival && deriveId(record) === record.id) {
        const code = printable(String(record.errorCode));
        const place = describePosition(first.position);
        if (first.source === source) {
          const cause = `${code} is also the code of another message, at ${place}; give one an id or a code of its own, or add --as-repo ${record.repo}, which keeps both`;
          return rejection(position, cause, "errorCode");
        }
        const cause = `${code} is also the code of another message, in ${first.source.name}, ${place}`;
        if (oneCatalogue) return rejection(position, `${cause}; give one a code of its own`, "errorCode");
        notices.push({ source: source.name, cause: `${cause}, which it replaces` });
      }
      claims.set(record.id, claim);
      return entry;
    }
    return {
      ...source,
      async *read(onBytes): AsyncGenerator<SourceEntry> {
        for await (const entry of source.read(onBytes)) yield admit(entry);
      },
      conclude: async (write, report) =>
        addReports({ ...emptyReport(), ...(await source.conclude?.(write, report)) }, { notices }),
    };
  }
  return sources.map(guard);
}
