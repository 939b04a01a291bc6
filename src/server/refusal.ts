import { GraphQLError } from "graphql";

interface RefusalOptions {
  headers?: Record<string, string>;
  /** More for the client to read beside the code, such as the limit. */
  details?: Record<string, unknown>;
}

/** A request that gets no answer. It has a status of its own, because dashboards never read `errors`. */
export class Refusal extends GraphQLError {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly options: RefusalOptions = {},
  ) {
    // Yoga takes `http` out of the answer, and applies it.
    super(message, { extensions: { code, ...options.details, http: { status, headers: options.headers } } });
  }
}

export function overLimit(code: string, limit: number, message: string, status = 400): Refusal {
  return new Refusal(status, code, message, { details: { limit } });
}

export function tryAgainIn(
  seconds: number,
  status: number,
  code: string,
  message: string,
  details = {},
): Refusal {
  const headers = { "retry-after": String(seconds) };
  return new Refusal(status, code, message, { headers, details: { ...details, retryAfter: seconds } });
}

export function databaseAway(): Refusal {
  return tryAgainIn(5, 503, "DATABASE_UNAVAILABLE", "The database does not answer.");
}

export function methodNotAllowed(allowed: string[], message = `Use ${allowed.join(" or ")}.`): Refusal {
  return new Refusal(405, "METHOD_NOT_ALLOWED", message, { headers: { allow: allowed.join(", ") } });
}

export function clientGone(): Refusal {
  return new Refusal(499, "CLIENT_GONE", "The client left before its answer was ready.");
}

export function notFound(): Refusal {
  return new Refusal(404, "NOT_FOUND", "not found");
}
