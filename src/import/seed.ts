// Loading the starter catalogue.
import { eq, sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { schedules } from "../db/tables/sync.js";
import { starterSources } from "./files.js";
import type { ImportOptions } from "./options.js";
import type { ImportReport } from "./report.js";
import { importSources } from "./run.js";

/** The row that stays in `schedules` from a database's creation until its seeding has finished. */
const JOB = "seed";

export async function seed(session: Session, options?: ImportOptions): Promise<ImportReport> {
  return importSources(session, await starterSources(), options);
}

export async function noteSeedDue(tx: Session): Promise<void> {
  await tx.orm.insert(schedules).values({ job: JOB, dueAt: sql`now()` });
}

export async function seedIfDue(session: Session): Promise<void> {
  if ((await session.orm.select().from(schedules).where(eq(schedules.job, JOB))).length === 0) return;
  await seed(session);
  await session.orm.delete(schedules).where(eq(schedules.job, JOB));
}
