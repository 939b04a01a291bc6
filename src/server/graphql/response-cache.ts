import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Call } from "../exchange.js";
import type { Audience } from "../reading.js";

/** What an entry takes beside its text. */
const ENTRY_BYTES = 200;

export interface Answer {
  json: string;
  /** The codes of its errors. An answer with any is never kept. */
  codes: string[];
}

interface Question {
  call: Call;
  /** The one that this request has just read from the database. */
  revision: number;
  /** All else that the answer depends on. Who asks is no part of it: every reader sees the same graph. */
  text: string;
  audience: Audience;
}

export interface ResponseCache {
  /** A kept answer, else one that is being worked out for another request, else that of `compute`. */
  answer(question: Question, compute: () => Promise<Answer>): Promise<Answer>;
  bytes(): number;
}

export function createResponseCache(maxBytes: number): ResponseCache {
  const kept = new LRUCache<string, Answer>({
    maxSize: maxBytes,
    maxEntrySize: maxBytes / 8,
    // A string with any character beyond Latin-1 takes two bytes for each.
    sizeCalculation: ({ json }) => json.length * 2 + ENTRY_BYTES,
  });
  const underWay = new Map<string, { answer: Promise<Answer>; audience: Audience }>();
  let keptRevision: number | undefined;

  async function answer(question: Question, compute: () => Promise<Answer>): Promise<Answer> {
    const { call, revision, text, audience } = question;
    // Also when it falls, as after a restore: the same number may then come to mean another graph.
    if (revision !== keptRevision) kept.clear();
    keptRevision = revision;

    const key = `${revision} ${hash("sha256", text, "base64")}`;
    const hit = kept.get(key);
    if (hit) {
      call.remarks.cache = "hit";
      return hit;
    }
    const other = underWay.get(key);
    if (other && !other.audience.signal.aborted) {
      call.remarks.cache = "shared";
      other.audience.add(call);
      return other.answer;
    }

    call.remarks.cache = "miss";
    const own = { answer: compute(), audience };
    underWay.set(key, own);
    try {
      const computed = await own.answer;
      if (computed.codes.length === 0 && revision === keptRevision) kept.set(key, computed);
      return computed;
    } finally {
      if (underWay.get(key) === own) underWay.delete(key);
    }
  }

  return { answer, bytes: () => kept.calculatedSize };
}
