// Writes the audit log's entries for an import by mutation. It runs first, while the old records can still be read.

import { sql } from "drizzle-orm";
import { allRecords } from "../catalog/records.js";
import { type Session, textArray } from "../db/session.js";
import type { SourceEntry } from "../import/source.js";
import { type Deed, targetOf } from "../record/audit.js";
import { type ErrorRecord, toPublishedRecord } from "../record/error-record.js";
import { contentHash } from "../record/precedence.js";
import type { GraphWrite } from "../store/write-graph.js";
import { audit, type Writer } from "./writer.js";

/** Of the records that one call replaces in a repo, the audit log keeps so many. */
const MAX_RECORDS_KEPT = 100;

type Part = Omit<Deed, "actor" | "action">;

/** One entry for each repo, with the stored records that differ from those sent. */
async function describeRecords(tx: Session, records: ErrorRecord[]): Promise<Part[]> {
  const byRepo = new Map<string, { before: object[]; after: { records: number } }>();
  for (const { repo } of records) {
    const part = byRepo.get(targetOf("REPO", repo)) ?? { before: [], after: { records: 0 } };
    part.after.records++;
    byRepo.set(targetOf("REPO", repo), part);
  }
  const sent = new Map(records.map((record) => [record.id, record]));
  for await (const page of allRecords(tx, sql`id = any(${textArray(sent.keys())})`)) {
    for (const stored of page) {
      const record = sent.get(stored.record.id);
      if (!record || contentHash(record) === stored.contentHash) continue;
      const kept = byRepo.get(targetOf("REPO", record.repo))?.before;
      if (kept && kept.length < MAX_RECORDS_KEPT) kept.push(toPublishedRecord(stored.record));
    }
  }
  return [...byRepo].map(([target, part]) => ({ target, ...part }));
}

function describeOther(entry: SourceEntry): Part[] {
  switch (entry.kind) {
    case "repo":
      return [{ target: targetOf("REPO", entry.repo.repo), after: entry.repo }];
    case "article":
      return [{ target: targetOf("FAMILY", entry.article.slug), after: { title: entry.article.title } }];
    case "scan":
      return [{ target: targetOf("REPO", entry.scan.repo), after: { errors: entry.scan.errors.length } }];
    case "release": {
      const { purl, repo, errors } = entry.scan;
      return [{ target: targetOf("PACKAGE", purl), after: { purl, repo, errors: errors.length } }];
    }
    case "service": {
      const { name, repo, dependencies } = entry.service;
      return [{ target: targetOf("SERVICE", name), after: { repo, dependencies: dependencies?.length } }];
    }
    default:
      return [];
  }
}

export async function auditImport(
  write: GraphWrite,
  writer: Writer,
  action: string,
  entries: SourceEntry[],
): Promise<void> {
  const records = entries.flatMap((entry) => (entry.kind === "record" ? [entry.record] : []));
  const parts = [...(await describeRecords(write.tx, records)), ...entries.flatMap(describeOther)];
  for (const part of parts) audit(write, writer, { ...part, action });
}
