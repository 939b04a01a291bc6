import { hash } from "node:crypto";
import { promisify } from "node:util";
import { gzip, gzipSync } from "node:zlib";
import type { Exchange } from "./exchange.js";

/** Anything smaller fits one packet as it is. */
const MIN_COMPRESSED_LENGTH = 1_400;
/** Up to here, compressing takes less time than handing the work to another thread. */
const MAX_INLINE_LENGTH = 64 * 1024;
const FASTEST = { level: 1 };
const COMPRESSIBLE = /^text\/|json|javascript|xml/;

export const gzipInBackground: typeof gzip.__promisify__ = promisify(gzip);

/** Header names are in lower case. */
export type Headers = Record<string, string>;

export interface Reply {
  status: number;
  headers: Headers;
  body: string | Buffer;
  /** The same body, where it was compressed beforehand. */
  gzipped?: Buffer;
}

/** A route may replace any of these. `no-cache` lets a browser keep an answer, but has it ask first. */
const DEFAULT_HEADERS: Headers = {
  "cache-control": "private, no-cache",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  vary: "accept, accept-encoding, origin",
};

export function jsonReply(status: number, value: unknown, headers?: Headers): Reply {
  const type = "application/json; charset=utf-8";
  return { status, headers: { "content-type": type, ...headers }, body: JSON.stringify(value) };
}

export function textReply(status: number, text: string, headers?: Headers): Reply {
  return { status, headers: { "content-type": "text/plain; charset=utf-8", ...headers }, body: `${text}\n` };
}

/** Weak, as it stands for the compressed body too. */
export function etagOf(body: string | Buffer): string {
  return `W/"${hash("sha1", body, "base64url")}"`;
}

function hasEtag({ request }: Exchange, etag: string): boolean {
  const held = request.headers["if-none-match"];
  return held !== undefined && (held === "*" || held.includes(etag.replace("W/", "")));
}

function shouldCompress({ request }: Exchange, { body, headers }: Reply): boolean {
  return (
    body.length >= MIN_COMPRESSED_LENGTH &&
    /\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))/i.test(request.headers["accept-encoding"] ?? "") &&
    COMPRESSIBLE.test(headers["content-type"] ?? "")
  );
}

function compress(body: string | Buffer): Buffer | Promise<Buffer> {
  return body.length <= MAX_INLINE_LENGTH ? gzipSync(body, FASTEST) : gzipInBackground(body, FASTEST);
}

/** Every answer leaves through here, so each has the security headers, an ETag on GET, and compression. */
export async function send(exchange: Exchange, reply: Reply, cors: Headers | undefined): Promise<void> {
  const { response } = exchange;
  const headers: Headers = { ...DEFAULT_HEADERS, ...reply.headers, ...cors, "x-request-id": exchange.id };

  if (exchange.method === "GET" && reply.status === 200) {
    headers.etag ??= etagOf(reply.body);
    if (hasEtag(exchange, headers.etag)) {
      response.writeHead(304, headers).end();
      return;
    }
  }

  let { body } = reply;
  if (shouldCompress(exchange, reply)) {
    body = reply.gzipped ?? (await compress(body));
    headers["content-encoding"] = "gzip";
  }
  if (reply.status !== 204) headers["content-length"] = String(Buffer.byteLength(body));
  response.writeHead(reply.status, headers).end(body);
}
