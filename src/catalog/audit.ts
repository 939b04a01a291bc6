// Reading the audit log.
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { auditEntries } from "../db/tables/audit.js";
import type { AuditEntry } from "../record/audit.js";
import { toStorableText } from "../record/text.js";
import {
  instantKey,
  type Listing,
  type Order,
  orderAndLimit,
  type PageArgs,
  parsePageArgs,
  textKey,
  toPage,
  withinCursors,
} from "./paging.js";

const NEWEST_FIRST: Order<AuditEntry> = {
  name: "audit",
  keys: [instantKey(sql`time`, (entry) => entry.time), textKey(sql`id`, (entry) => entry.id)],
  descending: true,
};

export type AuditFilter = Partial<Record<"actor" | "action" | "target", string | null | undefined>>;

/** An error's history includes that of the errors whose place it took. */
function concerns(target: string): SQL {
  const ids = sql`(array(select address from redirects where error_id = ${target}) || ${target}::text)`;
  return sql`(target = any(${ids}) or other_target = any(${ids}))`;
}

/** `target` is in its folded spelling. */
export function listAuditEntries(
  session: Session,
  { actor, action, target, ...args }: AuditFilter & PageArgs,
): Listing<AuditEntry> {
  const request = parsePageArgs(NEWEST_FIRST, args);
  const selected = and(
    actor ? eq(auditEntries.actor, toStorableText(actor)) : undefined,
    action ? eq(auditEntries.action, toStorableText(action)) : undefined,
    target ? concerns(target) : undefined,
  );
  return {
    page: async () =>
      toPage(
        request,
        await session.orm
          .select()
          .from(auditEntries)
          .where(sql`${and(selected, withinCursors(request))} ${orderAndLimit(request)}`),
      ),
    count: () => session.orm.$count(auditEntries, selected),
  };
}
