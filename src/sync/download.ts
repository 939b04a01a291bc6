// Downloading a file: one attempt with its limits, and the retries around it.
import { STATUS_CODES } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { type HeldFile, holdStream, type Validators } from "../formats/held-file.js";
import { MEGABYTE } from "../formats/limits.js";
import type { DownloadLimits } from "../import/options.js";
import { codeOf, UserFault } from "../record/faults.js";

const NOT_MODIFIED = 304;
const TEMPORARY_STATUSES = [408, 425, 429];

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: "nothing listens at that address",
  ENOTFOUND: "the host name is unknown",
  ECONNRESET: "the connection was cut",
  UND_ERR_SOCKET: "the connection was cut",
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: "the connection was cut",
  UND_ERR_CONNECT_TIMEOUT: "the server could not be reached",
  ENOSPC: "the temporary folder is full; free it, or set TMPDIR",
};

/** A failure that may be over at the next attempt. */
export class Unavailable extends UserFault {
  override readonly name: string = "Unavailable";
  constructor(
    message: string,
    readonly retryAfterMs: number = 0,
  ) {
    super(message);
  }
}

/** The file is not there, or not for us. Static hosts answer 403 as well as 404 for one that is missing. */
export class NotServed extends UserFault {
  override readonly name: string = "NotServed";
}

interface RequestOptions {
  known: Validators | null;
  maxBytes: number;
  /** The longest wait for the headers, or for the next bytes. */
  silenceMs: number;
  totalMs: number;
  signal: AbortSignal;
}

function headersFor({ username, password }: URL, known: Validators | null): Headers {
  // Left without cache-control, fetch adds no-cache to a conditional request, and some servers then never say 304.
  const headers = new Headers({ "user-agent": "errgraph", "cache-control": "max-age=0" });
  if (known?.etag) headers.set("if-none-match", known.etag);
  else if (known?.lastModified) headers.set("if-modified-since", known.lastModified);
  if (username || password) {
    const credentials = Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`);
    headers.set("authorization", `Basic ${credentials.toString("base64")}`);
  }
  return headers;
}

/** Retry-After is a number of seconds, or a date. */
function retryAfterMs(headers: Headers): number {
  const text = headers.get("retry-after") ?? "";
  return /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now() || 0;
}

function toFault({ status, headers }: Response): UserFault {
  const message = `the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trimEnd();
  const isTemporary = status >= 500 || TEMPORARY_STATUSES.includes(status);
  return isTemporary ? new Unavailable(message, retryAfterMs(headers)) : new NotServed(message);
}

/** Counts what arrives, after any decompression: Content-Length may be missing or untrue. */
async function* bodyOf(
  response: Response,
  maxBytes: number,
  onChunk: () => void,
): AsyncGenerator<Uint8Array> {
  const tooLarge = new UserFault(`it is larger than ${maxBytes / MEGABYTE} MB, which is the limit`);
  if (Number(response.headers.get("content-length")) > maxBytes) throw tooLarge;
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    onChunk();
    yield chunk;
  }
}

/** Null if the server says that the known file is still current. Its failures never quote the URL. */
async function requestFile(url: URL, options: RequestOptions): Promise<HeldFile | null> {
  const attempt = new AbortController();
  const giveUpAfter = (ms: number, fault: string): NodeJS.Timeout =>
    setTimeout(() => attempt.abort(new Unavailable(`${fault} ${ms / 1000} s`)), ms);
  const silence = giveUpAfter(options.silenceMs, "the server was silent for");
  const deadline = giveUpAfter(options.totalMs, "the download took more than");
  const signal = AbortSignal.any([attempt.signal, options.signal]);

  try {
    const headers = headersFor(url, options.known);
    const response = await fetch(url.origin + url.pathname + url.search, { headers, signal });
    if (response.status === NOT_MODIFIED && options.known) return null;
    if (response.status !== 200) throw toFault(response);
    const file = await holdStream(bodyOf(response, options.maxBytes, () => silence.refresh()));
    return {
      ...file,
      etag: response.headers.get("etag"),
      lastModified: response.headers.get("last-modified"),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof UserFault) throw error;
    const code = codeOf(error);
    throw new Unavailable(NETWORK_FAULTS[code ?? ""] ?? `the request failed${code ? ` (${code})` : ""}`);
  } finally {
    clearTimeout(silence);
    clearTimeout(deadline);
    // Frees the connection of a body that was not read.
    attempt.abort();
  }
}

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
  /** The version that the caller has. If it is still current, the answer is null. */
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
