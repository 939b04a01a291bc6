import type { IncomingMessage } from "node:http";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { AppEnv } from "./exchange.js";
import { COPIES, type Memory, serverBusy } from "./memory.js";
import { overLimit, Refusal } from "./refusal.js";

/** Holds a log of 5 MB even when JSON has to escape every second character of it with six. */
export const MAX_BODY_BYTES = 20 * 1024 * 1024;

/** What the host application's body parser has taken from the stream, as it was sent. */
function parsedBody({ body = "", headers }: IncomingMessage & { body?: unknown }): Buffer {
  if (Buffer.isBuffer(body) || typeof body === "string") return Buffer.from(body);
  const isForm = headers["content-type"]?.includes("x-www-form-urlencoded");
  return Buffer.from(
    isForm ? `${new URLSearchParams(body as Record<string, string>)}` : JSON.stringify(body),
  );
}

/** Refuses a body that is too large, and has a large one wait for memory before it is read. */
export function limitBody(maxSize: number, memory: Memory): MiddlewareHandler<AppEnv> {
  function refuse(): never {
    const message = `The request's body is over the limit of ${maxSize} bytes. Send less at a time.`;
    throw overLimit("BODY_TOO_LARGE", maxSize, message, 413);
  }
  const limitStream = bodyLimit({ maxSize, onError: refuse });

  return async (c, next) => {
    const { incoming } = c.env;
    if (incoming.method !== "POST") return next();
    const rawBody = incoming.readableEnded ? parsedBody(incoming) : undefined;
    // Hono's Node adapter reads `rawBody` in place of a stream that has been used up.
    if (rawBody) Object.assign(incoming, { rawBody });
    else if ((incoming.headers["content-encoding"] ?? "identity") !== "identity")
      throw new Refusal(415, "BAD_REQUEST", "Send the request's body without Content-Encoding.");

    // A stated length needs no stream, and making one takes longer than a look-up.
    const length = rawBody?.length ?? Number(incoming.headers["content-length"]);
    if (length > maxSize) refuse();
    if (length >= 0) {
      await memory.reserve(c.env, length * COPIES);
      return next();
    }

    let received = 0;
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, controller): void {
        received += chunk.length;
        if (!memory.grow(c.env, received * COPIES)) throw serverBusy();
        controller.enqueue(chunk);
      },
    });
    const { url, method, headers, body } = c.req.raw;
    c.req.raw = new Request(url, {
      method,
      headers,
      body: body?.pipeThrough(counter),
      duplex: "half",
    } as RequestInit);
    return limitStream(c, next);
  };
}
