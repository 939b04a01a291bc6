export const DEFAULT_EXPLAIN_LIMIT = 100;
/** Node's fetch waits no longer than this for a reply to begin. */
export const MAX_REPLY_SECONDS = 300;

interface ExplainedError {
  id: string;
  repo: string;
  message: string;
}

/** What came of one request. In a dry run, all are unsent. */
export type Outcome =
  { outcome: "unsent"; request: object } | { outcome: "explained" } | { outcome: "left out"; reason: string };

export type ExplainStep = Outcome & { error: ExplainedError; number: number; inAll: number };

export interface ExplainOptions {
  /** Only this repo's errors. */
  repo?: string | undefined;
  /** The most errors to ask about. */
  limit?: number | undefined;
  /** Make the requests, but send and store nothing. */
  dryRun?: boolean | undefined;
  /** Also ask about those for which this model's answer was left out before. */
  retry?: boolean | undefined;
  /** For one reply, from start to end. */
  timeoutSeconds?: number | undefined;
  onStep?: (step: ExplainStep) => void;
  /** Called before a request is sent again. */
  onWait?: (seconds: number, reason: string) => void;
}

export interface ExplainReport {
  /** The errors that were asked about, or that would be in a dry run. */
  asked: number;
  explained: number;
  leftOut: (ExplainedError & { reason: string })[];
  /** The errors that still wait, beyond the limit. */
  remaining: number;
  /** Those that were not asked about, because this model's last answer for the same code was left out. */
  failedBefore: number;
  /** Of the requests' bodies, each counted once. */
  bytes: number;
  /** As the endpoint counted them, if it does. */
  tokens: number;
  /** Why the run ended early. What was explained until then is stored. */
  stoppedBy: string | null;
}
