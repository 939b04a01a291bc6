// One request to the endpoint: sent again while that is busy, and bounded in time and size.
import { setTimeout as sleep } from "node:timers/promises";
import { APIConnectionError, APIError, OpenAI } from "openai";
import { z } from "zod";
import { UserFault } from "../record/faults.js";
import { excerpt } from "../record/text.js";
import type { ModelSettings } from "../settings/model.js";
import { type ExplainOptions, MAX_REPLY_SECONDS } from "./options.js";
import { BadAnswer, type ChatRequest } from "./question.js";

const ATTEMPTS = 4;
const MAX_WAIT_SECONDS = 600;
const MAX_REPLY_BYTES = 1024 * 1024;

/** The endpoint did not take this request, but may take the next. */
export class RequestFailed extends Error {
  override readonly name: string = "RequestFailed";
}

export interface Model {
  /** The text of the reply. Throws a BadAnswer or a RequestFailed, or a UserFault if no other request would fare better. */
  ask(request: ChatRequest): Promise<string>;
  tokensUsed(): number;
}

const replyShape = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ total_tokens: z.number() }).optional().catch(undefined),
});

function textOf([choice]: z.output<typeof replyShape>["choices"]): string {
  const { content, refusal } = choice?.message ?? {};
  if (refusal) throw new BadAnswer(`the model refused: ${excerpt(refusal, 200)}`);
  if (choice?.finish_reason === "content_filter")
    throw new BadAnswer("the endpoint's filter held the answer back");
  if (choice?.finish_reason === "length")
    throw new BadAnswer(
      "the answer was cut off, at the limit on tokens or at the end of the model's context",
    );
  if (!content) throw new BadAnswer("the answer is empty");
  return content;
}

/** The client's own timeout ends when a reply begins, and it sets no bound on the size. */
async function readBody({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new BadAnswer("the reply is over the limit of 1 MB");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** The client reads the body of a failure itself, however long. The status says enough without it. */
async function boundIfFailed(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body = await readBody(response).catch(() => "");
  return new Response(body || null, response);
}

/** Retry-After is a number of seconds, or a date. */
function secondsToWait(error: APIError, attempt: number): number {
  const header = error.headers?.get("retry-after") ?? "";
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? 2 ** attempt : Math.max(0, seconds);
}

function rootMessage(error: Error): string {
  return error.cause instanceof Error ? rootMessage(error.cause) : error.message || error.name;
}

export function connectModel({ baseUrl, key }: ModelSettings, options: ExplainOptions): Model {
  const { timeoutSeconds = MAX_REPLY_SECONDS, onWait } = options;
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey: "unused",
    // The client's retries would be silent, and would pay again for a reply that took too long.
    maxRetries: 0,
    logLevel: "off",
    // In place of the client's own headers, into which it puts OPENAI_* settings that are meant for another endpoint.
    fetch: (url, init) =>
      fetch(url, {
        ...init,
        headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
        // The key and the source go only where the user sent them.
        redirect: "manual",
      }).then(boundIfFailed),
  });
  let tokens = 0;
  let takesSchema = true;

  /** Some endpoints repeat a key that they refuse. */
  function describe(error: Error): string {
    const message = rootMessage(error);
    return excerpt(key ? message.replaceAll(key, "****") : message, 300);
  }

  async function send({ response_format, ...plain }: ChatRequest): Promise<string> {
    const signal = AbortSignal.timeout(timeoutSeconds * 1000);
    try {
      const request = takesSchema ? { ...plain, response_format } : plain;
      return await readBody(await client.chat.completions.create(request, { signal }).asResponse());
    } catch (error) {
      if (signal.aborted) throw new BadAnswer(`the reply did not end within ${timeoutSeconds} s`);
      if (error instanceof APIError || error instanceof BadAnswer) throw error;
      throw new RequestFailed(`the reply broke off: ${describe(error as Error)}`);
    }
  }

  /** Returns if the request is worth sending again. */
  async function recover(error: APIError, attempt: number): Promise<void> {
    const { status = 0 } = error;
    const isUnreachable = error instanceof APIConnectionError;
    const reason = isUnreachable
      ? `No answer from ${baseUrl}: ${describe(error)}`
      : `${baseUrl} answered ${describe(error)}`;
    if (status === 401 || status === 403) throw new UserFault(`${reason}. Check ERRGRAPH_MODEL_KEY.`);
    if (status === 404 || status === 405 || (status >= 300 && status < 400))
      throw new UserFault(
        `${reason}. Check ERRGRAPH_MODEL, and ERRGRAPH_MODEL_URL, which mostly ends in /v1.`,
      );
    if (takesSchema && /response_format|json_schema/.test(JSON.stringify(error.error ?? error.message))) {
      takesSchema = false;
      return;
    }
    if (isUnreachable && attempt > 1) throw new UserFault(`${reason}. Check ERRGRAPH_MODEL_URL.`);
    if (!(isUnreachable || status === 408 || status === 429 || status >= 500))
      throw new RequestFailed(reason);

    const seconds = secondsToWait(error, attempt);
    if (seconds > MAX_WAIT_SECONDS)
      throw new UserFault(`${reason}. It asks to wait ${Math.ceil(seconds / 60)} minutes.`);
    if (attempt >= ATTEMPTS && status === 429) throw new UserFault(`${reason}. Run this again later.`);
    // Waited for after the last attempt too, as the next request goes to the same endpoint.
    onWait?.(seconds, reason);
    await sleep(seconds * 1000);
    if (attempt >= ATTEMPTS) throw new RequestFailed(reason);
  }

  async function ask(request: ChatRequest, attempt = 1): Promise<string> {
    const body = await send(request).catch((error: unknown) =>
      error instanceof APIError ? recover(error, attempt) : Promise.reject(error),
    );
    if (body === undefined) return ask(request, attempt + 1);
    let reply: z.output<typeof replyShape>;
    try {
      reply = replyShape.parse(JSON.parse(body));
    } catch {
      throw new RequestFailed(`the reply is no chat completion: ${describe(new Error(body))}`);
    }
    tokens += reply.usage?.total_tokens ?? 0;
    return textOf(reply.choices);
  }

  return { ask, tokensUsed: () => tokens };
}
