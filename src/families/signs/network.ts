import type { SignsByTag } from "../signs.js";

/** Calls to another program: a service or a database. */
export const NETWORK: SignsByTag = {
  network: {
    "http-error-response": {
      sure: `unexpected|bad|non ... status code, unexpected|bad http|response status, failed with ... status & http|request|response|code & !exit,
        returned|responded ... status & !exit, non 200|2xx, http status error`,
      likely: `status code @value|. & !@invalid status code, http error|status, http _, api error, unexpected status,
        server|api returned|responded ... error, error response, response code`,
      hints: "status & response|request",
      conditions: "status code, response|res|resp ok|status|success",
    },
    "http-request-failed": {
      likely: `request ... failed, @failed|. send|make|perform|execute ... request, @failed download,
        download failed, network error, fetch failed`,
      hints: "@failed fetch|upload",
    },
    "unexpected-response-shape": {
      sure: "unexpected|@invalid ... response|reply & !status|code, @failed|. @parse ... response|reply",
      likely: "response|reply ... missing, response ... not contain|include, missing|no ... in ... response",
      hints: "protocol error",
    },
    "empty-api-response": {
      sure: "empty|null response|reply, response ... is empty|null, returned empty|no ... response|body|content|data",
      likely: "no response",
    },
    "rate-limit-exceeded": {
      sure: "rate limit ... exceeded|reached|hit|error, too many requests, . rate limited ., is rate limited",
      likely: "throttled, rate limit & !must|@invalid",
      statuses: [429],
    },
    "request-timeout": {
      sure: `timed out, deadline exceeded, timeout ... exceeded|expired|reached|elapsed, etimedout,
        timeout error|waiting|while|after|during|occurred`,
      likely: `request|connection|read|write|operation|connect timeout .,
        not ... within ... seconds|ms|timeout`,
      general: ". timeout . & !expected|must",
      hints: "timeout|deadline",
      statuses: [408, 504],
    },
    "connection-refused": {
      sure: "connection refused, econnrefused",
      likely:
        "@failed connect|dial, @failed establish|open ... connection, connect|connection failed, . connect error",
      hints: "unreachable & host|server|network, connection error",
    },
    "connection-reset": {
      sure: `connection ... reset|lost|aborted|dropped|broken, econnreset|epipe, broken pipe, socket hang up,
        lost connection, closed by ... peer|server|remote, server|peer closed|disconnected`,
      likely: "connection|socket ... closed|terminated unexpectedly, connection|socket closed",
      hints: "disconnected",
    },
    "dns-resolution-failed": {
      sure: `@failed resolve|lookup ... host|hostname|dns, enotfound|getaddrinfo|nxdomain, unknown host error,
        dns|name lookup|resolution ... @failed, no such host`,
      hints: "dns, @failed resolve ... address",
    },
    "address-already-in-use": {
      sure: "address|port ... in use, eaddrinuse",
      likely: "@failed listen, @failed bind ... port|address|socket",
    },
    "unsupported-content-type": {
      sure: "unsupported|unexpected|@invalid|@unknown ... content|media|mime type, content|media type ... not supported",
      statuses: [406, 415],
    },
    "payload-too-large": {
      sure: `payload|body|message|request|frame|packet|response|entity|header ... too large|big|long,
        payload|body|message|request|frame|packet|response ... exceeds ... size|limit|maximum|max|bytes`,
      statuses: [413, 431],
    },
  },
  database: {
    "database-query-failed": {
      sure: "@failed execute|run ... query|sql, query failed",
      likely: `@failed query, @failed ... from database, @failed prepare ... statement,
        sql syntax|execution error`,
      hints: "sql|database|query error",
    },
    "database-write-failed": {
      sure: "@failed insert|update|save|write|store|delete ... database, @failed commit ... transaction",
      likely:
        "@failed insert & !cannot insert, constraint violation|failed, violates ... constraint, integrity error",
    },
    "database-connection-failed": {
      sure: `@failed connect|open|ping ... database|postgres|postgresql|mysql|sqlite|mongodb|redis,
        database connection ... @failed, @failed ... database connection`,
    },
  },
};
