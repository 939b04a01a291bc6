import { setImmediate as endOfTurn } from "node:timers/promises";
import type { GraphQLSchema } from "graphql";
import { readRevision, type Session } from "../catalog/dataset.js";
import type { Selection } from "../catalog/errors.js";
import type { Rights } from "../record/rights.js";
import { DEFAULT_SIGHTING_DAYS } from "../record/sighting.js";

const REVISION_PATIENCE_MS = 5_000;

export interface Caller extends Rights {
  /** The name of a key or a person, or the subject of a token. Changes are signed with it. */
  name: string;
}

/** The graph as one operation reads it. */
export interface View {
  /** Every answer is at least as new as this revision. */
  revision: number;
  /** For reading. It may lead to a replica. */
  session: Session;
  /** For reads that an index answers at once, which several operations share. */
  lookUps: Session;
  /** For writing. It is not cancelled when the caller leaves. */
  primary: Session;
  /** For how many days sightings are kept. */
  sightingDays: number;
  /** What the loaders keep for this operation. */
  loaders: Map<unknown, unknown>;
  /** What they keep for every operation at this revision. */
  shared: Map<unknown, unknown>;
}

/** How the server keeps a large operation from crowding out the others. */
export interface Throttle {
  /** Follows a loader's batch until it has arrived. */
  track<Values>(batch: Promise<Values>): Promise<Values>;
  /** Comes before so many items are resolved. It gives a promise if they must wait. */
  turnFor(items: number): Promise<void> | undefined;
}

/** What resolvers know. */
export interface Context extends View {
  caller: Caller;
  /** What links to pages start with: a URL or a mount path, with no slash at its end. */
  baseUrl: string;
  /** Aborts when nobody waits for the answer any longer. */
  signal?: AbortSignal | undefined;
  /** Tells a mutation that its client has left before any of it began. */
  patience?: Partial<Session["patience"]>;
  /** The columns of an error that the operation's fields read. */
  selection: Selection;
  throttle?: Throttle;
  /** In a subscription: this view, then one of each later revision, until the subscriber leaves. */
  views?: AsyncIterable<View>;
  /** An error's page as Markdown, or null if it has gone. */
  markdownOf(id: string, schema: GraphQLSchema, context: Context): Promise<string | null>;
}

/** The view's reads are cancelled when the signal aborts. */
export type OpenView = (signal?: AbortSignal) => Promise<View>;

/**
 * Lets concurrent callers share one run, but only a run that starts after they called: an answer that
 * was already on its way might be older than a write that the caller has seen. It starts at the end of
 * the event loop's turn, so requests that arrive together stay together, and share their look-ups too.
 */
function coalesce<Result>(run: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  return () => {
    next ??= running.then(endOfTurn).then(() => {
      next = undefined;
      const result = run();
      running = result.catch(() => {});
      return result;
    });
    return next;
  };
}

/**
 * Every request waits for this read, so it must not hang on a connection that has gone silent. Cancelling
 * it has the driver drop such a connection. A read that was only kept waiting is simply made again.
 */
function createRevisionReader(session: Session): () => Promise<number> {
  let controller = new AbortController();
  return async () => {
    while (true) {
      const timer = setTimeout(() => controller.abort(), REVISION_PATIENCE_MS);
      try {
        return await readRevision(session.until(controller.signal));
      } catch (error) {
        if (!controller.signal.aborted) throw error;
      } finally {
        clearTimeout(timer);
        if (controller.signal.aborted) controller = new AbortController();
      }
    }
  };
}

type Sessions = Pick<View, "session" | "lookUps">;

/**
 * Each view begins by reading the revision, so a cache is never trusted on the strength of a
 * notification that might have been missed, and any number of servers agree.
 */
export function createViewOpener(
  database: Sessions & { sessionsAt(revision: number): Sessions },
  sightingDays: number = DEFAULT_SIGHTING_DAYS,
): OpenView {
  let current = { revision: -1, shared: new Map() };
  const read = createRevisionReader(database.lookUps);
  const currentRevision = coalesce(async () => {
    const revision = await read();
    if (revision !== current.revision) current = { revision, shared: new Map() };
    return current;
  });
  return async (signal) => {
    const { revision, shared } = await currentRevision();
    const { session, lookUps } = database.sessionsAt(revision);
    const primary = database.session;
    return {
      revision,
      session: session.until(signal),
      lookUps,
      primary,
      sightingDays,
      loaders: new Map(),
      shared,
    };
  };
}
