// What an upgrade changes: the errors of one release, set against those of another.
import { sql } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { BadInput } from "../record/faults.js";
import { InvalidValue } from "../record/fields.js";
import { findRewordings } from "../record/same-error.js";
import { wordingOf, wordsOf } from "../record/scan.js";
import { releasePurl } from "../record/service.js";
import { checkTop } from "./paging.js";
import { releasesByPurl } from "./services.js";
import { readScanned, type StoredScanned } from "./sites.js";

export interface Raised {
  /** Of the error that shows it, which may be a richer record with other words. */
  errorId: string;
  /** As the release has it. */
  message: string;
}

export interface ReleaseComparison {
  added: Raised[];
  removed: Raised[];
  reworded: { from: Raised; to: Raised }[];
  unchangedCount: number;
  truncated: boolean;
}

/** What a program that catches it can see. Not its id, which differs where a package has moved to another repo. */
function appearanceOf({ message, errorClass, errorCode, sites }: StoredScanned): string {
  const file = sites[0]?.filePath ?? null;
  const hasWords = wordsOf(message, file).length > 0;
  return JSON.stringify([wordingOf(message, file), ...(hasWords ? [] : [errorClass, errorCode])]);
}

async function errorsOfRelease(session: Session, releaseKey: number): Promise<Map<string, StoredScanned>> {
  const rows = await readScanned(session, sql`release_key = ${releaseKey}`);
  rows.sort((a, b) => Number(a.message > b.message) - Number(a.message < b.message));
  return new Map(rows.map((row) => [appearanceOf(row), row]));
}

function toRaised({ id, message, sites }: StoredScanned): Raised {
  return { errorId: sites[0]?.errorId ?? id, message };
}

function readPurl(argument: string, text: string): string {
  const purl = releasePurl(text);
  if (purl instanceof InvalidValue) throw new BadInput(`"${argument}": ${purl.cause}.`);
  return purl;
}

/** Null unless both were scanned. Each list is in the order of its messages, and holds `top` at most. */
export async function compareReleases(
  session: Session,
  args: { from: string; to: string; top: number },
): Promise<ReleaseComparison | null> {
  const top = checkTop(args.top);
  const purls = [readPurl("from", args.from), readPurl("to", args.to)];
  const found = await releasesByPurl(session, purls);
  const [from, to] = purls.map((purl) => found.find((release) => release.purl === purl && release.scanned));
  if (!from || !to) return null;

  const [before, after] = [await errorsOfRelease(session, from.key), await errorsOfRelease(session, to.key)];
  const onlyIn = (ours: typeof before, theirs: typeof before): StoredScanned[] =>
    [...ours].filter(([appearance]) => !theirs.has(appearance)).map(([, error]) => error);
  const [gone, arrived] = [onlyIn(before, after), onlyIn(after, before)];
  const rewordings = findRewordings(gone, arrived, [...after.values()]);
  const arrivedById = new Map(arrived.map((error) => [error.id, error]));
  const successors = new Set(rewordings.values());

  const added = arrived.filter(({ id }) => !successors.has(id)).map(toRaised);
  const removed = gone.filter(({ id }) => !rewordings.has(id)).map(toRaised);
  const reworded = gone.flatMap((error) => {
    const successor = arrivedById.get(rewordings.get(error.id) ?? "");
    return successor ? { from: toRaised(error), to: toRaised(successor) } : [];
  });
  return {
    added: added.slice(0, top),
    removed: removed.slice(0, top),
    reworded: reworded.slice(0, top),
    unchangedCount: before.size - gone.length,
    truncated: Math.max(added.length, removed.length, reworded.length) > top,
  };
}
