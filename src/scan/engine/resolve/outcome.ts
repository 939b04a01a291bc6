import type { ErrorType } from "../../../record/error-record.js";
import { codeOf, statusOf } from "./details.js";
import { messagesOf } from "./messages.js";
import { awaitsCaller, isWorded, textOf } from "./text.js";
import type { Instance, Run, Text } from "./values.js";

/** An error with one of its messages: all of a site but its place. */
export interface Outcome {
  message: Text;
  errorType: ErrorType;
  errorClass: string | null;
  /** The project defines the class. */
  isOwnClass: boolean;
  errorCode: string | null;
  httpStatus: number | null;
  documentation: string | null;
  /** Whenever the candidate is reached, or only if its first argument is false, or on some other condition. */
  when: "always" | "unless-argument" | "sometimes";
  /** It only hands its caller's message to a helper, so the site is the caller's. */
  isRelayed: boolean;
}

/** An outcome for each message that an error can have, or a single one with no words. */
export function describe(error: Instance, run: Run): Outcome[] {
  const { raiser, className, facts, documentation } = error;
  const isLogged = raiser?.errorType === "console";
  const httpStatus = isLogged ? null : statusOf(error, run);
  const details = {
    errorType: httpStatus ? "http" : (raiser?.errorType ?? run.language.errorType ?? "exception"),
    errorClass: className,
    isOwnClass: facts !== null,
    errorCode: isLogged ? null : codeOf(error, run),
    httpStatus,
    documentation,
    when: raiser?.raises === "unless-receiver" ? "sometimes" : (raiser?.raises ?? "always"),
    isRelayed: false,
  } as const;
  const messages = messagesOf(error, run);
  const worded = messages.filter((message) => isWorded(message) || awaitsCaller(message));
  return (worded.length > 0 ? worded : [textOf()]).map((message) => ({ ...details, message }));
}
