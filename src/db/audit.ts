// Writing the audit log. It lies here, as sightings write to it too, outside the graph's write path.
import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import type { Deed } from "../record/audit.js";
import type { Session } from "./session.js";
import { auditEntries } from "./tables/audit.js";

export async function storeDeeds(tx: Session, deeds: Deed[]): Promise<void> {
  if (deeds.length === 0) return;
  // Times order the log, so each change is later than the last, even within one tick of the clock.
  const [now] = await tx.rows<{ time: string }>(sql`
    select greatest(clock_timestamp(), max(time) + interval '1 ms')::timestamptz(3) as time from audit_entries`);
  const blank = { time: now?.time ?? "", otherTarget: null, before: null, after: null };
  await tx.copy(
    auditEntries,
    deeds.map((deed) => ({ ...blank, ...deed, id: randomUUID() })),
  );
}
