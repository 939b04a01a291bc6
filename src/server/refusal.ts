import { GraphQLError } from "graphql";
import type { Exchange } from "./exchange.js";
import type { Headers } from "./reply.js";

interface RefusalOptions {
  headers?: Headers;
  /** More for the client to read beside the code, such as the limit. */
  details?: Record<string, unknown>;
}

/** A request that gets no answer. It has a status of its own, because dashboards never read `errors`. */
export class Refusal extends GraphQLError {
  readonly status: number;
  readonly code: string;
  readonly headers: Headers;

  constructor(status: number, code: string, message: string, { headers = {}, details }: RefusalOptions = {}) {
    super(message, { extensions: { code, ...details } });
    this.status = status;
    this.code = code;
    this.headers = headers;
  }
}

export function overLimit(code: string, limit: number, message: string, status = 400): Refusal {
  return new Refusal(status, code, message, { details: { limit } });
}

export function methodNotAllowed(allowed: string[], message = `Use ${allowed.join(" or ")}.`): Refusal {
  return new Refusal(405, "METHOD_NOT_ALLOWED", message, { headers: { allow: allowed.join(", ") } });
}

/** An unexpected error can hold SQL, so it is logged, and the client gets only the id to find it by. */
export function toRefusal(error: unknown, exchange: Exchange): Refusal {
  if (error instanceof Refusal) return error;
  exchange.report(error);
  const details = { requestId: exchange.id };
  return new Refusal(500, "INTERNAL_SERVER_ERROR", "Unexpected error.", { details });
}

export function notFound(): Refusal {
  return new Refusal(404, "NOT_FOUND", "not found");
}
