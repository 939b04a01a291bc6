import { LRUCache } from "lru-cache";
import type { Exchange } from "./exchange.js";
import { tryAgainIn } from "./refusal.js";

const MINUTE_MS = 60_000;
const MAX_CLIENTS = 50_000;

/** Takes the cost from the client's allowance, or refuses. */
export type Charge = (exchange: Exchange, cost: number) => void;

/** A token bucket for each client, which holds one minute's points and refills evenly. */
export function createRateLimiter(limit: number): Charge {
  const buckets = new LRUCache<string, { points: number; at: number }>({
    maxSize: MAX_CLIENTS,
    sizeCalculation: () => 1,
  });

  return ({ client, remarks }, cost) => {
    remarks.cost = (remarks.cost ?? 0) + cost;
    if (limit === 0) return;
    const now = performance.now();
    const bucket = buckets.get(client);
    const points = bucket ? Math.min(limit, bucket.points + ((now - bucket.at) * limit) / MINUTE_MS) : limit;
    // A request that costs more than a bucket holds takes a full one, or it could never be paid for.
    const due = Math.min(cost, limit);
    if (points >= due) {
      buckets.set(client, { points: points - due, at: now });
      return;
    }
    const retryAfter = Math.ceil(((due - points) * 60) / limit);
    const message = `This client has used up its ${limit} cost points a minute. Try again in ${retryAfter} s.`;
    throw tryAgainIn(retryAfter, 429, "RATE_LIMITED", message, { limit, cost });
  };
}
