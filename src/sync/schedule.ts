// A job that one of any number of servers does at intervals. They agree through a row, by the database's clock.

import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Logger } from "pino";
import type { Session } from "../db/session.js";
import type { SyncSettings } from "../import/options.js";
import type { ImportReport } from "../import/report.js";
import { UserFault } from "../record/faults.js";
import { importInputs } from "./inputs.js";
import { withoutSecrets } from "./urls.js";

/** How long a server that dies in the middle of the job keeps the others from it. */
const LEASE_MS = 5 * 60_000;
const POLL_MS = 30_000;

interface Schedule {
  /** Servers that give the same name share the job. */
  job: string;
  /** From the end of one run to the start of the next. */
  everyMs: number;
  leaseMs?: number;
  /** Says whether it succeeded. */
  work(signal: AbortSignal): Promise<boolean>;
  /** Hears when any server last succeeded, in epoch seconds. 0 if none has. */
  onLastSuccess?(seconds: number): void;
  onError(error: unknown): void;
}

async function claim(session: Session, job: string, leaseMs: number): Promise<boolean> {
  const claimed = await session.rows(sql`
    insert into schedules (job, due_at) values (${job}, now() + make_interval(secs => ${leaseMs / 1000}))
    on conflict (job) do update set due_at = excluded.due_at where schedules.due_at <= now()
    returning job`);
  return claimed.length > 0;
}

async function postpone(session: Session, job: string, ms: number): Promise<void> {
  await session.rows(
    sql`update schedules set due_at = now() + make_interval(secs => ${ms / 1000}) where job = ${job}`,
  );
}

async function runIfDue(session: Session, schedule: Schedule, signal: AbortSignal): Promise<void> {
  const { job, everyMs, leaseMs = LEASE_MS } = schedule;
  if (!(await claim(session, job, leaseMs))) return;
  let renewal = Promise.resolve();
  const heartbeat = setInterval(() => {
    renewal = renewal.then(() => postpone(session, job, leaseMs)).catch(schedule.onError);
  }, leaseMs / 5);
  try {
    if (await schedule.work(signal))
      await session.rows(sql`update schedules set succeeded_at = now() where job = ${job}`);
  } finally {
    clearInterval(heartbeat);
    await renewal;
    // A run that was cut short by a shutdown is for another server to finish.
    await postpone(session, job, signal.aborted ? 0 : everyMs);
  }
}

/** Returns the function that stops it, and waits until it has stopped. */
export function startSchedule(session: Session, schedule: Schedule): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;

  function onError(error: unknown): void {
    if (!signal.aborted) schedule.onError(error);
  }
  async function tellLastSuccess(): Promise<void> {
    const [row] = await session.rows<{ seconds: number | null }>(
      sql`select extract(epoch from succeeded_at) as seconds from schedules where job = ${schedule.job}`,
    );
    schedule.onLastSuccess?.(row?.seconds ?? 0);
  }

  async function keep(): Promise<void> {
    while (!signal.aborted) {
      // Before the run too, as that may take an hour.
      await Promise.all([
        tellLastSuccess().catch(() => {}),
        runIfDue(session, schedule, signal).catch(onError),
      ]);
      await tellLastSuccess().catch(() => {});
      await sleep(Math.min(schedule.everyMs, POLL_MS), undefined, { signal }).catch(() => {});
    }
  }

  const keeping = keep();
  return () => {
    stopping.abort();
    return keeping;
  };
}

/** Of each kind, in the one line that a sync logs. */
const LOGGED_REMARKS = 20;

function logReport(log: Logger, report: ImportReport): void {
  const line = {
    ...report,
    failed: report.failures.length,
    failures: report.failures.slice(0, LOGGED_REMARKS),
    rejections: report.rejections.slice(0, LOGGED_REMARKS),
    notices: report.notices.slice(0, LOGGED_REMARKS),
  };
  if (report.rejected > 0 || report.failures.length > 0) log.warn(line, "sync finished with problems");
  else log.info(line, "sync finished");
}

/** Returns the function that stops it. */
export function startSync(
  session: Session,
  settings: SyncSettings,
  logger: Logger,
  onLastSuccess: (seconds: number) => void = () => {},
): () => Promise<void> {
  const { source, minutes, repos, prune } = settings;
  const log = logger.child({ source: withoutSecrets(source) });
  return startSchedule(session, {
    // Named by its settings, so that a change to them takes effect at once.
    job: createHash("sha256")
      .update(JSON.stringify([withoutSecrets(source), minutes, repos, prune]))
      .digest("hex"),
    everyMs: minutes * 60_000,
    async work(signal): Promise<boolean> {
      const report = await importInputs(session.until(signal), [source], { repos, prune, signal });
      logReport(log, report);
      return report.failures.length === 0;
    },
    onLastSuccess,
    onError: (error) =>
      log.error(error instanceof UserFault ? { cause: error.message } : { err: error }, "sync failed"),
  });
}
