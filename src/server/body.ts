import type { IncomingMessage } from "node:http";
import { overLimit, Refusal } from "./refusal.js";

/** Holds a log of 5 MB even when JSON has to escape every second character of it with six. */
export const MAX_BODY_BYTES = 20 * 1024 * 1024;

function tooLarge(limit: number): Refusal {
  const message = `The request's body is over the limit of ${limit} bytes. Send less at a time.`;
  return overLimit("BODY_TOO_LARGE", limit, message, 413);
}

/** What a framework's body parser has taken from the stream before us, as it was sent. */
function parsedBody({ body = "", headers }: IncomingMessage & { body?: unknown }): Buffer {
  if (Buffer.isBuffer(body)) return body;
  if (typeof body === "string") return Buffer.from(body);
  const isForm = headers["content-type"]?.includes("x-www-form-urlencoded");
  return Buffer.from(
    isForm ? `${new URLSearchParams(body as Record<string, string>)}` : JSON.stringify(body),
  );
}

function streamedBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  if ((request.headers["content-encoding"] ?? "identity") !== "identity")
    throw new Refusal(415, "BAD_REQUEST", "Send the request's body without Content-Encoding.");
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", function collect(chunk: Buffer): void {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= limit) return;
      // The rest is read and dropped: a client that is cut off while it sends never sees the reason.
      request.off("data", collect).resume();
      chunks.length = 0;
      reject(tooLarge(limit));
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Refusal(400, "BAD_REQUEST", "The request's body was cut short.")));
  });
}

export async function readBody(request: IncomingMessage, limit: number): Promise<string> {
  if (Number(request.headers["content-length"]) > limit) throw tooLarge(limit);
  const body = request.readableEnded ? parsedBody(request) : await streamedBody(request, limit);
  if (body.length > limit) throw tooLarge(limit);
  // Windows tools save a request file with a byte order mark.
  return body.toString().replace(/^\uFEFF/, "");
}
