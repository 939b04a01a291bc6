/** One event of a format that has structure, as a program would have printed it. */
export interface LogRecord {
  /** The message, and the stack trace with its causes. Empty if nothing in it can be an error. */
  text: string;
  level: string | undefined;
  /** Milliseconds since 1970. */
  time?: number | undefined;
  /** What a reader should see, but no error is looked for in: a test's name. */
  title?: string;
  /** Where it starts in the input. */
  line: number;
}

/** A value from a user's JSON, which may be anything. */
export type Json = { [key: string]: Json } | Json[] | string | number | boolean | null | undefined;

export function fieldsOf(value: Json): Record<string, Json> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}

export function itemsOf(value: Json): Record<string, Json>[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function textOf(value: Json): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** `Class: message` above the trace, unless the trace has the message itself. */
export function printException(type: string, message: string, trace: string): string {
  const heading = [type, message].filter(Boolean).join(": ");
  const isInTrace = trace.includes(message.split("\n", 1)[0] || type);
  return isInTrace ? trace : `${heading}\n${trace}`.trimEnd();
}
