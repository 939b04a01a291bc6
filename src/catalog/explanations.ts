// Reading what models wrote, and the code that they wrote it about.
import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { type Session, textArray } from "../db/session.js";
import { explanations } from "../db/tables/explanations.js";
import type { AiAssisted, Explanation } from "../record/explanation.js";
import { scannedRecords, sitesOf } from "./sites.js";

/** The lines around the place that raises an error. */
export interface Code {
  text: string;
  firstLine: number | null;
  /** It leaves the line numbers out, so code that only moved has not changed. */
  hash: string;
}

export interface ShownExplanation extends AiAssisted, Pick<Explanation, "writtenAt"> {
  isOutdated: boolean;
}

export async function explanationsOf(
  session: Session,
  errorIds: readonly string[],
): Promise<Map<string, Explanation>> {
  const rows = await session.orm
    .select()
    .from(explanations)
    .where(sql`${explanations.errorId} = any(${textArray(errorIds)})`);
  return new Map(rows.map((row) => [row.errorId, row]));
}

/** For each error, the excerpt of its first scanned site, which follows the code, or else its record's. */
export async function codeOf(session: Session, errorIds: readonly string[]): Promise<(Code | null)[]> {
  const own = await session.rows<{ sourceCode: string | null; sourceCodeStart: number | null }>(sql`
    select source_code as "sourceCode", source_code_start as "sourceCodeStart"
    from unnest(${textArray(errorIds)}) with ordinality as wanted(id, place)
    left join errors using (id) left join error_details on error_key = key order by place`);
  const sites = await sitesOf(session, errorIds, 1);
  const scanned = await scannedRecords(
    session,
    sites.map(([site]) => ({ id: site?.scannedId ?? "", releaseKey: site?.releaseKey ?? 0 })),
  );
  return own.map((record, index) => {
    const { sourceCode: text, sourceCodeStart: firstLine } = scanned[index]?.record.sourceCode
      ? scanned[index].record
      : record;
    return text ? { text, firstLine, hash: createHash("sha256").update(text).digest("hex") } : null;
  });
}

/** A scan that keeps no source says nothing about a change. */
export function hasChanged(code: Code | null | undefined, since: { codeHash: string | null }): boolean {
  return Boolean(code) && code?.hash !== since.codeHash;
}

/** For each error, its explanation if any of that shows. */
export async function shownExplanationsOf(
  session: Session,
  errorIds: readonly string[],
): Promise<(ShownExplanation | null)[]> {
  const rows = await session.rows<Omit<Explanation, "prose"> & { extra: string }>(sql`
    select error_id as "errorId", written_at as "writtenAt", code_hash as "codeHash", extra
    from explanations join errors on id = error_id join error_details on error_key = key
    where error_id = any(${textArray(errorIds)}) and extra is not null and unedited is not null`);
  const codes =
    rows.length === 0
      ? []
      : await codeOf(
          session,
          rows.map(({ errorId }) => errorId),
        );
  const shown = new Map(
    rows.flatMap((row, index) => {
      const { aiAssisted }: { aiAssisted?: AiAssisted } = JSON.parse(row.extra);
      const isOutdated = hasChanged(codes[index], row);
      return aiAssisted?.fields
        ? [[row.errorId, { ...aiAssisted, writtenAt: row.writtenAt, isOutdated }] as const]
        : [];
    }),
  );
  return errorIds.map((id) => shown.get(id) ?? null);
}
