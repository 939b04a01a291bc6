// The memory that requests in flight take, by estimate: their bodies, the rows that they read, and their answers.
import type { Exchange } from "./exchange.js";
import { clientGone, type Refusal, tryAgainIn } from "./refusal.js";

const MEGABYTE = 1024 * 1024;
/** A request that needs less is neither counted nor kept waiting. */
const UNCOUNTED_BYTES = 2 * MEGABYTE;
const SERVER_BYTES = 256 * MEGABYTE;
const CLIENT_BYTES = SERVER_BYTES / 2;
const MAX_WAIT_MS = 30_000;
const MAX_SENDING_MS = 120_000;

/** Text is held as it was read, as JSON, and as the bytes on the socket. */
export const COPIES = 3;

/** A request has one share, which only grows, and which returns when its response closes. */
export interface Memory {
  /** For memory that is not yet taken. Gives a promise if the request must wait for room. */
  reserve(exchange: Exchange, bytes: number): Promise<void> | undefined;
  /** For memory that is taken already, which waiting would only keep taken. False if there is no room. */
  grow(exchange: Exchange, bytes: number): boolean;
  /** From now on, a client that leaves its answer unread loses its connection. */
  startSending(exchange: Exchange): void;
  release(exchange: Exchange): void;
}

export function serverBusy(): Refusal {
  const message = "The server is busy with other large requests. Try again in 5 s, or ask for less.";
  return tryAgainIn(5, 503, "SERVER_BUSY", message);
}

export function createMemory(): Memory {
  const shares = new Map<Exchange, { bytes: number; release(): void; deadline?: NodeJS.Timeout }>();
  const waiting = new Set<() => void>();

  /** One request alone always fits. */
  function fits(exchange: Exchange, bytes: number, limit: number, client?: string): boolean {
    let others = 0;
    for (const [other, share] of shares) {
      if (other !== exchange && (client === undefined || other.client === client)) others += share.bytes;
    }
    return others === 0 || others + bytes <= limit;
  }

  function grow(exchange: Exchange, bytes: number): boolean {
    const share = shares.get(exchange);
    if (bytes <= (share?.bytes ?? UNCOUNTED_BYTES) || exchange.outgoing.closed) return true;
    if (!fits(exchange, bytes, SERVER_BYTES)) return false;
    if (share) share.bytes = bytes;
    else {
      const own = { bytes, release: () => release(exchange) };
      shares.set(exchange, own);
      exchange.outgoing.on("close", own.release);
    }
    return true;
  }

  function release(exchange: Exchange): void {
    const share = shares.get(exchange);
    if (!share) return;
    shares.delete(exchange);
    clearTimeout(share.deadline);
    exchange.outgoing.off("close", share.release);
    for (const tryAgain of waiting) tryAgain();
  }

  function waitUntil(take: () => boolean, { outgoing }: Exchange): Promise<void> {
    return new Promise((resolve, reject) => {
      function end(refusal?: Refusal): void {
        waiting.delete(tryAgain);
        clearTimeout(timer);
        outgoing.off("close", leave);
        if (refusal) reject(refusal);
        else resolve();
      }
      const tryAgain = (): void => void (take() && end());
      const leave = (): void => end(clientGone());
      const timer = setTimeout(() => end(serverBusy()), MAX_WAIT_MS);
      outgoing.on("close", leave);
      waiting.add(tryAgain);
    });
  }

  return {
    grow,
    release,
    reserve(exchange, bytes): Promise<void> | undefined {
      if (bytes <= UNCOUNTED_BYTES) return undefined;
      // Requests that waited while they held a share could all be waiting for each other.
      if (shares.has(exchange)) return grow(exchange, bytes) ? undefined : Promise.reject(serverBusy());
      const take = (): boolean =>
        fits(exchange, bytes, CLIENT_BYTES, exchange.client) && grow(exchange, bytes);
      return take() ? undefined : waitUntil(take, exchange);
    },
    startSending(exchange): void {
      const share = shares.get(exchange);
      if (share) share.deadline ??= setTimeout(() => exchange.outgoing.destroy(), MAX_SENDING_MS);
    },
  };
}
