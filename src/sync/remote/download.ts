import { setTimeout as sleep } from "node:timers/promises";
import type { HeldFile, Validators } from "../../formats/held-file.js";
import { MEGABYTE } from "../../formats/limits.js";
import type { DownloadLimits } from "../../import/options.js";
import { requestFile, Unavailable } from "./request.js";

/** docs/sync.md and limits.md state these. The whole public dataset, as one file, is about half of `maxBytes`. */
const LIMITS: DownloadLimits = {
  attempts: 5,
  backOffMs: 500,
  maxRetryAfterMs: 5 * 60_000,
  silenceMs: 30_000,
  totalMs: 60 * 60_000,
  maxBytes: 4_096 * MEGABYTE,
};

export interface FileRequest {
  /** The version that the caller has. If it still stands, the answer is null. */
  known?: Validators | null | undefined;
  maxBytes?: number | undefined;
  signal?: AbortSignal | undefined;
}

export type Download = (url: URL, request: FileRequest) => Promise<HeldFile | null>;

/** For a request that named no known version, and so cannot have been answered "not modified". */
export function unconditional(file: HeldFile | null): HeldFile {
  if (file === null) throw new Error("A request without validators gave no file.");
  return file;
}

/** Downloads from one server, with retries. When it asks one download to wait, all of them do. */
export function createDownload(overrides: Partial<DownloadLimits> = {}): Download {
  const limits = { ...LIMITS, ...overrides };
  let pausedUntil = 0;

  async function awaitTurn(signal: AbortSignal): Promise<void> {
    for (let pause = pausedUntil - Date.now(); pause > 0; pause = pausedUntil - Date.now()) {
      if (pause > limits.maxRetryAfterMs)
        throw new Unavailable(
          `the server asked for a pause of ${Math.ceil(pause / 60_000)} min; try again later`,
        );
      await sleep(pause, undefined, { signal });
    }
  }

  return async (url, { known = null, maxBytes = Infinity, signal = new AbortController().signal }) => {
    const options = { ...limits, known, signal, maxBytes: Math.min(maxBytes, limits.maxBytes) };
    for (let attempt = 1; ; attempt++) {
      await awaitTurn(signal);
      try {
        return await requestFile(url, options);
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        pausedUntil = Math.max(pausedUntil, Date.now() + error.retryAfterMs);
        if (attempt === limits.attempts) throw new Unavailable(`${error.message} (tried ${attempt} times)`);
      }
      // With jitter, so that downloads that failed together do not return together.
      await sleep(limits.backOffMs * 2 ** (attempt - 1) * (0.75 + Math.random() / 2), undefined, { signal });
    }
  };
}
